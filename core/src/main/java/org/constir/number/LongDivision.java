package org.constir.number;

/**
 * Divides one significand, shifted left by any number of bits, by another. Both count as integers
 * of 113 bits. The rest is exact, and the quotient wraps at 128 bits.
 */
final class LongDivision {
  /** The quotient bits of one step: few enough for a double to estimate closely. */
  private static final int STEP_BITS = 42;

  final long quotientHigh;
  final long quotientLow;
  final long restHigh;
  final long restLow;

  LongDivision(Finite dividend, Finite divisor, int shift) {
    long byHigh = divisor.high() >>> Finite.SPARE_BITS;
    long byLow = Int128.shiftRightLow(divisor.high(), divisor.low(), Finite.SPARE_BITS);
    long leftHigh = dividend.high() >>> Finite.SPARE_BITS;
    long leftLow = Int128.shiftRightLow(dividend.high(), dividend.low(), Finite.SPARE_BITS);
    double reciprocal = 1 / approximate(byHigh, byLow);
    long high = 0;
    long low = 0;
    // The digits are signed. Each is within 0.51 of the truth, so the exact rest stays below the
    // divisor in magnitude, and arithmetic that wraps at 128 bits finds it.
    int remaining = shift;
    do {
      int bits = Math.min(remaining, STEP_BITS);
      long digit = (long) Math.rint(approximate(leftHigh, leftLow) * (reciprocal * (1L << bits)));
      leftHigh =
          Int128.shiftLeftHigh(leftHigh, leftLow, bits)
              - Int128.multiplyHigh(digit >> 63, digit, byHigh, byLow)
              - Int128.borrow(leftLow << bits, digit * byLow);
      leftLow = (leftLow << bits) - digit * byLow;
      high =
          Int128.shiftLeftHigh(high, low, bits) + (digit >> 63) + Int128.carry(low << bits, digit);
      low = (low << bits) + digit;
      remaining -= bits;
    } while (remaining > 0);
    long overshot = leftHigh >> 63;
    quotientHigh = high - Int128.borrow(low, -overshot);
    quotientLow = low + overshot;
    restHigh = leftHigh + (byHigh & overshot) + Int128.carry(leftLow, byLow & overshot);
    restLow = leftLow + (byLow & overshot);
  }

  /** Returns a signed number of at most 114 bits, divided by 2^52. */
  private static double approximate(long high, long low) {
    return (double) Int128.shiftRightLow(high, low, 52);
  }
}
