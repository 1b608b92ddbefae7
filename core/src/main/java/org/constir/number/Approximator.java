package org.constir.number;

import java.math.BigInteger;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.constir.number.real.Ball;

/**
 * Rounds the value of a function to one format, in one mode.
 *
 * <p>Rounding changes only at the format's values and half way between them. Call those numbers
 * boundaries. A result is found by enclosing it ever more tightly until the enclosure holds no
 * boundary (Ziv's strategy). That never ends for a result that is a boundary, and takes too long
 * for one that is extremely near one, such as the sine of a tiny number. So each function settles
 * those first, with {@link #round} and {@link #beside}.
 */
record Approximator(FloatFormat format, Rounding rounding) {
  /** With these, the first enclosure is nearly always tight enough. */
  private static final int GUARD_BITS = 40;

  /** Returns a number of bits that holds any boundary, with one to spare. */
  int boundaryBits() {
    return format.precision() + 2;
  }

  /** Returns an n such that 2^n and all above round alike, as do 2^-n and all below. */
  int exponentLimit() {
    return format.maxExponent() - format.minUnitExponent() + 4;
  }

  Rounded<ApFloat> round(Dyadic value) {
    return value.round(format, rounding);
  }

  Rounded<ApFloat> round(long integer) {
    return round(Dyadic.of(BigInteger.valueOf(integer), 0));
  }

  Rounded<ApFloat> zero(boolean negative) {
    return round(new Dyadic(negative, BigInteger.ZERO, 0));
  }

  Rounded<ApFloat> infinity(boolean negative) {
    return ApFloat.infinity(FloatFormat.DOUBLE, negative).convert(format, rounding);
  }

  /** Returns the infinity of a finite argument. */
  Rounded<ApFloat> pole(boolean negative) {
    return new Rounded<>(infinity(negative).value(), FloatStatus.DIVISION_BY_ZERO);
  }

  Rounded<ApFloat> invalid() {
    return SoftFloat.invalid(format);
  }

  /**
   * Returns whether x is so small that a relative error of 4x takes neither x nor 1 to another
   * boundary.
   */
  boolean isTiny(Dyadic x) {
    return x.leadingExponent() < -Math.max(x.magnitude().bitLength(), boundaryBits()) - 2;
  }

  /** Rounds a number that differs from the anchor by less than the last of its boundary bits. */
  Rounded<ApFloat> beside(Dyadic anchor, Side side) {
    int shift = Math.max(0, boundaryBits() - anchor.magnitude().bitLength()) + 2;
    BigInteger nudge = BigInteger.valueOf(side == Side.OUTSIDE ? 1 : -1);
    BigInteger magnitude = anchor.magnitude().shiftLeft(shift).add(nudge);
    return round(new Dyadic(anchor.negative(), magnitude, anchor.exponent() - shift));
  }

  /** Where a number lies from another, as seen from zero. */
  enum Side {
    INSIDE,
    OUTSIDE
  }

  /** Rounds f(x), for a function that passes through zero like x, and leaves it on one side. */
  Rounded<ApFloat> likeIdentity(UnaryOperator<Ball> function, Dyadic x, Side side) {
    return x.isZero() ? round(x) : isTiny(x) ? beside(x, side) : refine(function, x);
  }

  /** Rounds f(x), for a function that is 1 at zero, and leaves 1 on one side. */
  Rounded<ApFloat> likeOne(UnaryOperator<Ball> function, Dyadic x, Side side) {
    return x.isZero() ? round(1) : isTiny(x) ? beside(Dyadic.ONE, side) : refine(function, x);
  }

  /** Rounds f(x), which is not a boundary. */
  Rounded<ApFloat> refine(UnaryOperator<Ball> function, Dyadic x) {
    return refine(bits -> function.apply(x.toBall(bits)));
  }

  /** Rounds a number that is not a boundary, given its enclosure at any precision. */
  Rounded<ApFloat> refine(IntFunction<Ball> enclosure) {
    for (int bits = firstPrecision(); ; bits *= 2) {
      Ball ball = enclosure.apply(bits);
      BigInteger magnitude = ball.midpoint().abs();
      int dropped = magnitude.bitLength() - boundaryBits();
      BigInteger leading = magnitude.subtract(ball.radius()).shiftRight(dropped);
      if (dropped > 0 && leading.equals(magnitude.add(ball.radius()).shiftRight(dropped))) {
        return round(new Dyadic(ball.isNegative(), leading.setBit(0), ball.exponent() + dropped));
      }
    }
  }

  int firstPrecision() {
    return format.precision() + GUARD_BITS;
  }
}
