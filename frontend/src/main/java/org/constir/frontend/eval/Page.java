package org.constir.frontend.eval;

import java.util.Arrays;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** A run of bytes in the target's order, each with a mask of the bits that have a value. */
final class Page {
  /**
   * A stored value that is not a number until link time. Its bytes have no value of their own.
   *
   * @param value a pointer into a block, or a member pointer
   * @param type the type that it was stored as
   */
  record Link(Object value, CType type) {}

  static final byte KNOWN = -1;

  final byte[] bytes;
  final byte[] known;

  /** The link that starts at each byte; null until there is one. */
  @Nullable Link @Nullable [] links;

  Page(int size, boolean zeroed) {
    bytes = new byte[size];
    known = new byte[size];
    if (zeroed) {
      Arrays.fill(known, KNOWN);
    }
  }

  boolean isKnown(int at, int size) {
    int all = KNOWN;
    for (int i = 0; i < size; i++) {
      all &= known[at + i];
    }
    return all == KNOWN;
  }

  long read(int at, int size, boolean bigEndian) {
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits = bits << Byte.SIZE | (bytes[bigEndian ? at + i : at + size - 1 - i] & 0xff);
    }
    return bits;
  }

  /** Stores a number where no link is in the way. */
  void write(int at, int size, long bits, boolean bigEndian) {
    for (int i = 0; i < size; i++) {
      bytes[bigEndian ? at + size - 1 - i : at + i] = (byte) (bits >>> (i * Byte.SIZE));
      known[at + i] = KNOWN;
    }
  }

  @Nullable Link link(int at) {
    return links == null ? null : links[at];
  }
}
