package org.constir.text;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.constir.internal.Names;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a source file with its name, from which {@link Diagnostic}s are made. It is
 * immutable and thread-safe.
 *
 * <p>No encoding is assumed. A UTF-8 byte-order mark is dropped, and each factory throws {@link
 * SourceException} for a UTF-16 one.
 */
public final class SourceText {
  private static final int EXCERPT_REACH = 60;

  private final String name;
  final byte[] bytes;
  private volatile int @Nullable [] lineStarts;

  private SourceText(String name, byte[] bytes) {
    this.name = name;
    this.bytes =
        startsWith(bytes, 0xEF, 0xBB, 0xBF) ? Arrays.copyOfRange(bytes, 3, bytes.length) : bytes;
    if (startsWith(bytes, 0xFF, 0xFE) || startsWith(bytes, 0xFE, 0xFF)) {
      throw error(0, "this file is in UTF-16; save it as UTF-8");
    }
  }

  /** Returns the text with a copy of these bytes. */
  public static SourceText of(String name, byte[] bytes) {
    return new SourceText(name, bytes.clone());
  }

  /** Returns the text with the UTF-8 encoding of a string. */
  public static SourceText of(String name, String text) {
    return new SourceText(name, text.getBytes(UTF_8));
  }

  /** Reads a file, and names it by its path. */
  public static SourceText read(Path file) throws IOException {
    return new SourceText(file.toString(), Files.readAllBytes(file));
  }

  /** Reads a stream to its end, and leaves it open. */
  public static SourceText read(String name, InputStream stream) throws IOException {
    return new SourceText(name, stream.readAllBytes());
  }

  /** Returns the name that diagnostics show. */
  public String name() {
    return name;
  }

  /** Returns a read-only view of the bytes, which offsets count. */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(bytes).asReadOnlyBuffer();
  }

  /** Returns, for the caller to throw, an error at a byte offset. */
  public SourceException error(int offset, String message) {
    return new SourceException(diagnostic(Diagnostic.Severity.ERROR, offset, message));
  }

  /**
   * Returns a message about a byte offset, which may be the end of the text. The first call indexes
   * the lines; later ones take logarithmic time.
   */
  public Diagnostic diagnostic(Diagnostic.Severity severity, int offset, String message) {
    checkArgument(offset >= 0 && offset <= bytes.length, "%s has no offset %s", name, offset);
    int[] starts = lineStarts();
    int found = Arrays.binarySearch(starts, offset);
    int line = found >= 0 ? found : -found - 2;
    int column = offset - starts[line];
    return new Diagnostic(
        severity, name, line + 1, column + 1, message, excerpt(starts[line], offset));
  }

  private int[] lineStarts() {
    int[] starts = lineStarts;
    if (starts == null) {
      IntArrayList found = IntArrayList.of(0);
      for (int i = 0; i < bytes.length; i++) {
        if (bytes[i] == '\n') {
          found.add(i + 1);
        }
      }
      starts = found.toIntArray();
      lineStarts = starts;
    }
    return starts;
  }

  private String excerpt(int lineStart, int offset) {
    int from = Math.max(lineStart, offset - EXCERPT_REACH);
    int to = offset;
    while (!endsLine(to) && to - offset < EXCERPT_REACH) {
      to++;
    }
    String before = (from > lineStart ? "..." : "") + Names.printable(bytes, from, offset);
    String after = Names.printable(bytes, offset, to) + (endsLine(to) ? "" : "...");
    return before + after + "\n" + " ".repeat(before.codePointCount(0, before.length())) + "^";
  }

  private boolean endsLine(int offset) {
    return offset == bytes.length || bytes[offset] == '\n' || bytes[offset] == '\r';
  }

  static boolean startsWith(byte[] bytes, int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i == bytes.length || bytes[i] != (byte) prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
