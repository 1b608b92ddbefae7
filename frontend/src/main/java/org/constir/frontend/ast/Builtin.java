package org.constir.frontend.ast;

/**
 * What a builtin function computes, whatever the width or format that its name selects. Later
 * releases may add constants at the end.
 */
public enum Builtin {
  /** The number of set bits. */
  POPCOUNT,
  /** The number of set bits, modulo two. */
  PARITY,
  /** The number of leading zeros. Zero is undefined, unless a second operand gives its answer. */
  CLZ,
  /** The number of trailing zeros, with zero as for {@link #CLZ}. */
  CTZ,
  /** One more than the position of the lowest set bit, or zero. */
  FFS,
  /** The number of bits after the sign that equal it. */
  CLRSB,
  /** The bytes reversed. */
  BSWAP,
  /** The bits reversed. */
  BITREVERSE,
  /** A rotation to the left. */
  ROTATELEFT,
  /** A rotation to the right. */
  ROTATERIGHT,
  /** The magnitude of an integer. */
  ABS,
  /** Stores a sum through the third operand, and says whether it did not fit. */
  ADD_OVERFLOW,
  /** Like {@link #ADD_OVERFLOW}, for a difference. */
  SUB_OVERFLOW,
  /** Like {@link #ADD_OVERFLOW}, for a product. */
  MUL_OVERFLOW,
  /** Whether a float is in one of the classes of the mask that is the second operand. */
  ISFPCLASS,
  /** The sign of an infinity, or zero. */
  ISINF_SIGN,
  /** The sign bit of a float. */
  SIGNBIT,
  /** Of five integers, the one for a NaN, an infinity, a normal, a subnormal or a zero. */
  FPCLASSIFY,
  /** The quiet NaN whose payload a string gives. */
  NAN,
  /** The signaling NaN whose payload a string gives. */
  NANS,
  /** The magnitude of a float. */
  FABS,
  /** One float with the sign of another. */
  COPYSIGN,
  /** The lesser of two floats. */
  FMIN,
  /** The greater of two floats. */
  FMAX,
  /** The complex number with two given parts. */
  COMPLEX,
  /** The length of a string. */
  STRLEN,
  /** The order of two strings. */
  STRCMP,
  /** The order of the starts of two strings. */
  STRNCMP,
  /** The order of two runs of bytes. */
  MEMCMP,
  /** The first place of a character in a string, or null. */
  STRCHR,
  /** The first place of a byte in a run of bytes, or null. */
  MEMCHR,
  /** Copies bytes that do not overlap. */
  MEMCPY,
  /** Copies bytes that may overlap. */
  MEMMOVE,
  /** Fills bytes. */
  MEMSET,
  /** Whether the operand is constant. Its failure is not the evaluation's. */
  CONSTANT_P,
  /** The first operand. */
  EXPECT
}
