package org.constir.jmh.report;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.constir.jmh.cases.Family;
import org.constir.jmh.mixed.Timer;

/** The mixed families. One JVM and libLLVM take short turns, so that both meet the same noise. */
final class MixedTable {
  private static final int CASES = 28_000;
  private static final Duration WARM_UP = Duration.ofSeconds(15);
  private static final Duration TURN = Duration.ofMillis(100);
  private static final int ROUNDS = 35;

  private record Sample(double theirs, double ours, double bytes) {}

  private MixedTable() {}

  static void print() throws IOException, InterruptedException {
    ListMultimap<Family, Sample> samples = measure(MixedCases.writeFirst(CASES).toString());
    RatioTable table = RatioTable.start("Family");
    for (Family family : Family.values()) {
      List<Sample> turns = samples.get(family);
      table.printRow(
          family.toString(),
          median(turns, Sample::theirs),
          median(turns, Sample::ours),
          median(turns, Sample::bytes));
    }
    System.out.printf("%n%s%n", table.summary());
    Files.writeString(Path.of("jmh/target/speedup.svg"), table.chart());
  }

  private static ListMultimap<Family, Sample> measure(String file) throws IOException {
    ListMultimap<Family, Sample> samples = ArrayListMultimap.create();
    try (var llvm = new TimerProcess(MixedCases.PEER, "time", file);
        var constir = new TimerProcess(Processes.java(Timer.class, file))) {
      // In the file the families take turns, so the JIT compiles for all of them at once.
      constir.time("all", WARM_UP);
      for (int round = 0; round < ROUNDS; round++) {
        for (Family family : Family.values()) {
          double[] theirs = llvm.time(family.toString(), TURN);
          double[] ours = constir.time(family.toString(), TURN);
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
