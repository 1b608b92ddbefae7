package org.constir.number;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The number ±magnitude × 2^exponent, with no bound on precision: a finite result before it is
 * rounded to a format.
 *
 * <p>A quotient or a root may have no end. It is cut off at least two bits past the precision that
 * was asked for, with a last bit that is set if anything was lost, so that it rounds in every mode
 * as the true value would.
 */
record Dyadic(boolean negative, BigInteger magnitude, int exponent) {
  private static final BigInteger FIVE = BigInteger.valueOf(5);
  private static final int GUARD_BITS = 2;

  static Dyadic of(BigInteger value, int exponent) {
    return new Dyadic(value.signum() < 0, value.abs(), exponent);
  }

  /** Returns ±digits × 10^exponent, fit for rounding to {@code precision} bits. */
  static Dyadic ofDecimal(boolean negative, BigInteger digits, int exponent, int precision) {
    Dyadic scaled = new Dyadic(negative, digits, exponent);
    Dyadic fives = of(FIVE.pow(Math.abs(exponent)), 0);
    return exponent >= 0 ? scaled.times(fives) : scaled.dividedBy(fives, precision);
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

  Dyadic scaledBy(int power) {
    return new Dyadic(negative, magnitude, exponent + power);
  }

  /** Adds exactly. Opposite values cancel to a zero whose sign depends on the rounding mode. */
  Dyadic plus(Dyadic other, Rounding rounding) {
    int unit = Math.min(exponent, other.exponent);
    BigInteger sum = inUnits(unit).add(other.inUnits(unit));
    if (sum.signum() != 0) {
      return of(sum, unit);
    }
    return new Dyadic(
        negative == other.negative ? negative : rounding == Rounding.TOWARD_NEGATIVE, sum, 0);
  }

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

  Dyadic sqrt(int precision) {
    int shift =
        2 * Math.max(0, precision + GUARD_BITS - magnitude.bitLength() / 2) + (exponent & 1);
    BigInteger square = magnitude.shiftLeft(shift);
    BigInteger root = square.sqrt();
    return new Dyadic(
        negative, root.pow(2).equals(square) ? root : root.setBit(0), (exponent - shift) / 2);
  }

  /**
   * Returns what is left after subtracting a whole multiple of the divisor: the quotient rounded by
   * {@code rounding}. A zero keeps this value's sign.
   */
  Dyadic remainder(Dyadic divisor, Rounding rounding) {
    int unit = Math.min(exponent, divisor.exponent);
    BigInteger modulus = divisor.inUnits(unit).abs();
    BigInteger[] division = inUnits(unit).abs().divideAndRemainder(modulus);
    BigInteger rest = division[1];
    int againstHalf = rest.shiftLeft(1).compareTo(modulus);
    boolean sticky = againstHalf != 0 && rest.signum() != 0;
    return rounding.increments(
            negative != divisor.negative, division[0].testBit(0), againstHalf >= 0, sticky)
        ? new Dyadic(!negative, modulus.subtract(rest), unit)
        : new Dyadic(negative, rest, unit);
  }

  /** Rounds to a multiple of 2^unit. The result's exponent is {@code unit}. */
  Rounded<Dyadic> roundToUnit(int unit, Rounding rounding) {
    int dropped = unit - exponent;
    BigInteger kept = magnitude.shiftRight(dropped);
    if (isZero() || magnitude.getLowestSetBit() >= dropped) {
      return Rounded.exact(new Dyadic(negative, kept, unit));
    }
    boolean half = magnitude.testBit(dropped - 1);
    boolean sticky = magnitude.getLowestSetBit() < dropped - 1;
    if (rounding.increments(negative, kept.testBit(0), half, sticky)) {
      kept = kept.add(BigInteger.ONE);
    }
    return new Rounded<>(new Dyadic(negative, kept, unit), FloatStatus.INEXACT);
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
