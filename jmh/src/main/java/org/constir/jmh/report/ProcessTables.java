package org.constir.jmh.report;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.constir.jmh.SampleModule;

/** The command line beside LLVM and Clang, as whole processes with the JVM's start included. */
final class ProcessTables {
  private ProcessTables() {}

  static void module() throws IOException, InterruptedException {
    Path file = Files.writeString(Path.of("jmh/target/module.ll"), SampleModule.text(200_000));
    String[] llvm = {"jmh/target/fold-module", file.toString()};
    String[] ours = {"env", "JAVA_OPTS=-Xmx512m", "bin/constir", "fold", file.toString()};
    checkState(Processes.output(llvm).equals(Processes.output(ours)), "the answers differ");
    row("LLVM", "fold 200,000 globals (" + Files.size(file) / 1_000_000 + " MB)", llvm, ours);
  }

  static void evaluator() throws IOException, InterruptedException {
    String file = "jmh/src/main/c/programs.c";
    String[] clang = {
      "clang-22",
      "-x",
      "c++",
      "-std=gnu++23",
      "-fsyntax-only",
      "-fconstexpr-steps=2000000000",
      "-fexperimental-new-constant-interpreter",
      file
    };
    row("Clang", "evaluate programs.c", clang, new String[] {"bin/constir", "eval", file});
  }

  private static void row(String peer, String task, String[] theirs, String[] ours)
      throws IOException, InterruptedException {
    double peerSeconds = Processes.seconds(theirs);
    double ownSeconds = Processes.seconds(ours);
    System.out.printf(
        "| Whole process | %s, s | constir, s | Ratio |%n| --- | ---: | ---: | ---: |%n", peer);
    System.out.printf(
        "| %s | %.2f | %.2f | %.1fx |%n", task, peerSeconds, ownSeconds, peerSeconds / ownSeconds);
  }
}
