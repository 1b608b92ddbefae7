package org.constir.jmh.report;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** The program behind {@code jmh/compare-with-llvm}. It runs in the project's root. */
public final class Report {
  private static final List<String> SECTIONS =
      List.of(
          "interners",
          "threads",
          "collecting",
          "scaling",
          "module",
          "evaluator",
          "simplify",
          "mixed",
          "uniform");

  private Report() {}

  /** Prints the sections that the arguments name, or all of them. */
  public static void main(String[] arguments)
      throws IOException, InterruptedException, RunnerException {
    Locale.setDefault(Locale.ROOT);
    List<String> chosen =
        arguments.length == 0
            ? SECTIONS
            : Stream.of(arguments)
                .flatMap(
                    name -> name.equals("llvm") ? Stream.of("mixed", "uniform") : Stream.of(name))
                .toList();
    if (!SECTIONS.containsAll(chosen)) {
      System.err.println(
          "the sections are " + String.join(", ", SECTIONS) + ", and llvm for the last two");
      System.exit(2);
    }
    for (String section : chosen) {
      System.out.println();
      switch (section) {
        case "interners" -> JvmTables.interners();
        case "threads" -> JvmTables.threads();
        case "collecting" -> JvmTables.collecting();
        case "scaling" -> JvmTables.scaling();
        case "module" -> {
          ProcessTables.module();
          System.out.println();
          ProcessTables.coldStart();
        }
        case "evaluator" -> ProcessTables.evaluator();
        case "simplify" -> SimplifyTable.print();
        case "mixed" -> MixedTable.print();
        default -> UniformTable.print();
      }
    }
  }
}
