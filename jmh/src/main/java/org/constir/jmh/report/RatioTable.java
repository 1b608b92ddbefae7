package org.constir.jmh.report;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Prints times beside LLVM's, a row at a time, and sums up their ratios. */
final class RatioTable {
  private final Map<String, Double> ratios = new LinkedHashMap<>();

  private RatioTable() {}

  static RatioTable start(String heading) {
    System.out.printf("| %s | LLVM, ns | constir, ns | Ratio | Allocated, bytes |%n", heading);
    System.out.println("| --- | ---: | ---: | ---: | ---: |");
    return new RatioTable();
  }

  void printRow(String name, double theirs, double ours, double bytes) {
    ratios.put(name, theirs / ours);
    System.out.printf(
        "| %s | %.0f | %.1f | %.1fx | %.0f |%n", name, theirs, ours, theirs / ours, bytes);
  }

  String summary() {
    return String.format(
        "geomean %.1fx, lowest %.1fx",
        Math.exp(ratios.values().stream().mapToDouble(Math::log).average().orElseThrow()),
        Collections.min(ratios.values()));
  }

  String chart() {
    return BarChart.draw(ratios);
  }
}
