package org.constir.number;

/**
 * A finite number of any format, unpacked for arithmetic: a sign, a significand of 128 bits whose
 * top bit is set unless the number is zero, and the exponent of that bit.
 *
 * <p>No format has more than 113 significant bits. A result that needs more than 128 is cut off,
 * with a low bit that is set if anything was lost, so that it rounds in every mode as the true
 * value would. The operands of an operation are exact, with at most 113 bits.
 */
record Finite(boolean negative, int exponent, long high, long low) {
  static final int BITS = 128;

  /** The bits of a significand that no format uses. */
  static final int SPARE_BITS = 15;

  /** Returns ±{@code high:low} × 2^unit. */
  static Finite of(boolean negative, long high, long low, int unit) {
    long top = high != 0 ? high : low;
    long rest = high != 0 ? low : 0;
    int shift = Long.numberOfLeadingZeros(top);
    int exponent = unit + (high != 0 ? BITS : Long.SIZE) - 1 - shift;
    return new Finite(negative, exponent, Int128.shiftLeftHigh(top, rest, shift), rest << shift);
  }

  /** Returns ±magnitude × 2^unit, for an unsigned magnitude of any width. */
  static Finite of(boolean negative, ApInt magnitude, int unit) {
    int excess = magnitude.width() <= BITS ? 0 : magnitude.activeBits() - BITS;
    if (excess <= 0) {
      return of(negative, magnitude.word(1), magnitude.word(0), unit);
    }
    ApInt top = magnitude.extractBits(excess, BITS);
    long lost = magnitude.trailingZeros() < excess ? 1 : 0;
    return of(negative, top.word(1), top.word(0) | lost, unit + excess);
  }

  boolean isZero() {
    return high == 0;
  }

  Finite negatedIf(boolean negates) {
    return new Finite(negative ^ negates, exponent, high, low);
  }

  Finite scaledBy(int power) {
    return new Finite(negative, exponent + power, high, low);
  }

  /** Returns -1 if this magnitude is below the other, and otherwise 0. */
  private long belowMask(Finite other) {
    long borrow =
        Int128.borrow(high, other.high) | (high == other.high ? Int128.borrow(low, other.low) : 0);
    return (rank() - (long) other.rank() - borrow) >> 63;
  }

  /** Compares magnitudes. */
  boolean isBelow(Finite other) {
    return belowMask(other) != 0;
  }

  /** Returns the exponent, or for a zero one far below that of any other number. */
  private int rank() {
    return isZero() ? -(1 << 29) : exponent;
  }

  /** Opposite values cancel to a zero whose sign depends on the rounding mode. */
  Finite plus(Finite other, Rounding rounding) {
    // The larger magnitude goes first, by a mask: a branch here would be a coin toss.
    long swap = belowMask(other);
    long highs = (high ^ other.high) & swap;
    long lows = (low ^ other.low) & swap;
    long sign = negative == other.negative ? 0 : -1;
    // Both move down one bit, to leave room for a carry.
    int distance = Math.abs(rank() - other.rank()) + 1;
    long addendLow = Int128.shiftRightStickyLow(other.high ^ highs, other.low ^ lows, distance);
    long addendHigh =
        Int128.withSignHigh(Int128.shiftRightHigh(other.high ^ highs, distance), addendLow, sign);
    addendLow = Int128.withSignLow(addendLow, sign);
    long largerLow = Int128.shiftRightLow(high ^ highs, low ^ lows, 1);
    long sumHigh = ((high ^ highs) >>> 1) + addendHigh + Int128.carry(largerLow, addendLow);
    long sumLow = largerLow + addendLow;
    boolean cancels = (sumHigh | sumLow) == 0 && sign != 0;
    // With one result to return, the JIT need not allocate it.
    return of(
        cancels ? rounding == Rounding.TOWARD_NEGATIVE : negative ^ ((sign & swap) != 0),
        sumHigh,
        sumLow,
        Math.max(rank(), other.rank()) - (BITS - 2));
  }

  Finite times(Finite other) {
    long a1 = high;
    long a0 = low;
    long b1 = other.high;
    long b0 = other.low;
    // Each partial sum, a product of longs plus up to two longs, fits 128 bits.
    long bottom = Int128.multiplyHigh(a0, b0);
    long middle = a1 * b0 + bottom;
    long first = Int128.multiplyHigh(a1, b0) + Int128.carry(a1 * b0, bottom);
    long second = Int128.multiplyHigh(a0, b1) + Int128.carry(a0 * b1, middle);
    long lower = a1 * b1 + first;
    long upper =
        Int128.multiplyHigh(a1, b1) + Int128.carry(a1 * b1, first) + Int128.carry(lower, second);
    long lost = Int128.sticky(a0 * b0 | (a0 * b1 + middle));
    return of(
        negative != other.negative,
        upper,
        (lower + second) | lost,
        exponent + other.exponent - (BITS - 2));
  }

  /** Returns a quotient that is fit for rounding to {@code precision} bits. */
  Finite dividedBy(Finite divisor, int precision) {
    int bits = precision + 2;
    LongDivision division = new LongDivision(this, divisor, bits);
    return of(
        negative != divisor.negative,
        division.quotientHigh,
        division.quotientLow | Int128.sticky(division.restHigh | division.restLow),
        exponent - divisor.exponent - bits);
  }

  /**
   * Returns what is left after subtracting a whole multiple of the divisor: the quotient rounded
   * toward zero, or else to nearest-even. It is exact, and a zero keeps this value's sign.
   */
  Finite remainder(Finite divisor, boolean nearest) {
    Finite rest = this;
    boolean odd = false;
    if (!isZero() && exponent >= divisor.exponent) {
      LongDivision division = new LongDivision(this, divisor, exponent - divisor.exponent);
      int unit = divisor.exponent - (BITS - 1 - SPARE_BITS);
      rest = of(negative, division.restHigh, division.restLow, unit);
      odd = (division.quotientLow & 1) != 0;
    }
    if (!nearest || rest.isZero()) {
      return rest;
    }
    Finite twice = rest.scaledBy(1);
    return divisor.isBelow(twice) || (odd && !twice.isBelow(divisor))
        ? rest.plus(divisor.negatedIf(negative == divisor.negative), Rounding.TOWARD_ZERO)
        : rest;
  }

  boolean isInteger() {
    int zeros = low != 0 ? Long.numberOfTrailingZeros(low) : 64 + Long.numberOfTrailingZeros(high);
    return isZero() || exponent + zeros >= BITS - 1;
  }

  Finite roundedToInteger(Rounding rounding) {
    if (isInteger()) {
      return this;
    }
    int dropped = BITS - 1 - exponent;
    long keptLow = Int128.shiftFarRightLow(high, low, dropped);
    long increment = rounding.increment(negative, tail(dropped));
    long keptHigh = Int128.shiftRightHigh(high, dropped) + Int128.carry(keptLow, increment);
    return of(negative, keptHigh, keptLow + increment, 0);
  }

  /**
   * Returns three bits for cutting at least two off the significand: the last one kept, the first
   * one dropped, and whether any later one is set.
   */
  int tail(int dropped) {
    return (int) Int128.shiftRightStickyLow(high, low, dropped - 2) & 7;
  }

  /** Returns the magnitude of an integer that fits the width. */
  ApInt toMagnitude(int width) {
    int dropped = isZero() ? 0 : BITS - 1 - exponent;
    return width <= BITS
        ? ApInt.ofTwoWords(
            width,
            Int128.shiftRightHigh(high, dropped),
            Int128.shiftFarRightLow(high, low, dropped))
        : ApInt.ofTwoWords(BITS, high, low).window(dropped, width, 0);
  }
}
