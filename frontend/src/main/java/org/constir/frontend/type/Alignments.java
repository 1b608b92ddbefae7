package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.math.IntMath;

/** Arithmetic on alignments, which are powers of two. */
final class Alignments {
  /** The largest alignment in bytes, as in ELF toolchains. */
  static final int MAX = 1 << 28;

  private Alignments() {}

  static long roundUp(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }

  static int check(int bytes) {
    checkType(
        IntMath.isPowerOfTwo(bytes) && bytes <= MAX,
        "alignment %s is not a power of two between 1 and %s",
        bytes,
        MAX);
    return bytes;
  }
}
