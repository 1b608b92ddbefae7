package org.constir.jmh.report;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Times families of cases. One JVM and libLLVM take short turns, so that both meet the same noise.
 */
final class Turns {
  private static final Duration WARM_UP = Duration.ofSeconds(15);
  private static final Duration TURN = Duration.ofMillis(100);
  private static final int ROUNDS = 35;

  private record Sample(double theirs, double ours, double bytes) {}

  private Turns() {}

  /** Prints a row for each family, from the commands that start the two timers. */
  static RatioTable printTable(List<String> families, String[] peer, String[] timer)
      throws IOException {
    ListMultimap<String, Sample> samples = measure(families, peer, timer);
    RatioTable table = RatioTable.start("Family");
    for (String family : families) {
      List<Sample> turns = samples.get(family);
      table.printRow(
          family,
          median(turns, Sample::theirs),
          median(turns, Sample::ours),
          median(turns, Sample::bytes));
    }
    System.out.printf("%n%s%n", table.summary());
    return table;
  }

  private static ListMultimap<String, Sample> measure(
      List<String> families, String[] peer, String[] timer) throws IOException {
    ListMultimap<String, Sample> samples = ArrayListMultimap.create();
    try (var llvm = new TimerProcess(peer);
        var constir = new TimerProcess(timer)) {
      // In the file the families take turns, so the JIT compiles for all of them at once.
      constir.time("all", WARM_UP);
      for (int round = 0; round < ROUNDS; round++) {
        for (String family : families) {
          double[] theirs = llvm.time(family, TURN);
          double[] ours = constir.time(family, TURN);
          samples.put(family, new Sample(theirs[0], ours[0], ours[1]));
        }
      }
    }
    return samples;
  }

  private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
    return Quantiles.median().compute(samples.stream().mapToDouble(figure).toArray());
  }
}
