package org.constir.number;

/**
 * The binary floating-point formats of LLVM. Those up to {@link #PPC_FP128} are the formats of its
 * types. The others are the small formats of machine learning, which have no type in the IR. Their
 * names give the width and the bits of the exponent (E) and the fraction (M). The suffix FN means
 * no infinities, UZ no negative zero, and U no sign.
 *
 * <p>Later releases may add formats at the end, so a {@code switch} needs a {@code default}.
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
  /** PowerPC's pair of doubles, whose value is their sum. */
  PPC_FP128(128, 11, 106),
  /** TensorFloat-32, in 19 bits: the range of a float and the precision of a half. */
  TF32(19, 8, 11),
  /** The upper half of a binary16, up to 57,344. */
  F8E5M2(8, 5, 3),
  /** Eight bits, up to 57,344, with one NaN. */
  F8E5M2_FNUZ(8, 5, 3, 16, Specials.NAN_FOR_NEGATIVE_ZERO),
  /** Eight bits laid out as in IEEE 754, up to 240. */
  F8E4M3(8, 4, 4),
  /** Eight bits, up to 448, with a NaN of each sign. */
  F8E4M3_FN(8, 4, 4, 7, Specials.NAN_FOR_ALL_ONES),
  /** Eight bits, up to 240, with one NaN. */
  F8E4M3_FNUZ(8, 4, 4, 8, Specials.NAN_FOR_NEGATIVE_ZERO),
  /** Eight bits with an exponent bias of 11, up to 30, with one NaN. */
  F8E4M3_B11_FNUZ(8, 4, 4, 11, Specials.NAN_FOR_NEGATIVE_ZERO),
  /** Eight bits laid out as in IEEE 754, up to 15.5. */
  F8E3M4(8, 3, 5),
  /** The scale of the microscaling (MX) formats: 2^-127 to 2^127, and a NaN. It has no zero. */
  F8E8M0_FNU(8, 8, 1, 127, Specials.NAN_FOR_ALL_ONES),
  /** Six bits, up to 28, with no NaN. */
  F6E3M2_FN(6, 3, 3, 3, Specials.NONE),
  /** Six bits, up to 7.5, with no NaN. */
  F6E2M3_FN(6, 2, 4, 1, Specials.NONE),
  /** Four bits, up to 6, with no NaN. */
  F4E2M1_FN(4, 2, 2, 1, Specials.NONE);

  /** Which bit patterns are not numbers. */
  enum Specials {
    /** Those with the top exponent are infinities and NaNs. */
    TOP_EXPONENT,
    NAN_FOR_ALL_ONES,
    NAN_FOR_NEGATIVE_ZERO,
    NONE
  }

  private final int width;
  private final int exponentWidth;
  private final int precision;
  private final int maxExponent;
  private final int minExponent;
  private final boolean hasInfinity;

  final Specials specials;

  /** Whether a value is a sign, an exponent and a significand, with the specials of IEEE 754. */
  final boolean isIeee;

  /** Whether the sign and the exponent are in the high word of two. */
  final boolean hasHighHead;

  FloatFormat(int width, int exponentWidth, int precision) {
    this(width, exponentWidth, precision, (1 << (exponentWidth - 1)) - 1, Specials.TOP_EXPONENT);
  }

  FloatFormat(int width, int exponentWidth, int precision, int bias, Specials specials) {
    this.width = width;
    this.exponentWidth = exponentWidth;
    this.precision = precision;
    this.specials = specials;
    this.hasInfinity = specials == Specials.TOP_EXPONENT;
    boolean isPair = width > Long.SIZE && exponentWidth == 11;
    boolean isAllExponent = width == exponentWidth;
    this.isIeee = hasInfinity && !isPair;
    this.hasHighHead = width > Long.SIZE && !isPair;
    this.maxExponent = specialExponent() - bias - (hasInfinity || isAllExponent ? 1 : 0);
    // A pair of doubles has its full precision only where the second can be normal too.
    this.minExponent = (isAllExponent ? 0 : 1) - bias + (isPair ? precision / 2 : 0);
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

  /**
   * Returns true.
   *
   * @deprecated Every format has arithmetic.
   */
  @Deprecated
  @SuppressWarnings("InlineMeSuggester")
  public boolean hasArithmetic() {
    return true;
  }

  /** Returns whether the IR has a type of this format. */
  public boolean hasIrType() {
    return compareTo(PPC_FP128) <= 0;
  }

  /** Returns whether there are infinities. Only such a format has signaling NaNs and payloads. */
  public boolean hasInfinity() {
    return hasInfinity;
  }

  /** Returns whether there is a NaN. */
  public boolean hasNaN() {
    return specials != Specials.NONE;
  }

  /** Returns whether there is a zero. */
  public boolean hasZero() {
    return this != F8E8M0_FNU;
  }

  /** Returns whether there is a zero of each sign. */
  public boolean hasNegativeZero() {
    return hasZero() && specials != Specials.NAN_FOR_NEGATIVE_ZERO;
  }

  /** Returns whether there are negative values. */
  public boolean isSigned() {
    return this != F8E8M0_FNU;
  }

  /**
   * Returns the exponent of the leading bit of the largest finite value. In a format with
   * infinities it is also the bias.
   */
  public int maxExponent() {
    return maxExponent;
  }

  /** Returns the exponent of the smallest normal value. */
  public int minExponent() {
    return minExponent;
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
}
