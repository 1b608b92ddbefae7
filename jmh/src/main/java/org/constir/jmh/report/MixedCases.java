package org.constir.jmh.report;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.constir.ir.ConstantPrinter;
import org.constir.jmh.cases.Generator;
import org.constir.jmh.mixed.Fold;

/** Writes the mixed cases that both sides time: those that LLVM folds. */
final class MixedCases {
  static final String PEER = "jmh/target/mixed";
  private static final long SEED = 1;

  private MixedCases() {}

  /**
   * Writes the first cases of the stream, in which the families take turns.
   *
   * @throws IllegalStateException if constir and LLVM give different answers for one of them
   */
  static Path writeFirst(int count) throws IOException, InterruptedException {
    Path file = Path.of("jmh/target/mixed-" + count + ".ll");
    Generator generator = new Generator(SEED);
    Map<String, String> functions = generator.draw(count + count / 5);
    Files.writeString(file, generator.module(functions.values()));
    Map<String, String> answers =
        Splitter.on('\n')
            .omitEmptyStrings()
            .withKeyValueSeparator(" = ")
            .split(Processes.output(PEER, "answers", file.toString()));
    functions.keySet().retainAll(answers.keySet());
    checkState(functions.size() >= count, "LLVM folds too few of the cases");
    Files.writeString(file, generator.module(Iterables.limit(functions.values(), count)));

    for (Fold fold : Fold.readAll(file)) {
      String ours = ConstantPrinter.print(fold.answer());
      String theirs = answers.get(fold.name());
      checkState(
          ours.equals(theirs),
          "LLVM gives %s and constir %s for\n%s",
          theirs,
          ours,
          functions.get(fold.name()));
    }
    return file;
  }
}
