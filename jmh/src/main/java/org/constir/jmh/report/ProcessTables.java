package org.constir.jmh.report;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.constir.jmh.SampleModule;
import org.constir.jmh.mixed.ColdStart;

/** constir beside LLVM and Clang, as whole processes with the JVM's start included. */
final class ProcessTables {
  private static final String HEAP = "-Xmx512m";
  private static final String ONE_THREAD =
      "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0";

  private ProcessTables() {}

  static void module() throws IOException, InterruptedException {
    Path file = Files.writeString(Path.of("jmh/target/module.ll"), SampleModule.text(200_000));
    String[] llvm = {"jmh/target/fold-module", file.toString()};
    String[] script = {"env", "JAVA_OPTS=" + HEAP, "bin/constir", "fold", file.toString()};
    String[] plain = {
      "java", ONE_THREAD, "-jar", "cli/target/constir.jar", "fold", file.toString()
    };
    String answers = Processes.output(llvm);
    checkState(
        answers.equals(Processes.output(script)) && answers.equals(Processes.output(plain)),
        "the answers differ");
    double[] seconds = Processes.seconds(llvm, script, plain);
    System.out.printf(
        "| Fold 200,000 globals (%d MB) | JVM flags | Threads | LLVM, s | constir, s | Ratio |%n",
        Files.size(file) / 1_000_000);
    System.out.println("| --- | --- | ---: | ---: | ---: | ---: |");
    System.out.printf(
        "| `bin/constir fold` | `%s %s` | %d | %s |%n",
        HEAP,
        flagsOfScript(),
        Runtime.getRuntime().availableProcessors(),
        compare(seconds[0], seconds[1]));
    System.out.printf(
        "| `java -jar constir.jar fold` | `%s` | 1 | %s |%n",
        ONE_THREAD, compare(seconds[0], seconds[2]));
  }

  /** Asks the JVM that the script starts for its {@code -XX} flags. */
  private static String flagsOfScript() throws IOException, InterruptedException {
    String output =
        Processes.output(
            "env", "JAVA_OPTS=-XX:+PrintVMOptions", "bin/constir", "fold", "-e", "i1 0");
    return Pattern.compile("VM option '(?!\\+PrintVMOptions)(.*)'")
        .matcher(output.replace(Path.of("").toAbsolutePath() + "/", ""))
        .results()
        .map(option -> "-XX:" + option.group(1))
        .collect(joining(" "));
  }

  static void coldStart() throws IOException, InterruptedException {
    String file = MixedCases.writeFirst(1000).toString();
    double[] seconds =
        Processes.seconds(
            new String[] {MixedCases.PEER, "once", file},
            Processes.java(ColdStart.class, file),
            Processes.java(ColdStart.class));
    System.out.println(
        "| Cold start, default JVM flags | LLVM, ms | constir, ms | Empty JVM, ms |");
    System.out.println("| --- | ---: | ---: | ---: |");
    System.out.printf(
        "| read and fold 1,000 mixed cases | %.0f | %.0f | %.0f |%n",
        1000 * seconds[0], 1000 * seconds[1], 1000 * seconds[2]);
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
    double[] seconds = Processes.seconds(clang, new String[] {"bin/constir", "eval", file});
    System.out.println("| Whole process | Clang, s | constir, s | Ratio |");
    System.out.println("| --- | ---: | ---: | ---: |");
    System.out.printf("| evaluate programs.c | %s |%n", compare(seconds[0], seconds[1]));
  }

  private static String compare(double theirs, double ours) {
    return String.format("%.2f | %.2f | %.1fx", theirs, ours, theirs / ours);
  }
}
