package org.constir.cli.release;

import java.util.ArrayList;
import java.util.List;

/** A fenced block of a Markdown page. {@code line} is the number of its first line of code. */
record Block(String page, int line, String language, List<String> lines) {
  private static final String FENCE = "```";

  static List<Block> parse(String page, String markdown) {
    List<String> lines = markdown.lines().toList();
    List<Block> blocks = new ArrayList<>();
    int opening = -1;
    for (int i = 0; i < lines.size(); i++) {
      if (opening < 0 && lines.get(i).strip().startsWith(FENCE)) {
        opening = i;
      } else if (opening >= 0 && lines.get(i).strip().equals(FENCE)) {
        int indent = lines.get(opening).indexOf(FENCE);
        String language = lines.get(opening).substring(indent + FENCE.length()).strip();
        List<String> code =
            lines.subList(opening + 1, i).stream()
                .map(line -> line.substring(Math.min(indent, line.length())))
                .toList();
        blocks.add(new Block(page, opening + 2, language, code));
        opening = -1;
      }
    }
    if (opening >= 0) {
      throw new AssertionError(page + ":" + (opening + 1) + ": the block is never closed");
    }
    return blocks;
  }

  String place() {
    return page + ":" + line;
  }
}
