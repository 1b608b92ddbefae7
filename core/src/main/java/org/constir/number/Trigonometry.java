package org.constir.number;

import static org.constir.number.Approximator.Side.INSIDE;
import static org.constir.number.Approximator.Side.OUTSIDE;

import org.constir.number.real.RealFunctions;

/**
 * The special cases of the circular functions and their inverses. By Lindemann's theorem, their
 * only rational values at rational arguments are the obvious zeros and ones.
 */
final class Trigonometry {
  private Trigonometry() {}

  static Rounded<ApFloat> sin(Approximator to, ApFloat x) {
    return x.isInfinite()
        ? to.invalid()
        : to.likeIdentity(RealFunctions::sin, Dyadic.of(x), INSIDE);
  }

  static Rounded<ApFloat> cos(Approximator to, ApFloat x) {
    return x.isInfinite() ? to.invalid() : to.likeOne(RealFunctions::cos, Dyadic.of(x), INSIDE);
  }

  static Rounded<ApFloat> tan(Approximator to, ApFloat x) {
    return x.isInfinite()
        ? to.invalid()
        : to.likeIdentity(RealFunctions::tan, Dyadic.of(x), OUTSIDE);
  }

  static Rounded<ApFloat> asin(Approximator to, ApFloat x) {
    return Dyadic.compareMagnitudeToOne(x) > 0
        ? to.invalid()
        : to.likeIdentity(RealFunctions::asin, Dyadic.of(x), OUTSIDE);
  }

  static Rounded<ApFloat> acos(Approximator to, ApFloat x) {
    int size = Dyadic.compareMagnitudeToOne(x);
    if (size > 0) {
      return to.invalid();
    }
    return size == 0 && !x.isNegative()
        ? to.round(0)
        : to.refine(RealFunctions::acos, Dyadic.of(x));
  }

  static Rounded<ApFloat> atan(Approximator to, ApFloat x) {
    return x.isInfinite()
        ? angle(to, direction(x), Dyadic.ZERO)
        : angle(to, Dyadic.of(x), Dyadic.ONE);
  }

  static Rounded<ApFloat> atan2(Approximator to, ApFloat y, ApFloat x) {
    if (y.isNaN() || x.isNaN()) {
      return SoftFloat.firstNaN(y, x);
    }
    return y.isInfinite() || x.isInfinite()
        ? angle(to, direction(y), direction(x))
        : angle(to, Dyadic.of(y), Dyadic.of(x));
  }

  /** Scales a coordinate of a point at infinity: to ±1 if it is infinite, and otherwise to ±0. */
  private static Dyadic direction(ApFloat coordinate) {
    return (coordinate.isInfinite() ? Dyadic.ONE : Dyadic.ZERO).withSign(coordinate.isNegative());
  }

  private static Rounded<ApFloat> angle(Approximator to, Dyadic y, Dyadic x) {
    if (y.isZero()) {
      // The signs of zeros choose among 0, -0, π and -π.
      return x.negative()
          ? to.refine(
              bits ->
                  RealFunctions.acos(Dyadic.ONE.withSign(true).toBall(bits))
                      .negatedIf(y.negative()))
          : to.round(y);
    }
    if (!x.negative()
        && !x.isZero()
        && y.leadingExponent() - x.leadingExponent() < -to.boundaryBits()) {
      Dyadic slope = y.dividedBy(x, to.boundaryBits());
      if (to.isTiny(slope) && slope.times(x).reduced().equals(y.reduced())) {
        return to.beside(slope, INSIDE);
      }
    }
    return to.refine(bits -> RealFunctions.atan2(y.toBall(bits), x.toBall(bits)));
  }
}
