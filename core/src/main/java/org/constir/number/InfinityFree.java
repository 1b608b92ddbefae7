package org.constir.number;

import static org.constir.number.FloatFormat.DOUBLE;

/**
 * The small formats that spend the top exponent on numbers. Where IEEE 754 gives an infinity they
 * give their NaN, or, if they have none, their largest value.
 */
final class InfinityFree extends WidenedArithmetic {
  static final InfinityFree INSTANCE = new InfinityFree();

  private InfinityFree() {}

  /** Returns the sign bit, or 0 for a format that has none. */
  private static long signBit(FloatFormat format) {
    return format.isSigned() ? 1L << (format.width() - 1) : 0;
  }

  /** Returns the bits below the sign. */
  private static long magnitudeMask(FloatFormat format) {
    return (1L << (format.exponentWidth() + format.precision() - 1)) - 1;
  }

  private static long magnitude(ApFloat value) {
    return value.word(0) & magnitudeMask(value.format());
  }

  private static ApFloat join(FloatFormat format, boolean negative, long magnitude) {
    boolean signed = negative && (magnitude != 0 || format.hasNegativeZero());
    return new ApFloat(format, 0, signed ? signBit(format) | magnitude : magnitude);
  }

  static boolean isNaN(ApFloat value) {
    FloatFormat format = value.format();
    return format.hasNaN() && value.equals(nan(format, value.isNegative()));
  }

  static boolean isZero(ApFloat value) {
    return magnitude(value) == 0 && value.format().hasZero() && !isNaN(value);
  }

  static ApFloat nan(FloatFormat format, boolean negative) {
    return format.specials == FloatFormat.Specials.NAN_FOR_NEGATIVE_ZERO
        ? new ApFloat(format, 0, signBit(format))
        : join(format, negative, magnitudeMask(format));
  }

  static ApFloat largest(FloatFormat format, boolean negative) {
    ApFloat allOnes = join(format, negative, magnitudeMask(format));
    return isNaN(allOnes) ? join(format, negative, magnitudeMask(format) - 1) : allOnes;
  }

  static ApFloat negate(ApFloat value) {
    FloatFormat format = value.format();
    return isNaN(value) || !format.isSigned()
        ? nan(format, !value.isNegative())
        : join(format, !value.isNegative(), magnitude(value));
  }

  /** The first exponent field is that of zero and the subnormals, in a format that has them. */
  private static int firstNormalField(FloatFormat format) {
    return format.hasZero() ? 1 : 0;
  }

  @Override
  ApFloat widen(ApFloat value) {
    FloatFormat format = value.format();
    int fractionBits = format.precision() - 1;
    if (isNaN(value)) {
      // Its fraction is its payload, and its sign counts if it could be otherwise.
      long payload = magnitude(value) << (DOUBLE.significandWidth() - fractionBits);
      return ApFloat.nan(
          DOUBLE, value.isNegative() && format.hasNegativeZero(), /* signaling= */ false, payload);
    }
    int field = (int) (magnitude(value) >> fractionBits);
    int binade = Math.max(0, field - firstNormalField(format));
    long units =
        magnitude(value) - ((long) (binade + firstNormalField(format) - 1) << fractionBits);
    double magnitude = Math.scalb((double) units, format.minUnitExponent() + binade);
    return ApFloat.of(value.isNegative() ? -magnitude : magnitude);
  }

  @Override
  ApFloat encode(FloatFormat format, Finite number) {
    if (number.isZero()) {
      return join(format, number.negative(), 0);
    }
    int fractionBits = format.precision() - 1;
    int binade = Math.max(0, number.exponent() - format.minExponent());
    long units = number.scaledBy(-format.minUnitExponent() - binade).toMagnitude(Long.SIZE).word(0);
    return join(
        format,
        number.negative(),
        units + ((long) (binade + firstNormalField(format) - 1) << fractionBits));
  }

  @Override
  public Rounded<ApFloat> round(FloatFormat format, Finite exact, Rounding rounding) {
    if (exact.isZero() && !format.hasZero()) {
      return new Rounded<>(join(format, /* negative= */ false, 0), FloatStatus.TOO_SMALL);
    }
    return exact.negative() && !format.isSigned()
        ? SoftFloat.invalid(format)
        : super.round(format, exact, rounding);
  }

  @Override
  Rounded<ApFloat> narrowNonFinite(ApFloat value, FloatFormat format) {
    boolean negative = value.isNegative();
    if (value.isInfinite()) {
      return new Rounded<>(
          format.hasNaN() ? nan(format, negative) : largest(format, negative), FloatStatus.INEXACT);
    } else if (!format.hasNaN()) {
      return new Rounded<>(join(format, /* negative= */ false, 0), FloatStatus.INVALID);
    }
    return new Rounded<>(
        nan(format, negative), value.isSignaling() ? FloatStatus.INVALID : FloatStatus.OK);
  }
}
