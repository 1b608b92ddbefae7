package org.constir.number;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The exact number numerator / denominator × 2^exponent, with a positive denominator. */
record Ratio(BigInteger numerator, BigInteger denominator, int exponent) {
  static Ratio of(BigInteger value, int exponent) {
    return new Ratio(value, BigInteger.ONE, exponent);
  }

  static Ratio of(BigDecimal value) {
    BigInteger tens = BigInteger.TEN.pow(Math.abs(value.scale()));
    return value.scale() < 0
        ? of(value.unscaledValue().multiply(tens), 0)
        : new Ratio(value.unscaledValue(), tens, 0);
  }

  int signum() {
    return numerator.signum();
  }

  Ratio negate() {
    return new Ratio(numerator.negate(), denominator, exponent);
  }

  Ratio abs() {
    return new Ratio(numerator.abs(), denominator, exponent);
  }

  Ratio scaledBy(int power) {
    return new Ratio(numerator, denominator, exponent + power);
  }

  Ratio plus(Ratio other) {
    int unit = Math.min(exponent, other.exponent);
    BigInteger left = numerator.multiply(other.denominator).shiftLeft(exponent - unit);
    BigInteger right = other.numerator.multiply(denominator).shiftLeft(other.exponent - unit);
    return new Ratio(left.add(right), denominator.multiply(other.denominator), unit);
  }

  Ratio minus(Ratio other) {
    return plus(other.negate());
  }

  Ratio times(Ratio other) {
    return new Ratio(
        numerator.multiply(other.numerator),
        denominator.multiply(other.denominator),
        exponent + other.exponent);
  }

  Ratio over(Ratio other) {
    BigInteger top = other.signum() < 0 ? other.denominator.negate() : other.denominator;
    return times(new Ratio(top, other.numerator.abs(), -other.exponent));
  }

  int compare(Ratio other) {
    return minus(other).signum();
  }

  BigInteger toInteger(Rounding rounding) {
    return new BigDecimal(numerator.shiftLeft(Math.max(0, exponent)))
        .divide(
            new BigDecimal(denominator.shiftLeft(Math.max(0, -exponent))),
            0,
            ExactRounding.decimalMode(rounding))
        .toBigIntegerExact();
  }
}
