package org.constir.frontend.c.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.constir.frontend.ast.SourcePosition;
import org.constir.text.Diagnostic;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * A text whose lines that end in a backslash are joined, and the position of each of its bytes. An
 * index counts in the joined text, and an offset in the written one.
 */
public final class Lines {
  /**
   * The lines from one line marker to the next.
   *
   * @param file a string of its own, by whose identity a position leads back here: a header that is
   *     included twice has two tokens at equal positions
   * @param shift what takes a line's place in the text to its number
   */
  private record Section(String file, int shift) {}

  private final SourceText source;
  private final ByteBuffer joined;

  /** The index of each join, and how many bytes it and those before it took away. */
  private final IntArrayList joins = IntArrayList.of(0);

  private final IntArrayList removed = IntArrayList.of(0);
  private final IntArrayList lineOffsets = IntArrayList.of(0);
  private final IntArrayList sectionLines = new IntArrayList();
  private final List<Section> sections = new ArrayList<>();
  private final IdentityHashMap<String, Section> byFile = new IdentityHashMap<>();
  private int lastLine;

  public Lines(SourceText source) {
    this.source = source;
    ByteBuffer written = source.bytes();
    for (int at = 0; at < written.limit(); at++) {
      if (byteAt(written, at) == '\n'
          || (byteAt(written, at) == '\r' && byteAt(written, at + 1) != '\n')) {
        lineOffsets.add(at + 1);
        noteJoin(written, at);
      }
    }
    joined = joins.size() == 1 ? written : join(written);
    startSection(0, source.name(), 1);
  }

  private void noteJoin(ByteBuffer written, int lineEnd) {
    int at =
        lineEnd - (written.get(lineEnd) == '\n' && byteAt(written, lineEnd - 1) == '\r' ? 2 : 1);
    while (byteAt(written, at) == ' ' || byteAt(written, at) == '\t') {
      at--;
    }
    if (byteAt(written, at) == '\\') {
      joins.add(at - removed.topInt());
      removed.add(removed.topInt() + lineEnd + 1 - at);
    }
  }

  private ByteBuffer join(ByteBuffer written) {
    ByteBuffer text = ByteBuffer.allocate(written.limit() - removed.topInt());
    for (int i = 0; i < joins.size(); i++) {
      int start = joins.getInt(i);
      int end = i + 1 < joins.size() ? joins.getInt(i + 1) : text.limit();
      text.put(start, written, start + removed.getInt(i), end - start);
    }
    return text;
  }

  private static char byteAt(ByteBuffer bytes, int at) {
    return at >= 0 && at < bytes.limit() ? (char) (bytes.get(at) & 0xff) : 0;
  }

  public int length() {
    return joined.limit();
  }

  /** Returns a byte of the joined text, or zero past its end. */
  char charAt(int index) {
    return byteAt(joined, index);
  }

  /** Returns some of the joined text, with one char for each byte. */
  public String text(int start, int end) {
    byte[] bytes = new byte[end - start];
    joined.get(start, bytes);
    return new String(bytes, ISO_8859_1);
  }

  /** Returns the token that starts at an index. */
  public Token token(Token.Kind kind, String spelling, int index) {
    int offset = offset(index);
    int line = lineAt(offset);
    Section section = sections.get(lastAtMost(sectionLines, line));
    int column = offset - lineOffsets.getInt(line) + 1;
    return new Token(
        kind, spelling, new SourcePosition(section.file, line + section.shift, column), offset);
  }

  /** Returns a diagnostic with its excerpt, or null if the position is in another text. */
  @Nullable Diagnostic locate(Diagnostic.Severity severity, SourcePosition at, String message) {
    int offset = offset(at);
    if (offset < 0) {
      return null;
    }
    String excerpt = source.diagnostic(severity, offset, message).excerpt();
    return new Diagnostic(severity, at.file(), at.line(), at.column(), message, excerpt);
  }

  /** Returns the offset of a token's position, or -1 if the token is not from this text. */
  private int offset(SourcePosition position) {
    Section section = byFile.get(position.file());
    return section == null
        ? -1
        : lineOffsets.getInt(position.line() - section.shift) + position.column() - 1;
  }

  /** Returns the name that the last line marker gave. */
  public String file() {
    return sections.get(sections.size() - 1).file;
  }

  /** Gives a name and a number to the line after the one that ends at {@code index}. */
  public void renumber(int index, String file, int number) {
    startSection(lineAt(offset(index)) + 1, file, number);
  }

  private void startSection(int line, String file, int number) {
    Section section = new Section(new String(file), number - line);
    sectionLines.add(line);
    sections.add(section);
    byFile.put(section.file, section);
  }

  private int offset(int index) {
    return index + removed.getInt(lastAtMost(joins, index));
  }

  private int lineAt(int offset) {
    if (!isOn(lastLine, offset)) {
      lastLine = isOn(lastLine + 1, offset) ? lastLine + 1 : lastAtMost(lineOffsets, offset);
    }
    return lastLine;
  }

  private boolean isOn(int line, int offset) {
    return line < lineOffsets.size()
        && offset >= lineOffsets.getInt(line)
        && (line + 1 == lineOffsets.size() || offset < lineOffsets.getInt(line + 1));
  }

  /** Returns the place of the last number that is at most {@code key}, in a sorted list. */
  static int lastAtMost(IntArrayList sorted, int key) {
    int low = 0;
    for (int high = sorted.size(); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (sorted.getInt(middle) <= key) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
