package org.constir.number;

import org.jspecify.annotations.Nullable;

/**
 * The fast path of fp128: the four operations on longs, rounded to nearest-even. It takes normal
 * operands with a normal result, and returns null to leave the rest to {@link SoftFloat}.
 */
final class QuadArithmetic {
  private static final int BIAS = 0x3FFF;
  private static final int MAX_FIELD = 0x7FFE;
  private static final int HIGH_FRACTION_BITS = 48;
  private static final long INTEGER_BIT = 1L << HIGH_FRACTION_BITS;

  /** The bits that two longs hold beyond the precision. */
  private static final int SPARE_BITS = 15;

  /** The quotient bits of one division step: few enough for a double to estimate closely. */
  private static final int STEP_BITS = 42;

  private QuadArithmetic() {}

  static @Nullable ApFloat add(long aHigh, long aLow, long bHigh, long bLow) {
    if (!isNormal(aHigh) || !isNormal(bHigh)) {
      return null;
    }
    // Exchange by mask, so that the larger magnitude comes first: a branch here is a coin toss.
    long swap =
        ((aHigh & Long.MAX_VALUE) - (bHigh & Long.MAX_VALUE) - Int128.borrow(aLow, bLow)) >> 63;
    long highs = (aHigh ^ bHigh) & swap;
    long lows = (aLow ^ bLow) & swap;
    return addOrdered(aHigh ^ highs, aLow ^ lows, bHigh ^ highs, bLow ^ lows);
  }

  private static @Nullable ApFloat addOrdered(long aHigh, long aLow, long bHigh, long bLow) {
    int room = SPARE_BITS - 1; // The top bit stays free for a carry.
    long high = Int128.shiftLeftHigh(significandHigh(bHigh), bLow, room);
    long low = bLow << room;
    int distance = Math.min(field(aHigh) - field(bHigh), 127);
    if (distance >= Long.SIZE) {
      low = high | sticky(low);
      high = 0;
      distance -= Long.SIZE;
    }
    low = Int128.shiftRightLow(high, low, distance) | sticky(low << 1 << (63 - distance));
    long sign = (aHigh ^ bHigh) >> 63;
    high = Int128.withSignHigh(high >>> distance, low, sign);
    low = Int128.withSignLow(low, sign);
    high +=
        Int128.shiftLeftHigh(significandHigh(aHigh), aLow, room) + Int128.carry(aLow << room, low);
    return high == 0 ? null : round(aHigh, field(aHigh) + 1, high, (aLow << room) + low);
  }

  static @Nullable ApFloat multiply(long aHigh, long aLow, long bHigh, long bLow) {
    if (!isNormal(aHigh) || !isNormal(bHigh)) {
      return null;
    }
    long a1 = Int128.shiftLeftHigh(significandHigh(aHigh), aLow, SPARE_BITS);
    long a0 = aLow << SPARE_BITS;
    long b1 = Int128.shiftLeftHigh(significandHigh(bHigh), bLow, SPARE_BITS);
    long b0 = bLow << SPARE_BITS;
    // Each partial sum, a product of longs plus up to two longs, fits 128 bits.
    long bottom = Int128.multiplyHigh(a0, b0);
    long middle = a1 * b0 + bottom;
    long first = Int128.multiplyHigh(a1, b0) + Int128.carry(a1 * b0, bottom);
    long second = Int128.multiplyHigh(a0, b1) + Int128.carry(a0 * b1, middle);
    long low = a1 * b1 + first;
    long high =
        Int128.multiplyHigh(a1, b1) + Int128.carry(a1 * b1, first) + Int128.carry(low, second);
    long lost = sticky(a0 * b0 | (a0 * b1 + middle));
    return round(
        aHigh ^ bHigh, field(aHigh) + field(bHigh) - BIAS + 1, high, (low + second) | lost);
  }

  static @Nullable ApFloat divide(long aHigh, long aLow, long bHigh, long bLow) {
    if (!isNormal(aHigh) || !isNormal(bHigh)) {
      return null;
    }
    long divisorHigh = significandHigh(bHigh);
    double reciprocal = (1L << STEP_BITS) / approximate(divisorHigh, bLow);
    long restHigh = significandHigh(aHigh);
    long restLow = aLow;
    long high = 0;
    long low = 0;
    // Long division with signed digits. A digit is within 0.51 of the truth, so the exact rest
    // stays below the divisor in magnitude, and arithmetic that wraps at 128 bits finds it.
    for (int step = 0; step < 3; step++) {
      long digit = (long) Math.rint(approximate(restHigh, restLow) * reciprocal);
      restHigh =
          Int128.shiftLeftHigh(restHigh, restLow, STEP_BITS)
              - Int128.multiplyHigh(digit >> 63, digit, divisorHigh, bLow)
              - Int128.borrow(restLow << STEP_BITS, digit * bLow);
      restLow = (restLow << STEP_BITS) - digit * bLow;
      high =
          Int128.shiftLeftHigh(high, low, STEP_BITS)
              + (digit >> 63)
              + Int128.carry(low << STEP_BITS, digit);
      low = (low << STEP_BITS) + digit;
    }
    long excess = restHigh >>> 63;
    return round(
        aHigh ^ bHigh,
        field(aHigh) - field(bHigh) + BIAS + 1,
        high - Int128.borrow(low, excess),
        (low - excess) | sticky(restHigh | restLow));
  }

  /** Returns a signed number of at most 114 bits, divided by 2^52. */
  private static double approximate(long high, long low) {
    return (double) Int128.shiftRightLow(high, low, 52);
  }

  /** Rounds a significand, where {@code topField} is the exponent field that bit 127 stands for. */
  private static @Nullable ApFloat round(long signWord, int topField, long high, long low) {
    int shift = Long.numberOfLeadingZeros(high);
    int field = topField - shift;
    if (field < 1 || field > MAX_FIELD) {
      return null;
    }
    long top = Int128.shiftLeftHigh(high, low, shift);
    long kept = Int128.shiftRightLow(top, low << shift, SPARE_BITS);
    long spareMask = (1L << SPARE_BITS) - 1;
    long increment = ((low << shift & spareMask) + spareMask / 2 + (kept & 1)) >>> SPARE_BITS;
    // The integer bit adds the missing one to the field, and a carry may take it up to infinity.
    long head = (signWord & Long.MIN_VALUE) | (field - 1L) << HIGH_FRACTION_BITS;
    return new ApFloat(
        FloatFormat.FP128,
        head + (top >>> SPARE_BITS) + Int128.carry(kept, increment),
        kept + increment);
  }

  private static long sticky(long lostBits) {
    return (lostBits | -lostBits) >>> 63;
  }

  private static boolean isNormal(long high) {
    return field(high) >= 1 && field(high) <= MAX_FIELD;
  }

  private static int field(long high) {
    return (int) ((high & Long.MAX_VALUE) >>> HIGH_FRACTION_BITS);
  }

  private static long significandHigh(long high) {
    return (high & (INTEGER_BIT - 1)) | INTEGER_BIT;
  }
}
