package org.constir.number;

import com.google.common.math.BigIntegerMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.constir.internal.DontInline;
import org.constir.number.real.Ball;

/**
 * The number ±magnitude × 2^exponent, with no bound on precision. It serves where a {@link Finite}
 * is too short: for text, roots, the widest fused products and the arguments of functions.
 *
 * <p>A quotient or a root may have no end. It is cut off at least two bits past the precision that
 * was asked for, with a last bit that is set if anything was lost, so that it rounds in every mode
 * as the true value would.
 */
record Dyadic(boolean negative, BigInteger magnitude, int exponent) {
  static final Dyadic ZERO = of(BigInteger.ZERO, 0);
  static final Dyadic ONE = of(BigInteger.ONE, 0);

  private static final BigInteger THREE = BigInteger.valueOf(3);
  private static final BigInteger FIVE = BigInteger.valueOf(5);
  private static final int GUARD_BITS = 2;

  static Dyadic of(BigInteger value, int exponent) {
    return new Dyadic(value.signum() < 0, value.abs(), exponent);
  }

  /** Returns the exact value of a finite number. */
  @DontInline
  static Dyadic of(ApFloat value) {
    if (value.format() == FloatFormat.PPC_FP128) {
      Dyadic head = of(DoubleDouble.head(value));
      ApFloat tail = DoubleDouble.tail(value);
      return tail.isZero() ? head : head.plus(of(tail), Rounding.NEAREST_EVEN);
    } else if (!value.format().isIeee) {
      return of(InfinityFree.INSTANCE.widen(value));
    }
    Finite x = FloatEncoding.decode(value);
    FloatFormat format = value.format();
    int unit = Math.max(x.exponent(), format.minExponent()) - (format.precision() - 1);
    ApInt units = x.scaledBy(-unit).toMagnitude(Finite.BITS);
    return new Dyadic(x.negative(), units.toUnsignedBigInteger(), unit);
  }

  /** Returns ±digits × 10^exponent, fit for rounding to {@code precision} bits. */
  static Dyadic ofDecimal(boolean negative, BigInteger digits, int exponent, int precision) {
    Dyadic scaled = new Dyadic(negative, digits, exponent);
    Dyadic fives = of(FIVE.pow(Math.abs(exponent)), 0);
    return exponent >= 0 ? scaled.times(fives) : scaled.dividedBy(fives, precision);
  }

  /** Returns the sign of |value| - 1, for any value but a NaN. */
  static int compareMagnitudeToOne(ApFloat value) {
    if (value.isInfinite()) {
      return 1;
    }
    Dyadic x = of(value);
    return x.isZero() || x.leadingExponent() < 0 ? -1 : x.exceeds(1) ? 1 : 0;
  }

  /** Returns whether the absolute value is above a positive integer. */
  boolean exceeds(int bound) {
    int unit = Math.min(exponent, 0);
    return inUnits(unit).abs().compareTo(BigInteger.valueOf(bound).shiftLeft(-unit)) > 0;
  }

  boolean isZero() {
    return magnitude.signum() == 0;
  }

  /** Returns the exponent of the leading bit of a value other than zero. */
  int leadingExponent() {
    return exponent + magnitude.bitLength() - 1;
  }

  BigInteger signedMagnitude() {
    return negative ? magnitude.negate() : magnitude;
  }

  Dyadic withSign(boolean negative) {
    return new Dyadic(negative, magnitude, exponent);
  }

  /** Returns the one form of a number other than zero whose magnitude is odd. */
  Dyadic reduced() {
    int zeros = magnitude.getLowestSetBit();
    return new Dyadic(negative, magnitude.shiftRight(zeros), exponent + zeros);
  }

  Ball toBall(int precision) {
    return Ball.exact(signedMagnitude(), isZero() ? 0 : exponent, precision);
  }

  Dyadic scaledBy(int power) {
    return new Dyadic(negative, magnitude, exponent + power);
  }

  /** Adds exactly. Opposite values cancel to a zero whose sign depends on the rounding mode. */
  @DontInline
  Dyadic plus(Dyadic other, Rounding rounding) {
    int unit = Math.min(exponent, other.exponent);
    BigInteger sum = inUnits(unit).add(other.inUnits(unit));
    if (sum.signum() != 0) {
      return of(sum, unit);
    }
    return new Dyadic(
        negative == other.negative ? negative : rounding == Rounding.TOWARD_NEGATIVE, sum, 0);
  }

  Dyadic minus(Dyadic other) {
    return plus(other.withSign(!other.negative), Rounding.NEAREST_EVEN);
  }

  @DontInline
  Dyadic times(Dyadic other) {
    return new Dyadic(
        negative != other.negative, magnitude.multiply(other.magnitude), exponent + other.exponent);
  }

  Dyadic dividedBy(Dyadic divisor, int precision) {
    int shift =
        Math.max(0, precision + GUARD_BITS + divisor.magnitude.bitLength() - magnitude.bitLength());
    BigInteger[] division = magnitude.shiftLeft(shift).divideAndRemainder(divisor.magnitude);
    return new Dyadic(
        negative != divisor.negative,
        division[1].signum() == 0 ? division[0] : division[0].setBit(0),
        exponent - divisor.exponent - shift);
  }

  @DontInline
  Dyadic sqrt(int precision) {
    int shift =
        2 * Math.max(0, precision + GUARD_BITS - magnitude.bitLength() / 2) + (exponent & 1);
    BigInteger square = magnitude.shiftLeft(shift);
    BigInteger root = BigIntegerMath.sqrt(square, RoundingMode.FLOOR);
    return new Dyadic(
        negative, root.pow(2).equals(square) ? root : root.setBit(0), (exponent - shift) / 2);
  }

  /** Returns the cube root of a number other than zero. */
  Dyadic cbrt(int precision) {
    int shift =
        3 * Math.max(0, precision + GUARD_BITS - magnitude.bitLength() / 3)
            + Math.floorMod(exponent, 3);
    BigInteger cube = magnitude.shiftLeft(shift);
    // From above, Newton's method falls to the root's whole part and no further.
    BigInteger root;
    BigInteger next = BigInteger.ONE.shiftLeft(cube.bitLength() / 3 + 1);
    do {
      root = next;
      next = root.shiftLeft(1).add(cube.divide(root.multiply(root))).divide(THREE);
    } while (next.compareTo(root) < 0);
    return new Dyadic(
        negative, root.pow(3).equals(cube) ? root : root.setBit(0), (exponent - shift) / 3);
  }

  /** Returns whether this is a whole multiple of 2^unit. */
  boolean isMultipleOf(int unit) {
    return isZero() || exponent + magnitude.getLowestSetBit() >= unit;
  }

  /** Rounds to a whole multiple of 2^unit, which becomes the exponent. */
  Dyadic roundedTo(int unit, Rounding rounding) {
    BigInteger halves = magnitude.shiftLeft(exponent - unit + 1);
    int tail = (halves.intValue() & 3) << 1 | (isMultipleOf(unit - 1) ? 0 : 1);
    BigInteger increment = BigInteger.valueOf(rounding.increment(negative, tail));
    return new Dyadic(negative, halves.shiftRight(1).add(increment), unit);
  }

  @DontInline
  Rounded<ApFloat> round(FloatFormat format, Rounding rounding) {
    int excess = Math.max(0, magnitude.bitLength() - Finite.BITS);
    BigInteger top = magnitude.shiftRight(excess);
    long lost = !isZero() && magnitude.getLowestSetBit() < excess ? 1 : 0;
    long high = top.shiftRight(Long.SIZE).longValue();
    return Arithmetic.of(format)
        .round(
            format, Finite.of(negative, high, top.longValue() | lost, exponent + excess), rounding);
  }

  /** Returns the exact value, with no trailing zeros after the point. */
  BigDecimal toBigDecimal() {
    int unit = isZero() ? 0 : Math.min(0, exponent + magnitude.getLowestSetBit());
    return new BigDecimal(inUnits(unit).multiply(FIVE.pow(-unit)), -unit);
  }

  private BigInteger inUnits(int unit) {
    return signedMagnitude().shiftLeft(exponent - unit);
  }
}
