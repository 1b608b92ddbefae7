package org.constir.jmh.mixed;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;

/**
 * Times the cases of a file on request, as {@code mixed.cpp} does on LLVM. It is no JMH benchmark,
 * because JMH gives each benchmark a JVM, and so type profiles, of its own.
 */
public final class Timer {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Timer() {}

  /**
   * Reads lines of a family, or {@code all}, and a time in nanoseconds. It folds those cases for so
   * long, and answers with the mean nanoseconds and allocated bytes of a fold.
   */
  public static void main(String[] arguments) throws IOException {
    answerRequests(Fold.readAll(Path.of(arguments[0])));
  }

  static void answerRequests(List<Fold> all) {
    for (Scanner requests = new Scanner(System.in, UTF_8); requests.hasNext(); ) {
      String family = requests.next();
      Fold[] folds =
          all.stream()
              .filter(fold -> family.equals("all") || fold.name().startsWith(family + "."))
              .toArray(Fold[]::new);
      time(folds, requests.nextLong());
    }
  }

  private static void time(Fold[] folds, long nanoseconds) {
    sweep(folds); // Fills the processor's caches.
    long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    long elapsed = 0;
    double count = 0;
    for (; elapsed < nanoseconds; elapsed = System.nanoTime() - start) {
      sweep(folds);
      count += folds.length;
    }
    long bytes = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
    System.out.println(elapsed / count + " " + bytes / count);
  }

  private static void sweep(Fold[] folds) {
    for (Fold fold : folds) {
      checkState(fold.call().get() == fold.answer(), "an answer changed");
    }
  }
}
