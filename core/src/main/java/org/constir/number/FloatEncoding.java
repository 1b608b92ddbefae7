package org.constir.number;

import java.math.BigInteger;

/** Translates between numbers and the sign, exponent and significand fields of a format. */
final class FloatEncoding {
  private FloatEncoding() {}

  /** Returns the exact value of a finite number. */
  static Dyadic decode(ApFloat value) {
    FloatFormat format = value.format();
    if (format == FloatFormat.PPC_FP128) {
      return decode(value.half(0)).plus(decode(value.half(1)), Rounding.NEAREST_EVEN);
    }
    int field = value.exponentField();
    BigInteger fraction = fraction(value).toUnsignedBigInteger();
    return new Dyadic(
        value.isNegative(),
        field == 0 ? fraction : fraction.setBit(format.precision() - 1),
        format.minUnitExponent() + Math.max(0, field - 1));
  }

  /** Returns the significand without its integer bit. */
  static ApInt fraction(ApFloat value) {
    return value.toBits().truncate(value.format().precision() - 1);
  }

  /** Rounds a number to a format. Every inexact result of the general path comes from here. */
  static Rounded<ApFloat> round(FloatFormat format, Dyadic exact, Rounding rounding) {
    format.checkArithmetic();
    boolean negative = exact.negative();
    if (exact.isZero()) {
      return Rounded.exact(ApFloat.zero(format, negative));
    }
    int leading = Math.max(exact.leadingExponent(), format.minExponent());
    Rounded<Dyadic> rounded = exact.roundToUnit(leading - (format.precision() - 1), rounding);
    Dyadic result = rounded.value();
    if (result.leadingExponent() > format.maxExponent()) {
      return overflow(format, negative, rounding);
    }
    // A subnormal has no integer bit. A carry out of the top leaves a fraction of zero.
    boolean normal = result.magnitude().bitLength() >= format.precision();
    int field = normal ? result.leadingExponent() + format.maxExponent() : 0;
    ApFloat value = pack(format, negative, field, ApInt.of(format.width(), result.magnitude()));
    boolean underflow = rounded.status().isInexact() && exact.leadingExponent() < leading;
    return new Rounded<>(
        value, underflow ? rounded.status().union(FloatStatus.UNDERFLOW) : rounded.status());
  }

  private static Rounded<ApFloat> overflow(
      FloatFormat format, boolean negative, Rounding rounding) {
    boolean infinite =
        rounding.increments(negative, /* odd= */ true, /* half= */ true, /* sticky= */ true);
    return new Rounded<>(
        infinite ? ApFloat.infinity(format, negative) : ApFloat.largest(format, negative),
        FloatStatus.OVERFLOW.union(FloatStatus.INEXACT));
  }

  /** Joins the fields. Bits of {@code fraction} from the integer bit up are ignored. */
  static ApFloat pack(FloatFormat format, boolean negative, int exponentField, ApInt fraction) {
    if (format == FloatFormat.PPC_FP128) {
      ApFloat first = pack(FloatFormat.DOUBLE, negative, exponentField, fraction);
      return new ApFloat(format, 0, first.word(0));
    }
    long head = (negative ? 1L << format.exponentWidth() : 0) | exponentField;
    if (format == FloatFormat.X86_FP80) {
      long integerBit = exponentField == 0 ? 0 : Long.MIN_VALUE;
      return new ApFloat(format, head, integerBit | (fraction.word(0) & Long.MAX_VALUE));
    }
    int headShift = format.significandWidth() % Long.SIZE;
    long fractionMask = (1L << headShift) - 1;
    return format == FloatFormat.FP128
        ? new ApFloat(
            format, head << headShift | (fraction.word(1) & fractionMask), fraction.word(0))
        : new ApFloat(format, 0, head << headShift | (fraction.word(0) & fractionMask));
  }

  /**
   * Reads x87 bits as LLVM does. Where the integer bit contradicts the exponent, a pseudo-denormal
   * becomes the normal number of its value, and an unnormal becomes a NaN.
   */
  static ApFloat canonicalX87(long head, long significand) {
    int special = FloatFormat.X86_FP80.specialExponent();
    boolean hasIntegerBit = significand < 0;
    boolean needsIntegerBit = (head & special) != 0;
    long repair = hasIntegerBit == needsIntegerBit ? 0 : hasIntegerBit ? 1 : special;
    return new ApFloat(FloatFormat.X86_FP80, head | repair, significand);
  }
}
