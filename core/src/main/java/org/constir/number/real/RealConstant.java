package org.constir.number.real;

import java.math.BigInteger;
import java.util.function.IntFunction;

/** A constant, computed on demand and kept at the greatest precision asked for so far. */
final class RealConstant {
  /** Machin's formula. */
  static final RealConstant PI =
      new RealConstant(
          bits ->
              atanOfInverse(5, -1, bits)
                  .scaledBy(4)
                  .minus(atanOfInverse(239, -1, bits).scaledBy(2)));

  static final RealConstant LN_2 = new RealConstant(bits -> atanOfInverse(3, 1, bits).scaledBy(1));

  /** 10 is 2³ × 5/4. */
  static final RealConstant LN_10 =
      new RealConstant(bits -> LN_2.to(bits).times(3).plus(atanOfInverse(9, 1, bits).scaledBy(1)));

  static final RealConstant SQRT_PI = new RealConstant(bits -> PI.to(bits).sqrt());

  /** More than any formula here loses. */
  private static final int GUARD_BITS = 32;

  private final IntFunction<Ball> formula;

  /** Threads may race to replace it, and any of their values will do. */
  private volatile Ball known = Ball.exact(BigInteger.ZERO, 0, 0);

  private RealConstant(IntFunction<Ball> formula) {
    this.formula = formula;
  }

  Ball to(int precision) {
    Ball value = known;
    if (value.precision() < precision + GUARD_BITS) {
      // Some room to spare, or a rising run of requests would compute it anew each time.
      value = formula.apply(precision + precision / 4 + GUARD_BITS);
      known = value;
    }
    return value.withPrecision(precision);
  }

  /**
   * Returns atan(1/n) if the sign is -1, and atanh(1/n) if it is 1. Unlike {@link Series} it only
   * divides by words, which matters at the 16,000 bits that the largest angles need.
   */
  private static Ball atanOfInverse(int n, int sign, int bits) {
    BigInteger step = BigInteger.valueOf((long) sign * n * n);
    BigInteger power = BigInteger.ONE.shiftLeft(bits).divide(BigInteger.valueOf(n));
    BigInteger sum = BigInteger.ZERO;
    long divisor = 1;
    for (; power.signum() != 0; divisor += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(divisor)));
      power = power.divide(step);
    }
    // Each term is less than a unit off, and all the rest come to less than two.
    return new Ball(sum, BigInteger.valueOf(divisor + 2), -bits, bits);
  }
}
