package org.constir.number;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The number ±magnitude × 2^exponent, with no bound on precision. It serves where a {@link Finite}
 * is too short: for text, square roots and the widest fused products.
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

  /** Returns the exact value of a finite number. */
  static Dyadic of(ApFloat value) {
    if (value.format() == FloatFormat.PPC_FP128) {
      return of(value.half(0)).plus(of(value.half(1)), Rounding.NEAREST_EVEN);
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

  Rounded<ApFloat> round(FloatFormat format, Rounding rounding) {
    int excess = Math.max(0, magnitude.bitLength() - Finite.BITS);
    BigInteger top = magnitude.shiftRight(excess);
    long lost = !isZero() && magnitude.getLowestSetBit() < excess ? 1 : 0;
    long high = top.shiftRight(Long.SIZE).longValue();
    return FloatEncoding.round(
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
