package org.constir.jmh.report;

import java.util.List;
import org.constir.jmh.Rival;
import org.openjdk.jmh.runner.RunnerException;

/** The tables that need nothing but the JVM. */
final class JvmTables {
  private static final List<String> PATTERNS_OF_USE = List.of("hits", "largeHits", "misses", "mix");

  private JvmTables() {}

  static void interners() throws RunnerException {
    System.out.println(
        "| Interning, ns | constir | Guava | ConcurrentHashMap | fastutil, not thread-safe |");
    System.out.println("| --- | ---: | ---: | ---: | ---: |");
    for (String use : PATTERNS_OF_USE) {
      System.out.printf("| %s |", use);
      for (Rival rival : Rival.values()) {
        System.out.printf(" %.1f |", interning(use, rival, 1));
      }
      System.out.println();
    }
  }

  static void threads() throws RunnerException {
    System.out.println(
        "| Operations a microsecond | constir, 1 thread | 2 threads | Gain | Guava, 2 | ConcurrentHashMap, 2 |");
    System.out.println("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (String use : PATTERNS_OF_USE) {
      double one = throughput(use, Rival.CONSTIR, 1);
      double two = throughput(use, Rival.CONSTIR, 2);
      System.out.printf(
          "| %s | %.1f | %.1f | %.2fx | %.1f | %.1f |%n",
          use,
          one,
          two,
          two / one,
          throughput(use, Rival.GUAVA, 2),
          throughput(use, Rival.CONCURRENT_HASH_MAP, 2));
    }
  }

  static void collecting() throws RunnerException {
    System.out.println("| Hits, ns | Default | Collecting | Ratio |");
    System.out.println("| --- | ---: | ---: | ---: |");
    for (String use : List.of("integerHits", "sumHits", "largeHits")) {
      double usual = Jmh.time("Collecting." + use, options -> options.param("collecting", "false"));
      double weak = Jmh.time("Collecting." + use, options -> options.param("collecting", "true"));
      System.out.printf("| %s | %.1f | %.1f | %.1fx |%n", use, usual, weak, weak / usual);
    }
    System.out.printf(
        "%n50 million distinct values in a 64 MiB heap: %.0f ns each%n",
        Jmh.time("Collecting.longRun", options -> options));
  }

  static void scaling() throws RunnerException {
    System.out.println("| Pass | Size 1,000, ms | Size 10,000, ms | Ratio |");
    System.out.println("| --- | ---: | ---: | ---: |");
    for (String pass : List.of("fold", "match", "read")) {
      double usual = Jmh.time("Scaling." + pass, options -> options.param("size", "1000"));
      double large = Jmh.time("Scaling." + pass, options -> options.param("size", "10000"));
      System.out.printf("| %s | %.2f | %.2f | %.1fx |%n", pass, usual, large, large / usual);
    }
  }

  private static double throughput(String use, Rival rival, int threads) throws RunnerException {
    return threads * 1000 / interning(use, rival, threads);
  }

  private static double interning(String use, Rival rival, int threads) throws RunnerException {
    return Jmh.time(
        "Interning." + use, options -> options.param("rival", rival.name()).threads(threads));
  }
}
