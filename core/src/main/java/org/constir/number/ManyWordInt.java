package org.constir.number;

import java.util.Arrays;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;

/** An {@link ApInt} of more than 128 bits. Its loops stay out of the code that calls it. */
final class ManyWordInt extends ApInt {
  /** Above this width, BigInteger's algorithms for products and quotients repay converting. */
  private static final int SCHOOLBOOK_WIDTH = 4096;

  /** All the words, the lowest first. */
  private final long[] words;

  private ManyWordInt(int width, long[] words) {
    super(width, words[0]);
    this.words = words;
  }

  /** Takes ownership of the words, and wraps them to the width. */
  static ApInt wrap(int width, long[] words) {
    words[words.length - 1] &= -1L >>> -width;
    return new ManyWordInt(width, words);
  }

  private long[] wordsOf(ApInt operand) {
    checkSameWidth(operand);
    return ((ManyWordInt) operand).words;
  }

  @Override
  long upperWord(int index) {
    return words[index];
  }

  @Override
  long[] words() {
    return words;
  }

  @DontInline
  @Override
  long mixUpperWords(long state) {
    long sum = Hashes.mix(state, words[1]);
    // Each word is mixed by itself, so that the multiplications overlap.
    for (int i = 2; i < words.length; i++) {
      sum += Hashes.mix(i * 0xD6E8FEB86659FD93L, words[i]);
    }
    return sum;
  }

  @Override
  boolean hasUpperWordsOf(ApInt other) {
    return Arrays.equals(words, wordsOf(other));
  }

  @Override
  long signFill() {
    return words[words.length - 1] << -width >> 63;
  }

  @Override
  public boolean isZero() {
    return low == 0 && activeBits() == 0;
  }

  @DontInline
  @Override
  public ApInt add(ApInt other) {
    return wrap(width, Words.add(words, wordsOf(other), 0));
  }

  @DontInline
  @Override
  public ApInt subtract(ApInt other) {
    return wrap(width, Words.add(words, wordsOf(other), -1));
  }

  @DontInline
  @Override
  public ApInt multiply(ApInt other) {
    long[] factor = wordsOf(other);
    return width <= SCHOOLBOOK_WIDTH
        ? wrap(width, Words.multiply(words, factor))
        : of(width, toBigInteger().multiply(other.toBigInteger()));
  }

  @Override
  public ApInt negate() {
    return zero(width).subtract(this);
  }

  @DontInline
  @Override
  ApInt divide(ApInt divisor, boolean signed, boolean remainder) {
    if (divisor.isZero()) {
      throw new ArithmeticException("/ by zero");
    }
    ApInt a = signed ? abs() : this;
    ApInt b = signed ? divisor.abs() : divisor;
    ApInt magnitude =
        width <= SCHOOLBOOK_WIDTH
            ? wrap(width, Words.divide(wordsOf(a), wordsOf(b), remainder))
            : of(
                width,
                a.toUnsignedBigInteger()
                    .divideAndRemainder(b.toUnsignedBigInteger())[remainder ? 1 : 0]);
    boolean negative = signed && (isNegative() != (!remainder && divisor.isNegative()));
    return negative ? magnitude.negate() : magnitude;
  }

  @Override
  public ApInt and(ApInt other) {
    return bitwise(other, -1, 0);
  }

  @Override
  public ApInt or(ApInt other) {
    return bitwise(other, -1, -1);
  }

  @Override
  public ApInt xor(ApInt other) {
    return bitwise(other, 0, -1);
  }

  /** Returns the bits that are in both operands, or in just one, as the two masks say. */
  @DontInline
  private ApInt bitwise(ApInt other, long ifBoth, long ifOne) {
    long[] others = wordsOf(other);
    long[] result = new long[words.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = (words[i] & others[i] & ifBoth) | ((words[i] ^ others[i]) & ifOne);
    }
    return wrap(width, result);
  }

  @Override
  public ApInt not() {
    return xor(allOnes(width));
  }

  @DontInline
  @Override
  public int compareUnsigned(ApInt other) {
    long[] others = wordsOf(other);
    int i = words.length - 1;
    while (i > 0 && words[i] == others[i]) {
      i--;
    }
    return Integer.signum(Long.compareUnsigned(words[i], others[i]));
  }

  @DontInline
  @Override
  public int bitCount() {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count;
  }

  @DontInline
  @Override
  int bitsBelowFill(long fill) {
    int i = words.length - 1;
    long differing = words[i] ^ (fill & (-1L >>> -width));
    while (differing == 0 && i > 0) {
      differing = words[--i] ^ fill;
    }
    return (i + 1) * Long.SIZE - Long.numberOfLeadingZeros(differing);
  }

  @DontInline
  @Override
  public int trailingZeros() {
    int i = 0;
    while (i < words.length - 1 && words[i] == 0) {
      i++;
    }
    return Math.min(width, i * Long.SIZE + Long.numberOfTrailingZeros(words[i]));
  }
}
