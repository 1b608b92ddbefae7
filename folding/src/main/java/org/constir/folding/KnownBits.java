package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Optional;
import org.constir.number.ApInt;

/**
 * The bits of a value that are certain. Each operation gives bits that are certain in its result,
 * whichever values the operands have; operands must have one width.
 *
 * @param zeros a mask of the bits that are certainly zero
 * @param ones a mask of the bits that are certainly one
 */
public record KnownBits(ApInt zeros, ApInt ones) {
  /** Checks that the masks have one width and no bit in common. */
  public KnownBits {
    checkArgument(zeros.and(ones).isZero(), "a bit cannot be both zero and one");
  }

  /** Returns the bits of a value of which nothing is known. */
  public static KnownBits unknown(int width) {
    return new KnownBits(ApInt.zero(width), ApInt.zero(width));
  }

  /** Returns the bits of a number, which are all certain. */
  public static KnownBits of(ApInt value) {
    return new KnownBits(value.not(), value);
  }

  /** Returns the number of bits in the value. */
  public int width() {
    return zeros.width();
  }

  /** Returns the value, if every bit is certain. */
  public Optional<ApInt> value() {
    return zeros.or(ones).isAllOnes() ? Optional.of(ones) : Optional.empty();
  }

  /** Returns how many low bits are certainly zero: the logarithm of the value's alignment. */
  public int trailingZeros() {
    return zeros.trailingOnes();
  }

  /** Returns the bits from the highest down, each as 0, 1 or ?. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(width());
    for (int bit = width() - 1; bit >= 0; bit--) {
      text.append(zeros.testBit(bit) ? '0' : ones.testBit(bit) ? '1' : '?');
    }
    return text.toString();
  }

  /** Returns what holds for a value that is either this one or the other. */
  public KnownBits inCommonWith(KnownBits other) {
    return new KnownBits(zeros.and(other.zeros), ones.and(other.ones));
  }

  /** Returns the bits of {@code ~this}. */
  public KnownBits not() {
    return new KnownBits(/* zeros= */ ones, /* ones= */ zeros);
  }

  /** Returns the bits of {@code this & other}. */
  public KnownBits and(KnownBits other) {
    return new KnownBits(zeros.or(other.zeros), ones.and(other.ones));
  }

  /** Returns the bits of {@code this | other}. */
  public KnownBits or(KnownBits other) {
    return not().and(other.not()).not();
  }

  /** Returns the bits of {@code this ^ other}. */
  public KnownBits xor(KnownBits other) {
    return and(other.not()).or(not().and(other));
  }

  /** Returns the bits of the sum, which wraps. */
  public KnownBits add(KnownBits other) {
    // The carry into a bit is certain where it is the same for the least and the greatest sum.
    ApInt leastCarries = ones.add(other.ones).xor(ones).xor(other.ones);
    ApInt greatestCarries = zeros.not().add(other.zeros.not()).xor(zeros).xor(other.zeros);
    ApInt certain =
        zeros.or(ones).and(other.zeros.or(other.ones)).and(leastCarries.or(greatestCarries.not()));
    ApInt sum = ones.add(other.ones);
    return new KnownBits(sum.not().and(certain), sum.and(certain));
  }

  /** Returns the bits of the difference, which wraps. */
  public KnownBits subtract(KnownBits other) {
    return not().add(other).not();
  }

  /** Returns the low bits of the product, as far as they are certain. */
  public KnownBits multiply(KnownBits other) {
    // The low bits of a product depend only on the low bits of its factors.
    int known = Math.min(zeros.or(ones).trailingOnes(), other.zeros.or(other.ones).trailingOnes());
    int exact = Math.max(known, Math.min(width(), trailingZeros() + other.trailingZeros()));
    ApInt mask = ApInt.lowBitsSet(width(), exact);
    ApInt product = ones.multiply(other.ones);
    return new KnownBits(product.not().and(mask), product.and(mask));
  }

  /** Returns the bits after {@link ApInt#shiftLeft}. */
  public KnownBits shiftLeft(int amount) {
    return new KnownBits(zeros.not().shiftLeft(amount).not(), ones.shiftLeft(amount));
  }

  /** Returns the bits after {@link ApInt#shiftRightLogical}. */
  public KnownBits shiftRightLogical(int amount) {
    return new KnownBits(
        zeros.not().shiftRightLogical(amount).not(), ones.shiftRightLogical(amount));
  }

  /** Returns the bits after {@link ApInt#shiftRightArithmetic}. */
  public KnownBits shiftRightArithmetic(int amount) {
    return new KnownBits(zeros.shiftRightArithmetic(amount), ones.shiftRightArithmetic(amount));
  }

  /** Returns the bits after {@link ApInt#zeroExtendOrTruncate}. */
  public KnownBits zeroExtendOrTruncate(int width) {
    return new KnownBits(
        zeros.not().zeroExtendOrTruncate(width).not(), ones.zeroExtendOrTruncate(width));
  }

  /** Returns the bits after {@link ApInt#signExtendOrTruncate}. */
  public KnownBits signExtendOrTruncate(int width) {
    return new KnownBits(zeros.signExtendOrTruncate(width), ones.signExtendOrTruncate(width));
  }
}
