package org.constir.number;

import java.util.function.Function;

/**
 * Arithmetic for the formats that are not laid out as in IEEE 754. It computes in an IEEE format of
 * greater range and at least two more bits, and there rounds to odd: toward zero, with the last bit
 * set if anything was lost. Rounding that again gives what rounding the exact result would.
 */
abstract sealed class WidenedArithmetic implements Arithmetic permits DoubleDouble, InfinityFree {
  static WidenedArithmetic of(FloatFormat format) {
    return format == FloatFormat.PPC_FP128 ? DoubleDouble.INSTANCE : InfinityFree.INSTANCE;
  }

  /** Returns the value in the IEEE format that this family computes in. */
  abstract ApFloat widen(ApFloat value);

  /** Returns the bits of a number that is within the format's range and precision. */
  abstract ApFloat encode(FloatFormat format, Finite number);

  /** Converts an infinity or a NaN of an IEEE format. */
  abstract Rounded<ApFloat> narrowNonFinite(ApFloat value, FloatFormat format);

  /** Converts from an IEEE format. */
  final Rounded<ApFloat> narrow(ApFloat value, FloatFormat format, Rounding rounding) {
    return value.isFinite()
        ? round(format, FloatEncoding.decode(value), rounding)
        : narrowNonFinite(value, format);
  }

  @Override
  public Rounded<ApFloat> round(FloatFormat format, Finite exact, Rounding rounding) {
    if (exact.isZero()) {
      return Rounded.exact(encode(format, exact));
    }
    int unit = Math.max(exact.exponent(), format.minExponent()) - (format.precision() - 1);
    Finite units = exact.scaledBy(-unit);
    Finite rounded = units.roundedToInteger(rounding).scaledBy(unit);
    ApFloat largest = ApFloat.largest(format, exact.negative());
    if (!rounded.isZero()
        && rounded.exponent() >= format.maxExponent()
        && FloatEncoding.decode(widen(largest)).isBelow(rounded)) {
      return new Rounded<>(
          rounding.overflowsToInfinity(exact.negative())
              ? narrowNonFinite(ApFloat.infinity(FloatFormat.DOUBLE, exact.negative()), format)
                  .value()
              : largest,
          FloatStatus.TOO_LARGE);
    }
    FloatStatus ifInexact =
        exact.exponent() < format.minExponent() ? FloatStatus.TOO_SMALL : FloatStatus.INEXACT;
    return new Rounded<>(encode(format, rounded), units.isInteger() ? FloatStatus.OK : ifInexact);
  }

  private Rounded<ApFloat> compute(
      FloatFormat format, Rounding rounding, Function<Rounding, Rounded<ApFloat>> operation) {
    Rounded<ApFloat> wide = operation.apply(Rounding.TOWARD_ZERO);
    ApFloat value = wide.value();
    if (wide.status().isInexact()) {
      return narrow(value.withBit(0), format, rounding);
    }
    // The sign of an exact zero can depend on the mode.
    return narrowExact(value.isZero() ? operation.apply(rounding) : wide, format, rounding);
  }

  /** Narrows a result that lost no bits. If it has a flag, that is the one that matters. */
  private Rounded<ApFloat> narrowExact(
      Rounded<ApFloat> wide, FloatFormat format, Rounding rounding) {
    Rounded<ApFloat> narrow = narrow(wide.value(), format, rounding);
    return wide.status().isOk() ? narrow : new Rounded<>(narrow.value(), wide.status());
  }

  @Override
  public Rounded<ApFloat> add(ApFloat a, ApFloat b, Rounding rounding) {
    return compute(a.format(), rounding, mode -> widen(a).add(widen(b), mode));
  }

  @Override
  public Rounded<ApFloat> subtract(ApFloat a, ApFloat b, Rounding rounding) {
    return compute(a.format(), rounding, mode -> widen(a).subtract(widen(b), mode));
  }

  @Override
  public Rounded<ApFloat> multiply(ApFloat a, ApFloat b, Rounding rounding) {
    return compute(a.format(), rounding, mode -> widen(a).multiply(widen(b), mode));
  }

  @Override
  public Rounded<ApFloat> divide(ApFloat a, ApFloat b, Rounding rounding) {
    return compute(a.format(), rounding, mode -> widen(a).divide(widen(b), mode));
  }

  @Override
  public Rounded<ApFloat> fusedMultiplyAdd(ApFloat a, ApFloat b, ApFloat c, Rounding rounding) {
    return compute(
        a.format(), rounding, mode -> widen(a).fusedMultiplyAdd(widen(b), widen(c), mode));
  }

  @Override
  public Rounded<ApFloat> remainder(ApFloat a, ApFloat b, boolean nearest) {
    Rounded<ApFloat> rest = SoftFloat.INSTANCE.remainder(widen(a), widen(b), nearest);
    return narrowExact(rest, a.format(), Rounding.NEAREST_EVEN);
  }

  @Override
  public Rounded<ApFloat> sqrt(ApFloat a, Rounding rounding) {
    return compute(a.format(), rounding, widen(a)::sqrt);
  }

  @Override
  public Rounded<ApFloat> scaleB(ApFloat a, int power, Rounding rounding) {
    return compute(a.format(), rounding, mode -> widen(a).scaleB(power, mode));
  }

  @Override
  public Rounded<ApFloat> roundToIntegral(ApFloat a, Rounding rounding) {
    Rounded<ApFloat> whole = widen(a).roundToIntegral(rounding);
    Rounded<ApFloat> narrow = narrow(whole.value(), a.format(), rounding);
    return new Rounded<>(narrow.value(), narrow.status().union(whole.status()));
  }

  @Override
  public Rounded<ApFloat> convert(ApFloat a, FloatFormat target, Rounding rounding) {
    return widen(a).convert(target, rounding);
  }

  @Override
  public Rounded<ApInt> toInteger(ApFloat a, int width, boolean signed, Rounding rounding) {
    return SoftFloat.INSTANCE.toInteger(widen(a), width, signed, rounding);
  }

  @Override
  public int exponent(ApFloat a) {
    return SoftFloat.INSTANCE.exponent(widen(a));
  }
}
