package org.constir.jmh.report;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ObjectArrays;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Arrays;

/** Runs other programs, which must succeed. */
final class Processes {
  private static final int RUNS = 5;

  private Processes() {}

  static String output(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    checkState(process.waitFor() == 0, "%s failed", command[0]);
    return output;
  }

  /** Returns the command that runs a class of this jar in a new JVM, with default flags. */
  static String[] java(Class<?> main, String... arguments) {
    String[] start = {"java", "-cp", System.getProperty("java.class.path"), main.getName()};
    return ObjectArrays.concat(start, arguments, String.class);
  }

  /** Runs the commands in turn, and returns the median seconds of each, from start to exit. */
  static double[] seconds(String[]... commands) throws IOException, InterruptedException {
    double[][] runs = new double[commands.length][RUNS];
    for (int run = 0; run < RUNS; run++) {
      for (int i = 0; i < commands.length; i++) {
        runs[i][run] = secondsOfOneRun(commands[i]);
      }
    }
    return Arrays.stream(runs).mapToDouble(Quantiles.median()::compute).toArray();
  }

  private static double secondsOfOneRun(String[] command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT)
            .start();
    checkState(process.waitFor() == 0, "%s failed", command[0]);
    return (System.nanoTime() - start) / 1e9;
  }
}
