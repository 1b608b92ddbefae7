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
  EXPECT,

  // The functions of math.h that are constant only in initializer mode.

  /** C's {@code sin}. */
  SIN,
  /** C's {@code cos}. */
  COS,
  /** C's {@code tan}. */
  TAN,
  /** C's {@code asin}. */
  ASIN,
  /** C's {@code acos}. */
  ACOS,
  /** C's {@code atan}. */
  ATAN,
  /** C's {@code atan2}. */
  ATAN2,
  /** C's {@code sinh}. */
  SINH,
  /** C's {@code cosh}. */
  COSH,
  /** C's {@code tanh}. */
  TANH,
  /** C's {@code asinh}. */
  ASINH,
  /** C's {@code acosh}. */
  ACOSH,
  /** C's {@code atanh}. */
  ATANH,
  /** C's {@code exp}. */
  EXP,
  /** C's {@code exp2}. */
  EXP2,
  /** C's {@code exp10}. */
  EXP10,
  /** C's {@code expm1}. */
  EXPM1,
  /** C's {@code log}. */
  LOG,
  /** C's {@code log2}. */
  LOG2,
  /** C's {@code log10}. */
  LOG10,
  /** C's {@code log1p}. */
  LOG1P,
  /** C's {@code pow}. */
  POW,
  /** C's {@code cbrt}. */
  CBRT,
  /** C's {@code hypot}. */
  HYPOT,
  /** C's {@code erf}. */
  ERF,
  /** C's {@code sqrt}. */
  SQRT,
  /** C's {@code floor}. */
  FLOOR,
  /** C's {@code ceil}. */
  CEIL,
  /** C's {@code trunc}. */
  TRUNC,
  /** C's {@code round}. */
  ROUND,
  /** C's {@code roundeven}. */
  ROUNDEVEN,
  /** C's {@code rint} and {@code nearbyint}, to nearest-even. */
  RINT,
  /** C's {@code fma}. */
  FMA,
  /** C's {@code fmod}. */
  FMOD,
  /** C's {@code remainder}. */
  REMAINDER,
  /** C's {@code fdim}. */
  FDIM,
  /** C's {@code nextafter} and {@code nexttoward}. */
  NEXTAFTER,
  /** C's {@code ldexp}, {@code scalbn} and {@code scalbln}. */
  LDEXP,
  /** C's {@code logb}. */
  LOGB,
  /** C's {@code ilogb}. */
  ILOGB,
  /** C's {@code lround} and {@code llround}. */
  LROUND,
  /** C's {@code lrint} and {@code llrint}, to nearest-even. */
  LRINT
}
