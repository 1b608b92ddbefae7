package org.constir.jmh.report;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/** Runs other programs, which must succeed. */
final class Processes {
  private Processes() {}

  static String output(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    checkState(process.waitFor() == 0, "%s failed", command[0]);
    return output;
  }

  /** Returns the median time of three runs, from start to exit. */
  static double seconds(String... command) throws IOException, InterruptedException {
    double[] runs = new double[3];
    for (int i = 0; i < runs.length; i++) {
      long start = System.nanoTime();
      Process process =
          new ProcessBuilder(command)
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.INHERIT)
              .start();
      checkState(process.waitFor() == 0, "%s failed", command[0]);
      runs[i] = (System.nanoTime() - start) / 1e9;
    }
    return Quantiles.median().computeInPlace(runs);
  }
}
