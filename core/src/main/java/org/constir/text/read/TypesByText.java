package org.constir.text.read;

import java.util.Arrays;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Remembers short bracketed types by their text. A module repeats a few types endlessly, and
 * comparing bytes is much quicker than building and interning each again.
 */
final class TypesByText {
  private static final int LONGEST_TEXT = 200;

  private record Entry(int start, int end, Type type) {}

  private final Tokens in;
  private final @Nullable Entry[] entries = new Entry[1024];
  private int end;

  TypesByText(Tokens in) {
    this.in = in;
  }

  /** Reads from an opening bracket to its partner if that text is known, and otherwise stays. */
  @Nullable Type readKnown() {
    byte[] bytes = in.bytes;
    int start = in.offset();
    Entry entry = entries[measure(start)];
    if (entry == null || !Arrays.equals(bytes, start, end, bytes, entry.start, entry.end)) {
      return null;
    }
    in.seek(end);
    return entry.type;
  }

  /** Notes the type that was read from the opening bracket at an offset. */
  void remember(int start, Type type) {
    int slot = measure(start);
    if (end > start) {
      entries[slot] = new Entry(start, end, type);
    }
  }

  /**
   * Sets {@link #end} past the closing bracket, or to the start if that fails. Returns the slot.
   */
  private int measure(int start) {
    end = start;
    int hash = 0;
    int depth = 0;
    do {
      int b = in.byteAt(end++);
      // A bracket in a string or a comment would mislead this count.
      if (b == '"' || b == ';' || b == '/' || end - start > LONGEST_TEXT) {
        end = start;
        return 0;
      }
      depth += b == '[' || b == '{' || b == '<' ? 1 : b == ']' || b == '}' || b == '>' ? -1 : 0;
      hash = 31 * hash + b;
    } while (depth > 0);
    return hash & (entries.length - 1);
  }
}
