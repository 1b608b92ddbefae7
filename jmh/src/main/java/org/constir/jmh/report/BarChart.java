package org.constir.jmh.report;

import java.util.Collections;
import java.util.Map;

/** Draws ratios as an SVG bar chart, with a line at 1x. */
final class BarChart {
  private static final int LABELS = 140;
  private static final int BARS = 440;
  private static final int ROW = 24;
  private static final int TOP = 40;

  private BarChart() {}

  static String draw(Map<String, Double> ratios) {
    double unit = BARS / Math.max(1, Collections.max(ratios.values()));
    int bottom = TOP + ratios.size() * ROW;
    StringBuilder svg = new StringBuilder();
    svg.append(
        String.format(
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="640" height="%d" font-family="sans-serif" font-size="13">
            <rect width="100%%" height="100%%" fill="white"/>
            <text x="%d" y="22" font-weight="bold">Speed of constir, as a multiple of LLVM 22's</text>
            """,
            bottom + ROW, LABELS));
    int y = TOP;
    for (Map.Entry<String, Double> bar : ratios.entrySet()) {
      double length = bar.getValue() * unit;
      svg.append(
          String.format(
              """
              <text x="%d" y="%d" text-anchor="end">%s</text>
              <rect x="%d" y="%d" width="%.0f" height="17" fill="#3b6ea5"/>
              <text x="%.0f" y="%d">%.1fx</text>
              """,
              LABELS - 8,
              y + 13,
              bar.getKey(),
              LABELS,
              y,
              length,
              LABELS + length + 6,
              y + 13,
              bar.getValue()));
      y += ROW;
    }
    return svg
        + String.format(
            """
            <path d="M%.0f %dV%d" stroke="#d1495b" stroke-width="2"/>
            <text x="%.0f" y="%d" text-anchor="middle" fill="#d1495b">LLVM</text>
            </svg>
            """,
            LABELS + unit, TOP - 4, bottom, LABELS + unit, bottom + 14);
  }
}
