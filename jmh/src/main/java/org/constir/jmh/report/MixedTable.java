package org.constir.jmh.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.constir.jmh.cases.Family;
import org.constir.jmh.mixed.Timer;

/** The mixed families, beside LLVM's folder. */
final class MixedTable {
  private static final int CASES = 28_000;

  private MixedTable() {}

  static void print() throws IOException, InterruptedException {
    String file = MixedCases.writeFirst(CASES).toString();
    RatioTable table =
        Turns.printTable(
            Arrays.stream(Family.values()).map(Family::toString).toList(),
            new String[] {MixedCases.PEER, "time", file},
            Processes.java(Timer.class, file));
    Files.writeString(Path.of("jmh/target/speedup.svg"), table.chart());
  }
}
