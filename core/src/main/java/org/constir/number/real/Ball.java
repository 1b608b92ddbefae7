package org.constir.number.real;

import static com.google.common.base.Preconditions.checkState;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * A real number known to lie in (midpoint ± radius) × 2^exponent. The result of an operation
 * encloses the true result for all numbers in its operands, so a formula needs no error analysis: a
 * poor one gives a wide ball, never a wrong one.
 *
 * @param precision how many bits an operation on this ball keeps
 */
public record Ball(BigInteger midpoint, BigInteger radius, int exponent, int precision) {
  /** Returns value × 2^exponent, with all of its bits. */
  public static Ball exact(BigInteger value, int exponent, int precision) {
    return new Ball(value, ZERO, exponent, precision);
  }

  /** Returns an integer with this ball's precision. */
  Ball constant(long value) {
    return exact(BigInteger.valueOf(value), 0, precision);
  }

  /** Returns this number, cut to another precision. */
  Ball withPrecision(int bits) {
    return trimmed(midpoint, radius, exponent, bits);
  }

  private static Ball trimmed(BigInteger midpoint, BigInteger radius, int exponent, int precision) {
    int excess = Math.max(midpoint.bitLength(), radius.bitLength()) - precision;
    // Each shift rounds down by less than one unit.
    return excess <= 0
        ? new Ball(midpoint, radius, exponent, precision)
        : new Ball(
            midpoint.shiftRight(excess),
            radius.shiftRight(excess).add(TWO),
            exponent + excess,
            precision);
  }

  /** Returns whether the midpoint is below zero. */
  public boolean isNegative() {
    return midpoint.signum() < 0;
  }

  /** Returns a power of two that no number in the ball exceeds in magnitude. */
  public int ceilingExponent() {
    return exponent + midpoint.abs().add(radius).bitLength();
  }

  /** Returns about how many leading bits of the midpoint are certain. */
  int accuracy() {
    return midpoint.bitLength() - radius.bitLength();
  }

  /** Returns about the midpoint, for choosing between formulas that are all correct. */
  public double estimate() {
    int excess = Math.max(0, midpoint.bitLength() - (Long.SIZE - 1));
    return Math.scalb((double) midpoint.shiftRight(excess).longValue(), exponent + excess);
  }

  /** Returns the integer nearest to the midpoint. */
  BigInteger nearestInteger() {
    return midpoint.shiftLeft(exponent + 1).add(ONE).shiftRight(1);
  }

  Ball negated() {
    return new Ball(midpoint.negate(), radius, exponent, precision);
  }

  Ball abs() {
    return isNegative() ? negated() : this;
  }

  /** Returns this number, negated if {@code negate} is set. */
  public Ball negatedIf(boolean negate) {
    return negate ? negated() : this;
  }

  Ball scaledBy(int power) {
    return new Ball(midpoint, radius, exponent + power, precision);
  }

  /** Adds before it cuts, so exact operands may cancel at no loss. */
  Ball plus(Ball other) {
    int unit = Math.min(exponent, other.exponent);
    int shift = exponent - unit;
    int otherShift = other.exponent - unit;
    return trimmed(
        midpoint.shiftLeft(shift).add(other.midpoint.shiftLeft(otherShift)),
        radius.shiftLeft(shift).add(other.radius.shiftLeft(otherShift)),
        unit,
        precision);
  }

  Ball plus(long integer) {
    return plus(constant(integer));
  }

  Ball minus(Ball other) {
    return plus(other.negated());
  }

  /** Returns the product. */
  public Ball times(Ball other) {
    BigInteger error =
        midpoint
            .abs()
            .multiply(other.radius)
            .add(other.midpoint.abs().add(other.radius).multiply(radius));
    return trimmed(midpoint.multiply(other.midpoint), error, exponent + other.exponent, precision);
  }

  Ball times(long integer) {
    return times(constant(integer));
  }

  Ball squared() {
    return times(this);
  }

  /** Divides by a ball that does not hold zero. */
  Ball dividedBy(Ball divisor) {
    BigInteger least = divisor.midpoint.abs().subtract(divisor.radius);
    checkState(least.signum() > 0, "the divisor may be zero");
    if (isExactZero()) {
      return this;
    }
    int shift = Math.max(0, precision + divisor.midpoint.bitLength() - midpoint.bitLength());
    BigInteger quotient = midpoint.shiftLeft(shift).divide(divisor.midpoint);
    BigInteger spread =
        radius.shiftLeft(shift).add(quotient.abs().add(ONE).multiply(divisor.radius));
    return trimmed(
        quotient, spread.divide(least).add(TWO), exponent - divisor.exponent - shift, precision);
  }

  /** Returns the root of zero or of a positive ball. */
  Ball sqrt() {
    if (isExactZero()) {
      return this;
    }
    int shift = 2 * Math.max(0, precision - midpoint.bitLength() / 2) + (exponent & 1);
    BigInteger root = BigIntegerMath.sqrt(midpoint.shiftLeft(shift), RoundingMode.FLOOR);
    // The roots of a and b differ by at most |a - b| over either root.
    BigInteger error = radius.shiftLeft(shift).divide(root).add(TWO);
    return trimmed(root, error, (exponent - shift) / 2, precision);
  }

  private boolean isExactZero() {
    return midpoint.signum() == 0 && radius.signum() == 0;
  }
}
