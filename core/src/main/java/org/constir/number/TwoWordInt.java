package org.constir.number;

import org.constir.internal.DontInline;
import org.constir.internal.Hashes;

/** An {@link ApInt} of 65 to 128 bits. */
final class TwoWordInt extends ApInt {
  static final int MAX_WIDTH = 2 * Long.SIZE;

  private final long high;

  /** Wraps two words to the width. */
  TwoWordInt(int width, long high, long low) {
    super(width, low);
    this.high = high & (-1L >>> -width);
  }

  private long highOf(ApInt operand) {
    checkSameWidth(operand);
    return ((TwoWordInt) operand).high;
  }

  @Override
  long upperWord(int index) {
    return high;
  }

  @Override
  long[] words() {
    return new long[] {low, high};
  }

  @Override
  long mixUpperWords(long state) {
    return Hashes.mix(state, high);
  }

  @Override
  boolean hasUpperWordsOf(ApInt other) {
    return high == highOf(other);
  }

  @Override
  long signFill() {
    return high << -width >> 63;
  }

  @Override
  public boolean isZero() {
    return (low | high) == 0;
  }

  @Override
  public ApInt add(ApInt other) {
    return new TwoWordInt(
        width, high + highOf(other) + Int128.carry(low, other.low), low + other.low);
  }

  @Override
  public ApInt subtract(ApInt other) {
    return new TwoWordInt(
        width, high - highOf(other) - Int128.borrow(low, other.low), low - other.low);
  }

  @Override
  public ApInt multiply(ApInt other) {
    return new TwoWordInt(
        width, Int128.multiplyHigh(high, low, highOf(other), other.low), low * other.low);
  }

  @Override
  public ApInt negate() {
    return new TwoWordInt(width, Int128.withSignHigh(high, low, -1), -low);
  }

  @DontInline
  @Override
  ApInt divide(ApInt divisor, boolean signed, boolean remainder) {
    long aSign = signed ? signFill() : 0;
    long aHigh = Int128.withSignHigh(extended(high, aSign), low, aSign);
    long aLow = Int128.withSignLow(low, aSign);
    long bSign = signed ? divisor.signFill() : 0;
    long bHigh = Int128.withSignHigh(extended(highOf(divisor), bSign), divisor.low, bSign);
    long bLow = Int128.withSignLow(divisor.low, bSign);
    long resultHigh = Int128.quotientHigh(aHigh, bHigh, bLow);
    long resultLow = Int128.quotientLow(aHigh, aLow, bHigh, bLow);
    if (remainder) {
      long productLow = resultLow * bLow;
      long productHigh = Int128.multiplyHigh(resultHigh, resultLow, bHigh, bLow);
      resultHigh = aHigh - productHigh - Int128.borrow(aLow, productLow);
      resultLow = aLow - productLow;
    }
    long sign = remainder ? aSign : aSign ^ bSign;
    return new TwoWordInt(
        width,
        Int128.withSignHigh(resultHigh, resultLow, sign),
        Int128.withSignLow(resultLow, sign));
  }

  /** Returns a high word with a fill, 0 or -1, above the width. */
  private long extended(long word, long fill) {
    return word | (fill & ~(-1L >>> -width));
  }

  @Override
  public ApInt and(ApInt other) {
    return new TwoWordInt(width, high & highOf(other), low & other.low);
  }

  @Override
  public ApInt or(ApInt other) {
    return new TwoWordInt(width, high | highOf(other), low | other.low);
  }

  @Override
  public ApInt xor(ApInt other) {
    return new TwoWordInt(width, high ^ highOf(other), low ^ other.low);
  }

  @Override
  public ApInt not() {
    return new TwoWordInt(width, ~high, ~low);
  }

  @Override
  public int compareUnsigned(ApInt other) {
    long otherHigh = highOf(other);
    boolean byLow = high == otherHigh;
    return Integer.signum(Long.compareUnsigned(byLow ? low : high, byLow ? other.low : otherHigh));
  }

  @Override
  public int bitCount() {
    return Long.bitCount(low) + Long.bitCount(high);
  }

  @Override
  int bitsBelowFill(long fill) {
    long differing = extended(high, fill) ^ fill;
    return differing != 0
        ? MAX_WIDTH - Long.numberOfLeadingZeros(differing)
        : Long.SIZE - Long.numberOfLeadingZeros(low ^ fill);
  }

  @Override
  public int trailingZeros() {
    return low != 0
        ? Long.numberOfTrailingZeros(low)
        : Math.min(width, Long.SIZE + Long.numberOfTrailingZeros(high));
  }
}
