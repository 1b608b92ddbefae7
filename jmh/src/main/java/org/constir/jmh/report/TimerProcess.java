package org.constir.jmh.report;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.Arrays;
import java.util.Scanner;

/** A running {@link org.constir.jmh.mixed.Timer}, or its peer. It is idle between requests. */
final class TimerProcess implements AutoCloseable {
  private final PrintStream requests;
  private final Scanner replies;

  TimerProcess(String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    replies = new Scanner(process.getInputStream(), UTF_8);
  }

  /** Folds a family for some time, and returns the numbers of the reply. */
  double[] time(String family, Duration duration) {
    requests.println(family + " " + duration.toNanos());
    checkState(replies.hasNextLine(), "a timer has ended");
    return Arrays.stream(replies.nextLine().split(" ")).mapToDouble(Double::parseDouble).toArray();
  }

  /** A timer ends with its input. */
  @Override
  public void close() {
    requests.close();
    replies.close();
  }
}
