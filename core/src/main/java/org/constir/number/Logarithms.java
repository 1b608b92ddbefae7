package org.constir.number;

import static org.constir.number.Approximator.Side.INSIDE;
import static org.constir.number.Approximator.Side.OUTSIDE;

import java.math.BigInteger;
import java.util.function.Function;
import org.constir.number.real.RealFunctions;

/**
 * The special cases of the logarithms and the inverse hyperbolic functions. A logarithm is rational
 * only at whole powers of its base.
 */
final class Logarithms {
  private static final BigInteger FIVE = BigInteger.valueOf(5);

  private Logarithms() {}

  static Rounded<ApFloat> log(Approximator to, ApFloat x) {
    return ofPositive(
        to,
        x,
        value -> value.equals(Dyadic.ONE) ? to.round(0) : to.refine(RealFunctions::log, value));
  }

  static Rounded<ApFloat> log2(Approximator to, ApFloat x) {
    return ofPositive(
        to,
        x,
        value ->
            value.magnitude().equals(BigInteger.ONE)
                ? to.round(value.exponent())
                : to.refine(RealFunctions::log2, value));
  }

  static Rounded<ApFloat> log10(Approximator to, ApFloat x) {
    return ofPositive(
        to,
        x,
        value ->
            isPowerOfTen(value)
                ? to.round(value.exponent())
                : to.refine(RealFunctions::log10, value));
  }

  private static boolean isPowerOfTen(Dyadic reduced) {
    int n = reduced.exponent();
    return n >= 0 && n < reduced.magnitude().bitLength() && FIVE.pow(n).equals(reduced.magnitude());
  }

  /** Settles what all logarithms share, and passes on a positive number with an odd magnitude. */
  private static Rounded<ApFloat> ofPositive(
      Approximator to, ApFloat x, Function<Dyadic, Rounded<ApFloat>> logarithm) {
    if (x.isZero()) {
      return to.pole(/* negative= */ true);
    } else if (x.isNegative()) {
      return to.invalid();
    }
    return x.isInfinite() ? Rounded.exact(x) : logarithm.apply(Dyadic.of(x).reduced());
  }

  static Rounded<ApFloat> log1p(Approximator to, ApFloat x) {
    int size = Dyadic.compareMagnitudeToOne(x);
    if (x.isNegative() && size >= 0) {
      return size == 0 ? to.pole(/* negative= */ true) : to.invalid();
    }
    return x.isInfinite()
        ? Rounded.exact(x)
        : to.likeIdentity(RealFunctions::log1p, Dyadic.of(x), x.isNegative() ? OUTSIDE : INSIDE);
  }

  static Rounded<ApFloat> asinh(Approximator to, ApFloat x) {
    return x.isInfinite()
        ? Rounded.exact(x)
        : to.likeIdentity(RealFunctions::asinh, Dyadic.of(x), INSIDE);
  }

  static Rounded<ApFloat> acosh(Approximator to, ApFloat x) {
    int size = Dyadic.compareMagnitudeToOne(x);
    if (x.isNegative() || size < 0) {
      return to.invalid();
    } else if (size == 0) {
      return to.round(0);
    }
    return x.isInfinite() ? Rounded.exact(x) : to.refine(RealFunctions::acosh, Dyadic.of(x));
  }

  static Rounded<ApFloat> atanh(Approximator to, ApFloat x) {
    int size = Dyadic.compareMagnitudeToOne(x);
    if (size >= 0) {
      return size == 0 ? to.pole(x.isNegative()) : to.invalid();
    }
    return to.likeIdentity(RealFunctions::atanh, Dyadic.of(x), OUTSIDE);
  }
}
