package org.constir.number;

import org.constir.internal.DontInline;

/** Translates between numbers and the sign, exponent and significand fields of an IEEE format. */
final class FloatEncoding {
  private FloatEncoding() {}

  /** Unpacks a finite number. */
  static Finite decode(ApFloat value) {
    FloatFormat format = value.format();
    int field = value.exponentField();
    // The fraction goes to the top, which pushes out the other fields, and then the integer bit.
    int up = Finite.BITS - format.precision();
    long low = value.word(0) << up;
    long high = up < Long.SIZE ? Int128.shiftLeftHigh(value.word(1), value.word(0), up) : low;
    return Finite.of(
        value.isNegative(),
        field == 0 ? high & Long.MAX_VALUE : high | Long.MIN_VALUE,
        up < Long.SIZE ? low : 0,
        Math.max(field, 1) - format.maxExponent() - (Finite.BITS - 1));
  }

  /** Returns the significand without its integer bit. */
  static ApInt fraction(ApFloat value) {
    return value.toBits().truncate(value.format().precision() - 1);
  }

  /** Rounds a number to a format. */
  static Rounded<ApFloat> round(FloatFormat format, Finite exact, Rounding rounding) {
    int leading =
        exact.isZero() ? format.minExponent() : Math.max(exact.exponent(), format.minExponent());
    int lacking = exact.isZero() ? 0 : leading - exact.exponent();
    int dropped = Finite.BITS - format.precision() + lacking;
    int tail = exact.tail(dropped);
    long increment = rounding.increment(exact.negative(), tail);
    long low = Int128.shiftFarRightLow(exact.high(), exact.low(), dropped);
    long high = Int128.shiftRightHigh(exact.high(), dropped) + Int128.carry(low, increment);
    low += increment;
    // This is 0 for a subnormal, and 2 after a carry out of the top, which leaves no fraction.
    int integerPart = (int) Int128.shiftFarRightLow(high, low, format.precision() - 1);
    int field = leading + format.maxExponent() - 1 + integerPart;
    if (field >= format.specialExponent()) {
      return overflow(format, exact.negative(), rounding);
    }
    FloatStatus status =
        (tail & 3) == 0
            ? FloatStatus.OK
            : lacking > 0 ? FloatStatus.TOO_SMALL : FloatStatus.INEXACT;
    return new Rounded<>(pack(format, exact.negative(), field, high, low), status);
  }

  @DontInline
  private static Rounded<ApFloat> overflow(
      FloatFormat format, boolean negative, Rounding rounding) {
    boolean infinite = rounding.overflowsToInfinity(negative);
    return new Rounded<>(
        infinite ? ApFloat.infinity(format, negative) : ApFloat.largest(format, negative),
        FloatStatus.TOO_LARGE);
  }

  /**
   * Joins the fields. Bits of the fraction, {@code high:low}, from the integer bit up are ignored.
   */
  static ApFloat pack(
      FloatFormat format, boolean negative, int exponentField, long high, long low) {
    if (format == FloatFormat.PPC_FP128) {
      return DoubleDouble.pair(pack(FloatFormat.DOUBLE, negative, exponentField, high, low));
    }
    long head = (negative ? 1L << format.exponentWidth() : 0) | exponentField;
    if (format == FloatFormat.X86_FP80) {
      long integerBit = exponentField == 0 ? 0 : Long.MIN_VALUE;
      return new ApFloat(format, head, integerBit | (low & Long.MAX_VALUE));
    }
    int headShift = format.significandWidth() % Long.SIZE;
    long fractionMask = (1L << headShift) - 1;
    return format == FloatFormat.FP128
        ? new ApFloat(format, head << headShift | (high & fractionMask), low)
        : new ApFloat(format, 0, head << headShift | (low & fractionMask));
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
