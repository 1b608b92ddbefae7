package org.constir.number;

/** The operations that round, for one family of formats. Operands have one format. */
sealed interface Arithmetic permits SoftFloat, WidenedArithmetic {
  static Arithmetic of(FloatFormat format) {
    return format.isIeee ? SoftFloat.INSTANCE : WidenedArithmetic.of(format);
  }

  Rounded<ApFloat> round(FloatFormat format, Finite exact, Rounding rounding);

  Rounded<ApFloat> add(ApFloat a, ApFloat b, Rounding rounding);

  Rounded<ApFloat> subtract(ApFloat a, ApFloat b, Rounding rounding);

  Rounded<ApFloat> multiply(ApFloat a, ApFloat b, Rounding rounding);

  Rounded<ApFloat> divide(ApFloat a, ApFloat b, Rounding rounding);

  Rounded<ApFloat> fusedMultiplyAdd(ApFloat a, ApFloat b, ApFloat c, Rounding rounding);

  /**
   * Returns {@code a - n * b}, exactly, where n is the quotient, truncated or rounded to nearest.
   */
  Rounded<ApFloat> remainder(ApFloat a, ApFloat b, boolean nearest);

  Rounded<ApFloat> sqrt(ApFloat a, Rounding rounding);

  Rounded<ApFloat> scaleB(ApFloat a, int power, Rounding rounding);

  Rounded<ApFloat> roundToIntegral(ApFloat a, Rounding rounding);

  /** Converts to another format, of any family. */
  Rounded<ApFloat> convert(ApFloat a, FloatFormat target, Rounding rounding);

  Rounded<ApInt> toInteger(ApFloat a, int width, boolean signed, Rounding rounding);

  /** Takes an unsigned magnitude. */
  default Rounded<ApFloat> fromInteger(
      FloatFormat format, boolean negative, ApInt magnitude, Rounding rounding) {
    return round(format, Finite.of(negative, magnitude, 0), rounding);
  }

  /** Returns the exponent of the leading bit of a finite number other than zero. */
  int exponent(ApFloat a);
}
