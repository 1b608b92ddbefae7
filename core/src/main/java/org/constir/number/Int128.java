package org.constir.number;

/** Unsigned arithmetic on 128-bit numbers held as two longs, one half of a result at a time. */
final class Int128 {
  private static final long DIGIT_MASK = 0xFFFF_FFFFL;

  private Int128() {}

  /** Returns the carry out of {@code a + b}, 0 or 1. */
  static long carry(long a, long b) {
    return ((a & b) | ((a | b) & ~(a + b))) >>> 63;
  }

  /** Returns the borrow out of {@code a - b}, 0 or 1. */
  static long borrow(long a, long b) {
    return ((~a & b) | ((~a | b) & (a - b))) >>> 63;
  }

  static boolean isBelow(long aHigh, long aLow, long bHigh, long bLow) {
    return (aHigh == bHigh ? borrow(aLow, bLow) : borrow(aHigh, bHigh)) != 0;
  }

  /** Returns the high half of the number, negated if {@code sign} is -1 rather than 0. */
  static long withSignHigh(long high, long low, long sign) {
    return (high ^ sign) - sign - borrow(low ^ sign, sign);
  }

  /** Returns the low half of the number, negated if {@code sign} is -1 rather than 0. */
  static long withSignLow(long low, long sign) {
    return (low ^ sign) - sign;
  }

  /** Returns the high half of the number shifted left by 0 to 63 bits. */
  static long shiftLeftHigh(long high, long low, int amount) {
    return high << amount | low >>> 1 >>> (63 - amount);
  }

  /** Returns the low half of the number shifted right by 0 to 63 bits. */
  static long shiftRightLow(long high, long low, int amount) {
    return low >>> amount | high << 1 << (63 - amount);
  }

  /** Returns the high half of the number shifted right by any amount that is not negative. */
  static long shiftRightHigh(long high, int amount) {
    return amount < Long.SIZE ? high >>> amount : 0;
  }

  /** Returns the low half of the number shifted right by any amount that is not negative. */
  static long shiftFarRightLow(long high, long low, int amount) {
    return amount < Long.SIZE
        ? shiftRightLow(high, low, amount)
        : shiftRightHigh(high, amount - Long.SIZE);
  }

  /** Like {@link #shiftFarRightLow}, but sets the lowest bit if a set bit is shifted out. */
  static long shiftRightStickyLow(long high, long low, int amount) {
    long lost =
        amount < Long.SIZE
            ? low & ~(-1L << amount)
            : low | (amount < 2 * Long.SIZE ? high & ~(-1L << amount) : high);
    return shiftFarRightLow(high, low, amount) | sticky(lost);
  }

  /** Returns 1 if any bit is set, and otherwise 0. */
  static long sticky(long lostBits) {
    return (lostBits | -lostBits) >>> 63;
  }

  /** Returns the high half of the product of two unsigned longs. */
  static long multiplyHigh(long a, long b) {
    return Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
  }

  /** Returns the high half of a product that wraps at 128 bits. */
  static long multiplyHigh(long aHigh, long aLow, long bHigh, long bLow) {
    return multiplyHigh(aLow, bLow) + aHigh * bLow + aLow * bHigh;
  }

  static long quotientHigh(long aHigh, long bHigh, long bLow) {
    return bHigh == 0 ? Long.divideUnsigned(aHigh, bLow) : 0;
  }

  static long quotientLow(long aHigh, long aLow, long bHigh, long bLow) {
    if (bHigh == 0) {
      return divide(Long.remainderUnsigned(aHigh, bLow), aLow, bLow);
    }
    // Dividing by the divisor's leading bits gives the quotient, or one more.
    int shift = Long.numberOfLeadingZeros(bHigh);
    long estimate =
        shift < 32
            ? Long.divideUnsigned(aHigh, bHigh)
            : divide(aHigh >>> 1, shiftRightLow(aHigh, aLow, 1), shiftLeftHigh(bHigh, bLow, shift))
                >>> (63 - shift);
    long quotient = estimate == 0 ? 0 : estimate - 1;
    long productLow = quotient * bLow;
    long restHigh = aHigh - multiplyHigh(0, quotient, bHigh, bLow) - borrow(aLow, productLow);
    return isBelow(restHigh, aLow - productLow, bHigh, bLow) ? quotient : quotient + 1;
  }

  /** Divides by a long that is above {@code high}, so that the quotient is one long. */
  static long divide(long high, long low, long divisor) {
    int shift = Long.numberOfLeadingZeros(divisor);
    long normal = divisor << shift;
    long rest = shiftLeftHigh(high, low, shift);
    long digits = low << shift;
    long upper = quotientDigit(rest, digits >>> 32, normal);
    rest = (rest << 32 | digits >>> 32) - upper * normal;
    return upper << 32 | quotientDigit(rest, digits & DIGIT_MASK, normal);
  }

  /** One step of long division in base 2^32, by a divisor whose top bit is set. */
  private static long quotientDigit(long rest, long nextDigit, long divisor) {
    long divisorHigh = divisor >>> 32;
    long digit = Math.min(Long.divideUnsigned(rest, divisorHigh), DIGIT_MASK);
    long left = rest - digit * divisorHigh;
    while (left <= DIGIT_MASK
        && borrow(left << 32 | nextDigit, digit * (divisor & DIGIT_MASK)) != 0) {
      digit--;
      left += divisorHigh;
    }
    return digit;
  }
}
