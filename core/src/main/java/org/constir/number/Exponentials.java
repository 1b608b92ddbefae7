package org.constir.number;

import static org.constir.number.Approximator.Side.INSIDE;
import static org.constir.number.Approximator.Side.OUTSIDE;

import java.math.BigInteger;
import org.constir.number.real.RealFunctions;

/** The special cases of e^x, the hyperbolic functions, and the error function. */
final class Exponentials {
  private Exponentials() {}

  static Rounded<ApFloat> exp(Approximator to, ApFloat x) {
    if (x.isInfinite()) {
      return x.isNegative() ? to.round(0) : to.infinity(/* negative= */ false);
    }
    return to.likeOne(RealFunctions::exp, bounded(to, x), x.isNegative() ? INSIDE : OUTSIDE);
  }

  static Rounded<ApFloat> expm1(Approximator to, ApFloat x) {
    if (x.isInfinite()) {
      return x.isNegative() ? to.round(-1) : to.infinity(/* negative= */ false);
    }
    Dyadic value = bounded(to, x);
    return x.isNegative() && Dyadic.of(x).exceeds(to.boundaryBits())
        ? besideUnit(to, x)
        : to.likeIdentity(RealFunctions::expm1, value, x.isNegative() ? INSIDE : OUTSIDE);
  }

  static Rounded<ApFloat> sinh(Approximator to, ApFloat x) {
    return x.isInfinite()
        ? Rounded.exact(x)
        : to.likeIdentity(RealFunctions::sinh, bounded(to, x), OUTSIDE);
  }

  static Rounded<ApFloat> cosh(Approximator to, ApFloat x) {
    return x.isInfinite()
        ? Rounded.exact(x.abs())
        : to.likeOne(RealFunctions::cosh, bounded(to, x), OUTSIDE);
  }

  /** 1 - tanh(x) is less than 2e^-2x. */
  static Rounded<ApFloat> tanh(Approximator to, ApFloat x) {
    if (x.isInfinite()) {
      return to.round(x.isNegative() ? -1 : 1);
    }
    Dyadic value = Dyadic.of(x);
    return value.exceeds(to.boundaryBits() / 2 + 1)
        ? besideUnit(to, x)
        : to.likeIdentity(RealFunctions::tanh, value, INSIDE);
  }

  /** 1 - erf(x) is less than e^-x², and ln 2 is less than 3/4. */
  static Rounded<ApFloat> erf(Approximator to, ApFloat x) {
    if (x.isInfinite()) {
      return to.round(x.isNegative() ? -1 : 1);
    }
    Dyadic value = Dyadic.of(x);
    if (value.times(value).exceeds(to.boundaryBits() * 3 / 4 + 1)) {
      return besideUnit(to, x);
    }
    return value.isZero() ? to.round(value) : to.refine(RealFunctions::erf, value);
  }

  /** Rounds the value of a function that has all but reached its limit of ±1. */
  private static Rounded<ApFloat> besideUnit(Approximator to, ApFloat x) {
    return to.beside(Dyadic.ONE.withSign(x.isNegative()), INSIDE);
  }

  /** Moves an exponent that is far out of range to just out of range, which rounds alike. */
  private static Dyadic bounded(Approximator to, ApFloat x) {
    Dyadic value = Dyadic.of(x);
    return value.exceeds(to.exponentLimit())
        ? new Dyadic(value.negative(), BigInteger.valueOf(to.exponentLimit()), 0)
        : value;
  }
}
