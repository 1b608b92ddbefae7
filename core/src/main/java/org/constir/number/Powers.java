package org.constir.number;

import static org.constir.number.Approximator.Side.INSIDE;
import static org.constir.number.Approximator.Side.OUTSIDE;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.constir.number.real.Ball;
import org.constir.number.real.RealFunctions;
import org.jspecify.annotations.Nullable;

/** Powers and roots. These have many exact results and ties, which are computed as integers. */
final class Powers {
  private static final Dyadic TWO = Dyadic.ONE.scaledBy(1);
  private static final Dyadic TEN = Dyadic.of(BigInteger.valueOf(5), 1);

  private Powers() {}

  static Rounded<ApFloat> exp2(Approximator to, ApFloat x) {
    return x.isInfinite() || x.isZero()
        ? Exponentials.exp(to, x)
        : power(to, TWO, Dyadic.of(x).reduced());
  }

  static Rounded<ApFloat> exp10(Approximator to, ApFloat x) {
    return x.isInfinite() || x.isZero()
        ? Exponentials.exp(to, x)
        : power(to, TEN, Dyadic.of(x).reduced());
  }

  static Rounded<ApFloat> pow(Approximator to, ApFloat x, ApFloat y) {
    boolean isUnit = !x.isNaN() && Dyadic.compareMagnitudeToOne(x) == 0;
    if ((y.isZero() && !x.isSignaling()) || (isUnit && !x.isNegative() && !y.isSignaling())) {
      return to.round(1);
    } else if (x.isNaN() || y.isNaN()) {
      return SoftFloat.firstNaN(x, y);
    } else if (y.isInfinite()) {
      boolean grows = Dyadic.compareMagnitudeToOne(x) > 0 != y.isNegative();
      return isUnit ? to.round(1) : grows ? to.infinity(/* negative= */ false) : to.round(0);
    }
    Dyadic exponent = Dyadic.of(y).reduced();
    boolean negative = x.isNegative() && exponent.exponent() == 0;
    if (x.isZero()) {
      return y.isNegative() ? to.pole(negative) : to.zero(negative);
    } else if (x.isInfinite()) {
      return y.isNegative() ? to.zero(negative) : to.infinity(negative);
    } else if (x.isNegative() && exponent.exponent() < 0) {
      return to.invalid();
    }
    return power(to, Dyadic.of(x).reduced().withSign(negative), exponent);
  }

  /** Rounds |x|^y with the sign of x. Both have odd magnitudes. */
  private static Rounded<ApFloat> power(Approximator to, Dyadic x, Dyadic y) {
    Dyadic one = Dyadic.ONE.withSign(x.negative());
    if (x.equals(one)) {
      return to.round(one);
    }
    Dyadic base = x.withSign(/* negative= */ false);
    int first = to.firstPrecision();
    Ball logarithm = logOfPower(base, y, first);
    if (Math.abs(logarithm.estimate()) > to.exponentLimit()) {
      return to.round(one.scaledBy((logarithm.isNegative() ? -1 : 1) * to.exponentLimit()));
    } else if (logarithm.ceilingExponent() < -to.boundaryBits() - 1) {
      return to.beside(one, logarithm.isNegative() ? INSIDE : OUTSIDE);
    }
    Dyadic exact = shortPower(base, y, to.boundaryBits());
    if (exact != null) {
      return to.round(exact.withSign(x.negative()));
    }
    return to.refine(
        bits ->
            RealFunctions.exp(bits == first ? logarithm : logOfPower(base, y, bits))
                .negatedIf(x.negative()));
  }

  private static Ball logOfPower(Dyadic x, Dyadic y, int bits) {
    return RealFunctions.log(x.toBall(bits)).times(y.toBall(bits));
  }

  /**
   * Returns x^y, or null if that is not a binary fraction of at most so many bits. The base is not
   * 1, and the result is not far out of range.
   */
  private static @Nullable Dyadic shortPower(Dyadic x, Dyadic y, int bits) {
    BigInteger odd = x.magnitude();
    int twos = x.exponent();
    // Each binary place of y takes a square root, which is irrational unless it is exact.
    for (int places = -y.exponent(); places > 0; places--) {
      BigInteger root = BigIntegerMath.sqrt(odd, RoundingMode.FLOOR);
      if (twos % 2 != 0 || !root.multiply(root).equals(odd)) {
        return null;
      }
      odd = root;
      twos /= 2;
    }
    BigInteger count = y.signedMagnitude().shiftLeft(Math.max(0, y.exponent()));
    if (odd.equals(BigInteger.ONE)) {
      return Dyadic.ONE.scaledBy(twos * count.intValueExact());
    }
    if (y.negative() || count.compareTo(BigInteger.valueOf(bits / (odd.bitLength() - 1))) > 0) {
      return null;
    }
    return Dyadic.of(odd.pow(count.intValue()), twos * count.intValue());
  }

  static Rounded<ApFloat> cbrt(Approximator to, ApFloat x) {
    return x.isInfinite() || x.isZero()
        ? Rounded.exact(x)
        : to.round(Dyadic.of(x).cbrt(to.format().precision()));
  }

  static Rounded<ApFloat> hypot(Approximator to, ApFloat x, ApFloat y) {
    if ((x.isInfinite() && !y.isSignaling()) || (y.isInfinite() && !x.isSignaling())) {
      return to.infinity(/* negative= */ false);
    } else if (x.isNaN() || y.isNaN()) {
      return SoftFloat.firstNaN(x, y);
    }
    Dyadic a = Dyadic.of(x).withSign(/* negative= */ false);
    Dyadic b = Dyadic.of(y).withSign(/* negative= */ false);
    if (a.isZero() || b.isZero()) {
      return to.round(a.isZero() ? b : a);
    }
    Dyadic longer = a.leadingExponent() < b.leadingExponent() ? b : a;
    int gap = Math.abs(a.leadingExponent() - b.leadingExponent());
    if (gap > Math.max(longer.magnitude().bitLength(), to.boundaryBits())) {
      return to.beside(longer, OUTSIDE);
    }
    return to.round(a.times(a).plus(b.times(b), to.rounding()).sqrt(to.format().precision()));
  }
}
