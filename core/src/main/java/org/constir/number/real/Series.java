package org.constir.number.real;

import java.math.BigInteger;
import java.util.function.LongUnaryOperator;

/**
 * The power series behind every function. Each starts at 1, and its term k is the one before times
 * z × numerator(k) / denominator(k).
 */
@SuppressWarnings("ImmutableEnumChecker") // The operators have no state.
enum Series {
  /** (e^z - 1) / z. */
  EXPM1(k -> 1, k -> k + 1),
  /** sin(x) / x, where z = -x². */
  SINE(k -> 1, k -> 2 * k * (2 * k + 1)),
  /** cos(x), where z = -x². */
  COSINE(k -> 1, k -> (2 * k - 1) * 2 * k),
  /** atan(x) / x where z = -x², and atanh(x) / x where z = x². It needs |z| ≤ 1/2. */
  ARCTANGENT(k -> 2 * k - 1, k -> 2 * k + 1),
  /** erf(x) e^z √π / 2x, where z = x². Its terms are all positive, so nothing cancels. */
  ERROR(k -> 2, k -> 2 * k + 1);

  private final LongUnaryOperator numerator;
  private final LongUnaryOperator denominator;

  Series(LongUnaryOperator numerator, LongUnaryOperator denominator) {
    this.numerator = numerator;
    this.denominator = denominator;
  }

  /** Sums in fixed point. Errors are bounded in doubles, in units of the last place. */
  Ball at(Ball z) {
    int bits = z.precision();
    BigInteger fixed = z.midpoint().shiftLeft(z.exponent() + bits);
    double fixedError = z.radius().shiftLeft(z.exponent() + bits).doubleValue() + 2;
    double zBound = Math.abs(z.estimate()) + Math.scalb(fixedError, -bits);

    BigInteger term = BigInteger.ONE.shiftLeft(bits);
    BigInteger sum = term;
    double termBound = 1;
    double termError = 0;
    double sumError = 0;
    double ratio = 1;
    for (long k = 1; term.signum() != 0 || ratio > 0.5; k++) {
      long above = numerator.applyAsLong(k);
      long below = denominator.applyAsLong(k);
      term = term.multiply(fixed);
      term = above == 1 ? term : term.multiply(BigInteger.valueOf(above));
      term = term.shiftRight(bits).divide(BigInteger.valueOf(below));
      sum = sum.add(term);
      ratio = zBound * above / below;
      termError = termError * ratio + termBound * fixedError * above / below + 2;
      termBound *= ratio;
      sumError += termError;
    }
    // The later terms at least halve, so they add up to less than the last, which is all error.
    // The power of two above twice the bound leaves room for the rounding of these doubles.
    int errorBits = Math.getExponent(sumError + termError) + 2;
    return new Ball(sum, BigInteger.ONE.shiftLeft(errorBits), -bits, bits);
  }
}
