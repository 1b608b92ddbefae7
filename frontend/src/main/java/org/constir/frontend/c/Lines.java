package org.constir.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.constir.frontend.ast.SourcePosition;
import org.constir.text.SourceText;

/** Joins the lines that end in a backslash, and gives positions to the tokens, in order. */
final class Lines {
  /** The joined text, with one char for each byte. */
  final String text;

  private final String written;

  /** For each join, its index in the joined text and then how many bytes it took away. */
  private final IntArrayList joins = new IntArrayList();

  private int nextJoin;
  private int removed;
  private int counted;
  private int lineStart;
  private String file;
  private int line = 1;

  Lines(SourceText source) {
    byte[] bytes = new byte[source.bytes().remaining()];
    source.bytes().get(bytes);
    written = new String(bytes, ISO_8859_1);
    file = source.name();
    text = joined();
  }

  private String joined() {
    StringBuilder joined = new StringBuilder();
    int copied = 0;
    for (int at = written.indexOf('\\'); at >= 0; at = written.indexOf('\\', at + 1)) {
      int end = at + 1;
      while (written.startsWith(" ", end) || written.startsWith("\t", end)) {
        end++;
      }
      if (written.startsWith("\n", end) || written.startsWith("\r", end)) {
        joined.append(written, copied, at);
        copied = end + (written.startsWith("\r\n", end) ? 2 : 1);
        joins.add(joined.length());
        joins.add(copied - at);
      }
    }
    return copied == 0 ? written : joined.append(written, copied, written.length()).toString();
  }

  /** Returns the token that starts at an index of the joined text. */
  Token token(Token.Kind kind, String spelling, int index) {
    int offset = advanceTo(index);
    return new Token(
        kind, spelling, new SourcePosition(file, line, offset - lineStart + 1), offset);
  }

  String file() {
    return file;
  }

  /** Gives a name and a number to the line after the one that ends at {@code index}. */
  void renumber(int index, String nextFile, int nextLine) {
    advanceTo(index);
    file = nextFile;
    line = nextLine - 1;
  }

  private int advanceTo(int index) {
    for (; nextJoin < joins.size() && joins.getInt(nextJoin) <= index; nextJoin += 2) {
      removed += joins.getInt(nextJoin + 1);
    }
    for (; counted < index + removed; counted++) {
      char c = written.charAt(counted);
      if (c == '\n' || (c == '\r' && !written.startsWith("\n", counted + 1))) {
        line++;
        lineStart = counted + 1;
      }
    }
    return index + removed;
  }
}
