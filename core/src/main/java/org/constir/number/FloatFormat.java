package org.constir.number;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The binary floating-point formats of LLVM. Later releases may add formats at the end, so a {@code
 * switch} needs a {@code default}.
 */
public enum FloatFormat {
  /** IEEE 754 binary16. */
  HALF(16, 5, 11),
  /** The upper half of a binary32. */
  BFLOAT(16, 8, 8),
  /** IEEE 754 binary32. */
  FLOAT(32, 8, 24),
  /** IEEE 754 binary64. */
  DOUBLE(64, 11, 53),
  /** The x87 extended format, which stores its integer bit. */
  X86_FP80(80, 15, 64),
  /** IEEE 754 binary128. */
  FP128(128, 15, 113),
  /** PowerPC's pair of doubles. It is stored exactly, and has no arithmetic here. */
  PPC_FP128(128, 11, 106);

  private final int width;
  private final int exponentWidth;
  private final int precision;

  /** Whether the sign and the exponent are in the high word of two. */
  final boolean hasHighHead;

  FloatFormat(int width, int exponentWidth, int precision) {
    this.width = width;
    this.exponentWidth = exponentWidth;
    this.precision = precision;
    this.hasHighHead = width > Long.SIZE && exponentWidth > 11;
  }

  /** Returns the number of bits in a value. */
  public int width() {
    return width;
  }

  /** Returns the number of bits in the exponent field. */
  public int exponentWidth() {
    return exponentWidth;
  }

  /** Returns the number of significant bits, the leading one included. */
  public int precision() {
    return precision;
  }

  /** Returns whether values of this format can be computed with, not just stored. */
  public boolean hasArithmetic() {
    return this != PPC_FP128;
  }

  /**
   * Returns the exponent of the leading bit of the largest finite value, which is also the bias.
   */
  public int maxExponent() {
    return (1 << (exponentWidth - 1)) - 1;
  }

  /** Returns the exponent of the smallest normal value. */
  public int minExponent() {
    // A pair of doubles has its full precision only where the second can be normal too.
    return this == PPC_FP128 ? DOUBLE.minExponent() + DOUBLE.precision : 1 - maxExponent();
  }

  /** Returns the exponent of the smallest subnormal value. */
  int minUnitExponent() {
    return minExponent() - (precision - 1);
  }

  /** Returns the exponent field of infinities and NaNs. */
  int specialExponent() {
    return (1 << exponentWidth) - 1;
  }

  /** Returns the number of bits below the exponent field. */
  int significandWidth() {
    return width - 1 - exponentWidth;
  }

  void checkArithmetic() {
    checkArgument(hasArithmetic(), "%s has no arithmetic", this);
  }
}
