package org.constir.jmh.report;

import static java.util.Objects.requireNonNull;

import java.util.function.UnaryOperator;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one JMH benchmark, quietly. */
final class Jmh {
  private Jmh() {}

  static RunResult run(String benchmark, UnaryOperator<ChainedOptionsBuilder> options)
      throws RunnerException {
    ChainedOptionsBuilder quiet =
        new OptionsBuilder()
            .include("\\." + benchmark + "$")
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    return new Runner(options.apply(quiet).build()).runSingle();
  }

  static double time(String benchmark, UnaryOperator<ChainedOptionsBuilder> options)
      throws RunnerException {
    return median(run(benchmark, options));
  }

  static double median(RunResult result) {
    return result.getPrimaryResult().getStatistics().getPercentile(50);
  }

  static double allocatedBytes(RunResult profiled) {
    return requireNonNull(profiled.getSecondaryResults().get("gc.alloc.rate.norm")).getScore();
  }
}
