package org.constir.number;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * An integer of a fixed width, from 1 to {@link #MAX_WIDTH} bits. It has no sign of its own: an
 * operation that needs one says in its name how it reads the bits. Arithmetic wraps.
 *
 * <p>The operands of an operation must have one width, or it throws {@link
 * IllegalArgumentException}. Values are immutable and safe to share between threads. Up to 128
 * bits, arithmetic takes constant time; above that, it costs about what {@link BigInteger} does.
 */
public sealed class ApInt permits TwoWordInt, ManyWordInt {
  /** The greatest width, which is that of LLVM's widest integer type. */
  public static final int MAX_WIDTH = 1 << 23;

  // This class computes on one word, in 24 bytes. Its subclasses override what differs above that.
  // Bits above the width are zero.
  final int width;
  final long low;

  ApInt(int width, long low) {
    this.width = width;
    this.low = low;
  }

  /** Wraps a word to a valid width of at most 64 bits. */
  private static ApInt ofWord(int width, long bits) {
    return new ApInt(width, bits & (-1L >>> -width));
  }

  /** Wraps two words to a valid width of at most 128 bits. */
  static ApInt ofTwoWords(int width, long high, long low) {
    return width <= Long.SIZE ? ofWord(width, low) : new TwoWordInt(width, high, low);
  }

  private static ApInt generate(int width, IntToLongFunction word) {
    checkWidth(width);
    if (width <= TwoWordInt.MAX_WIDTH) {
      return ofTwoWords(width, width > Long.SIZE ? word.applyAsLong(1) : 0, word.applyAsLong(0));
    }
    long[] words = new long[wordCount(width)];
    Arrays.setAll(words, word);
    return ManyWordInt.wrap(width, words);
  }

  private static ApInt ofExtended(int width, long value, long extension) {
    return width > 0 && width <= Long.SIZE ? ofWord(width, value) : wide(width, value, extension);
  }

  @DontInline
  private static ApInt wide(int width, long value, long extension) {
    checkWidth(width);
    if (width <= TwoWordInt.MAX_WIDTH) {
      return new TwoWordInt(width, extension, value);
    }
    long[] words = new long[wordCount(width)];
    Arrays.fill(words, extension);
    words[0] = value;
    return ManyWordInt.wrap(width, words);
  }

  /** Returns {@code value}, sign-extended or wrapped to {@code width} bits. */
  public static ApInt of(int width, long value) {
    return ofExtended(width, value, value >> 63);
  }

  /** Returns the low {@code width} bits of {@code value} in two's complement. */
  public static ApInt of(int width, BigInteger value) {
    if (value.bitLength() < Long.SIZE) {
      return of(width, value.longValue());
    }
    byte[] bytes = value.toByteArray();
    return generate(
        width, i -> readWord(bytes, 0, bytes.length, ByteOrder.BIG_ENDIAN, i, bytes[0] >> 7));
  }

  /** Returns {@code value}, zero-extended or wrapped to {@code width} bits. */
  public static ApInt ofUnsigned(int width, long value) {
    return ofExtended(width, value, 0);
  }

  /** Returns the unsigned number with these {@linkplain #word words}, wrapped to any width. */
  public static ApInt ofWords(int width, long... lowestFirst) {
    checkWidth(width);
    long[] words = Arrays.copyOf(lowestFirst, Math.max(2, wordCount(width)));
    return width <= TwoWordInt.MAX_WIDTH
        ? ofTwoWords(width, words[1], words[0])
        : ManyWordInt.wrap(width, words);
  }

  /** Returns 0. */
  public static ApInt zero(int width) {
    return of(width, 0);
  }

  /** Returns 1. */
  public static ApInt one(int width) {
    return of(width, 1);
  }

  /** Returns the value with every bit set: -1, or the greatest unsigned value. */
  public static ApInt allOnes(int width) {
    return of(width, -1);
  }

  /** Returns the least signed value. */
  public static ApInt signedMin(int width) {
    return oneBitSet(width, width - 1);
  }

  /** Returns the greatest signed value. */
  public static ApInt signedMax(int width) {
    return lowBitsSet(width, width - 1);
  }

  /** Returns the value whose lowest {@code count} bits are set, from none to all. */
  public static ApInt lowBitsSet(int width, int count) {
    checkWidth(width);
    checkBits(0, count, width);
    return width <= Long.SIZE
        ? new ApInt(width, count == 0 ? 0 : -1L >>> -count)
        : allOnes(width).shiftRightLogical(width - count);
  }

  /** Returns the value in which only the bit at {@code position} is set. */
  public static ApInt oneBitSet(int width, int position) {
    checkWidth(width);
    checkBits(position, 1, width);
    return width <= Long.SIZE ? new ApInt(width, 1L << position) : one(width).shiftLeft(position);
  }

  /**
   * Reads an optional sign and ASCII digits in a radix from 2 to 36. The value wraps.
   *
   * @throws NumberFormatException if the text is anything else
   */
  public static ApInt parse(int width, CharSequence text, int radix) {
    checkWidth(width);
    checkRadix(radix);
    int end = text.length();
    boolean negative = end > 0 && text.charAt(0) == '-';
    int start = negative || (end > 0 && text.charAt(0) == '+') ? 1 : 0;
    long wrapped = 0;
    int i = start;
    for (; i < end && Digits.isDigit(text.charAt(i), radix); i++) {
      wrapped = wrapped * radix + Character.digit(text.charAt(i), radix);
    }
    if (i == start || i < end) {
      throw Digits.malformed("an integer in radix " + radix, text);
    }
    // In an even radix, a digit more than `width` places from the end is a multiple of 2^width.
    int first = radix % 2 == 0 ? Math.max(start, end - width) : start;
    ApInt magnitude =
        width <= Long.SIZE ? of(width, wrapped) : of(width, Digits.value(text, first, end, radix));
    return negative ? magnitude.negate() : magnitude;
  }

  /** Reads {@code (width + 7) / 8} bytes from {@code offset}, ignoring bits above the width. */
  @DontInline
  public static ApInt fromBytes(int width, byte[] bytes, int offset, ByteOrder order) {
    checkWidth(width);
    int count = (width + 7) / 8;
    checkArgument(
        offset >= 0 && offset <= bytes.length - count,
        "no i%s at offset %s of %s bytes",
        width,
        offset,
        bytes.length);
    return width <= Long.SIZE
        ? ofWord(width, readWord(bytes, offset, count, order, 0, 0))
        : generate(width, i -> readWord(bytes, offset, count, order, i, 0));
  }

  private static long readWord(
      byte[] bytes, int offset, int count, ByteOrder order, int index, long extension) {
    long word = extension;
    for (int i = Math.min(count, index * 8 + 8) - 1; i >= index * 8; i--) {
      word = word << 8 | (bytes[offset + bytePosition(i, count, order)] & 0xFF);
    }
    return word;
  }

  private static int bytePosition(int significance, int count, ByteOrder order) {
    return order.equals(ByteOrder.LITTLE_ENDIAN) ? significance : count - 1 - significance;
  }

  /** Returns the value in {@code (width + 7) / 8} bytes, with zeros above the width. */
  public byte[] toBytes(ByteOrder order) {
    byte[] bytes = new byte[(width + 7) / 8];
    for (int i = 0; i < bytes.length; i++) {
      bytes[bytePosition(i, bytes.length, order)] = (byte) (word(i / 8) >>> (i % 8 * 8));
    }
    return bytes;
  }

  /** Returns the number of bits. */
  public final int width() {
    return width;
  }

  /** Returns 64 bits, from bit {@code 64 * index} up. Bits above the width are zero. */
  public long word(int index) {
    checkArgument(index >= 0, "negative word index %s", index);
    return index == 0 ? low : index < wordCount(width) ? upperWord(index) : 0;
  }

  /** Returns a word above the lowest that the value has. */
  long upperWord(int index) {
    throw new AssertionError(index);
  }

  /** Returns all the words, which must not be changed. */
  long[] words() {
    return new long[] {low};
  }

  /** Returns a word of the value, with zeros below it and {@code fill}, 0 or -1, above. */
  private long filledWord(int index, long fill) {
    int top = (width - 1) >> 6;
    if (index < 0 || index > top) {
      return index < 0 ? 0 : fill;
    }
    long word = index == 0 ? low : upperWord(index);
    return index < top ? word : word | (fill & ~(-1L >>> -width));
  }

  /** Returns the 64 bits from {@code position} up, with zeros below the value and a fill above. */
  private long wordAtBit(int position, long fill) {
    int index = position >> 6;
    return Int128.shiftRightLow(
        filledWord(index + 1, fill), filledWord(index, fill), position & 63);
  }

  /** Returns -1 if the top bit is set, and otherwise 0. */
  long signFill() {
    return low << -width >> 63;
  }

  private long signedLow() {
    return width < Long.SIZE ? low << -width >> -width : low;
  }

  /** Returns the signed value. */
  @DontInline
  public BigInteger toBigInteger() {
    if (width <= Long.SIZE) {
      return BigInteger.valueOf(signedLow());
    }
    BigInteger unsigned = toUnsignedBigInteger();
    return isNegative() ? unsigned.subtract(BigInteger.ONE.shiftLeft(width)) : unsigned;
  }

  /** Returns the unsigned value. */
  @DontInline
  public BigInteger toUnsignedBigInteger() {
    return fitsUnsigned(Long.SIZE - 1)
        ? BigInteger.valueOf(low)
        : new BigInteger(1, toBytes(ByteOrder.BIG_ENDIAN));
  }

  /**
   * Returns the signed value.
   *
   * @throws ArithmeticException if a long cannot hold it
   */
  public long longValueExact() {
    checkFit(fitsSigned(Long.SIZE), "a long");
    return signedLow();
  }

  /**
   * Returns the unsigned value as an unsigned long, which Java shows as negative from 2^63 up.
   *
   * @throws ArithmeticException if 64 bits cannot hold it
   */
  public long unsignedLongValueExact() {
    checkFit(fitsUnsigned(Long.SIZE), "an unsigned long");
    return low;
  }

  /**
   * Returns the signed value.
   *
   * @throws ArithmeticException if an int cannot hold it
   */
  public int intValueExact() {
    checkFit(fitsSigned(Integer.SIZE), "an int");
    return (int) signedLow();
  }

  /** Returns whether a signed integer of {@code bits} bits can hold the signed value. */
  public boolean fitsSigned(int bits) {
    return width <= bits || width - signBits() < bits;
  }

  /** Returns whether an unsigned integer of {@code bits} bits can hold the unsigned value. */
  public boolean fitsUnsigned(int bits) {
    return width <= bits || activeBits() <= bits;
  }

  /** Returns whether no bit is set. */
  public boolean isZero() {
    return low == 0;
  }

  /** Returns whether the unsigned value is 1. */
  public boolean isOne() {
    return low == 1 && isPowerOfTwo();
  }

  /** Returns whether every bit is set. */
  public boolean isAllOnes() {
    return width <= Long.SIZE ? signedLow() == -1 : low == -1 && bitCount() == width;
  }

  /** Returns whether the top bit is set. */
  public boolean isNegative() {
    return signFill() != 0;
  }

  /** Returns whether this is the least signed value. */
  public boolean isSignedMin() {
    return isNegative() && trailingZeros() == width - 1;
  }

  /** Returns whether this is the greatest signed value. */
  public boolean isSignedMax() {
    return bitCount() == width - 1 && !isNegative();
  }

  /** Returns whether exactly one bit is set. */
  public boolean isPowerOfTwo() {
    return bitCount() == 1;
  }

  /** Returns whether the bit at {@code position}, which must be below the width, is set. */
  public boolean testBit(int position) {
    checkBits(position, 1, width);
    return (word(position >> 6) >>> position & 1) != 0;
  }

  /** Returns {@code this + other}. */
  public ApInt add(ApInt other) {
    checkSameWidth(other);
    return ofWord(width, low + other.low);
  }

  /** Returns {@code this - other}. */
  public ApInt subtract(ApInt other) {
    checkSameWidth(other);
    return ofWord(width, low - other.low);
  }

  /** Returns {@code this * other}. */
  public ApInt multiply(ApInt other) {
    checkSameWidth(other);
    return ofWord(width, low * other.low);
  }

  /** Returns {@code -this}. The least signed value is its own negation. */
  public ApInt negate() {
    return ofWord(width, -low);
  }

  /** Returns the magnitude of the signed value, as an unsigned value. */
  public ApInt abs() {
    return isNegative() ? negate() : this;
  }

  /**
   * Returns the signed quotient, rounded toward zero. The least value divided by -1 wraps.
   *
   * @throws ArithmeticException if the divisor is zero
   */
  public ApInt divideSigned(ApInt divisor) {
    checkSameWidth(divisor);
    return divide(divisor, /* signed= */ true, /* remainder= */ false);
  }

  /**
   * Returns the unsigned quotient, rounded down.
   *
   * @throws ArithmeticException if the divisor is zero
   */
  public ApInt divideUnsigned(ApInt divisor) {
    checkSameWidth(divisor);
    return divide(divisor, /* signed= */ false, /* remainder= */ false);
  }

  /**
   * Returns the signed remainder, which has the sign of this value.
   *
   * @throws ArithmeticException if the divisor is zero
   */
  public ApInt remainderSigned(ApInt divisor) {
    checkSameWidth(divisor);
    return divide(divisor, /* signed= */ true, /* remainder= */ true);
  }

  /**
   * Returns the unsigned remainder.
   *
   * @throws ArithmeticException if the divisor is zero
   */
  public ApInt remainderUnsigned(ApInt divisor) {
    checkSameWidth(divisor);
    return divide(divisor, /* signed= */ false, /* remainder= */ true);
  }

  ApInt divide(ApInt divisor, boolean signed, boolean remainder) {
    if (signed) {
      long by = divisor.signedLow();
      return ofWord(width, remainder ? signedLow() % by : signedLow() / by);
    }
    long by = divisor.low;
    return ofWord(
        width, remainder ? Long.remainderUnsigned(low, by) : Long.divideUnsigned(low, by));
  }

  /** Returns {@code this & other}. */
  public ApInt and(ApInt other) {
    checkSameWidth(other);
    return new ApInt(width, low & other.low);
  }

  /** Returns {@code this | other}. */
  public ApInt or(ApInt other) {
    checkSameWidth(other);
    return new ApInt(width, low | other.low);
  }

  /** Returns {@code this ^ other}. */
  public ApInt xor(ApInt other) {
    checkSameWidth(other);
    return new ApInt(width, low ^ other.low);
  }

  /** Returns whether some bit is set in both. */
  public boolean intersects(ApInt other) {
    checkSameWidth(other);
    return width <= Long.SIZE ? (low & other.low) != 0 : !and(other).isZero();
  }

  /** Returns {@code ~this}. */
  public ApInt not() {
    return ofWord(width, ~low);
  }

  /** Shifts left by a non-negative amount. The width or more gives zero. */
  public ApInt shiftLeft(int amount) {
    return window(-clampShift(amount), width, 0);
  }

  /** Shifts right by a non-negative amount, filling with zeros. The width or more gives zero. */
  public ApInt shiftRightLogical(int amount) {
    return window(clampShift(amount), width, 0);
  }

  /**
   * Shifts right by a non-negative amount, filling with the sign. The width or more gives 0 or -1.
   */
  public ApInt shiftRightArithmetic(int amount) {
    return window(clampShift(amount), width, signFill());
  }

  /** Rotates left by {@code amount} modulo the width. */
  public ApInt rotateLeft(int amount) {
    int left = Math.floorMod(amount, width);
    return shiftLeft(left).or(shiftRightLogical(width - left));
  }

  /** Rotates right by {@code amount} modulo the width. */
  public ApInt rotateRight(int amount) {
    return rotateLeft(-(amount % width));
  }

  /**
   * Returns the high half of {@code this:lower} shifted left by the unsigned {@code amount} modulo
   * the width, as {@code llvm.fshl} does.
   */
  @DontInline
  public ApInt funnelShiftLeft(ApInt lower, ApInt amount) {
    int left = moduloWidth(amount);
    return shiftLeft(left).or(lower.shiftRightLogical(width - left));
  }

  /**
   * Returns the low half of {@code this:lower} shifted right by the unsigned {@code amount} modulo
   * the width, as {@code llvm.fshr} does.
   */
  @DontInline
  public ApInt funnelShiftRight(ApInt lower, ApInt amount) {
    int right = moduloWidth(amount);
    return shiftLeft(width - right).or(lower.shiftRightLogical(right));
  }

  private int moduloWidth(ApInt amount) {
    checkSameWidth(amount);
    long rest = 0;
    for (int i = wordCount(width) - 1; i >= 0; i--) {
      long word = amount.word(i);
      rest = (((rest << 32 | word >>> 32) % width) << 32 | (word & 0xFFFF_FFFFL)) % width;
    }
    return (int) rest;
  }

  /** Returns -1, 0 or 1 as the signed value is below, equal to or above the other's. */
  public int compareSigned(ApInt other) {
    if (width <= Long.SIZE) {
      checkSameWidth(other);
      return Integer.signum(Long.compare(low << -width, other.low << -width));
    }
    int unsigned = compareUnsigned(other);
    return isNegative() == other.isNegative() ? unsigned : -unsigned;
  }

  /** Returns -1, 0 or 1 as the unsigned value is below, equal to or above the other's. */
  public int compareUnsigned(ApInt other) {
    checkSameWidth(other);
    return Integer.signum(Long.compareUnsigned(low, other.low));
  }

  /** Returns whether the signed sum does not fit the width. */
  public boolean addOverflowsSigned(ApInt other) {
    return add(other).isNegative() != isNegative() && isNegative() == other.isNegative();
  }

  /** Returns whether the unsigned sum does not fit the width. */
  public boolean addOverflowsUnsigned(ApInt other) {
    return add(other).compareUnsigned(this) < 0;
  }

  /** Returns whether the signed difference does not fit the width. */
  public boolean subtractOverflowsSigned(ApInt other) {
    return subtract(other).isNegative() != isNegative() && isNegative() != other.isNegative();
  }

  /** Returns whether the unsigned difference is below zero. */
  public boolean subtractOverflowsUnsigned(ApInt other) {
    return compareUnsigned(other) < 0;
  }

  /** Returns whether the signed product does not fit the width. */
  @DontInline
  public boolean multiplyOverflowsSigned(ApInt other) {
    checkSameWidth(other);
    // A product of magnitudes of m and n bits has m + n of them, or one fewer.
    int bits = abs().activeBits() + other.abs().activeBits();
    return (bits == width || bits == width + 1)
        ? toBigInteger().multiply(other.toBigInteger()).bitLength() >= width
        : bits > width;
  }

  /** Returns whether the unsigned product does not fit the width. */
  @DontInline
  public boolean multiplyOverflowsUnsigned(ApInt other) {
    checkSameWidth(other);
    int bits = activeBits() + other.activeBits();
    return bits == width + 1
        ? toUnsignedBigInteger().multiply(other.toUnsignedBigInteger()).bitLength() > width
        : bits > width;
  }

  /** Returns whether this is the least signed value and the divisor is -1. */
  public boolean divideOverflowsSigned(ApInt divisor) {
    checkSameWidth(divisor);
    return isSignedMin() && divisor.isAllOnes();
  }

  /** Returns whether a left shift changes the sign or loses bits, or is by the width or more. */
  public boolean shiftLeftOverflowsSigned(int amount) {
    return clampShift(amount) >= signBits();
  }

  /** Returns whether a left shift loses a set bit, or is by the width or more. */
  public boolean shiftLeftOverflowsUnsigned(int amount) {
    return clampShift(amount) == width || amount > leadingZeros();
  }

  /** Returns the signed sum, clamped to the range of the width. */
  public ApInt addSaturatingSigned(ApInt other) {
    return addOverflowsSigned(other) ? signedLimit() : add(other);
  }

  /** Returns the unsigned sum, clamped to the range of the width. */
  public ApInt addSaturatingUnsigned(ApInt other) {
    return addOverflowsUnsigned(other) ? allOnes(width) : add(other);
  }

  /** Returns the signed difference, clamped to the range of the width. */
  public ApInt subtractSaturatingSigned(ApInt other) {
    return subtractOverflowsSigned(other) ? signedLimit() : subtract(other);
  }

  /** Returns the unsigned difference, clamped at zero. */
  public ApInt subtractSaturatingUnsigned(ApInt other) {
    return subtractOverflowsUnsigned(other) ? zero(width) : subtract(other);
  }

  @DontInline
  private ApInt signedLimit() {
    return isNegative() ? signedMin(width) : signedMax(width);
  }

  /** Keeps the low {@code newWidth} bits, which may be all of them. */
  public ApInt truncate(int newWidth) {
    checkArgument(newWidth <= width, "cannot truncate i%s to i%s", width, newWidth);
    return zeroExtendOrTruncate(newWidth);
  }

  /** Returns the same unsigned value in the same or a greater width. */
  public ApInt zeroExtend(int newWidth) {
    checkArgument(newWidth >= width, "cannot extend i%s to i%s", width, newWidth);
    return zeroExtendOrTruncate(newWidth);
  }

  /** Returns the same signed value in the same or a greater width. */
  public ApInt signExtend(int newWidth) {
    checkArgument(newWidth >= width, "cannot extend i%s to i%s", width, newWidth);
    return signExtendOrTruncate(newWidth);
  }

  /** Returns the unsigned value wrapped to any width. */
  public ApInt zeroExtendOrTruncate(int newWidth) {
    checkWidth(newWidth);
    return newWidth == width ? this : window(0, newWidth, 0);
  }

  /** Returns the signed value wrapped to any width. */
  public ApInt signExtendOrTruncate(int newWidth) {
    checkWidth(newWidth);
    return newWidth == width ? this : window(0, newWidth, signFill());
  }

  /** Returns the {@code count} bits from {@code position} up, in time proportional to the count. */
  public ApInt extractBits(int position, int count) {
    checkWidth(count);
    checkBits(position, count, width);
    return window(position, count, 0);
  }

  /** Returns this value with the bits from {@code position} up replaced by {@code bits}. */
  @DontInline
  public ApInt insertBits(int position, ApInt bits) {
    return xor(extractBits(position, bits.width).xor(bits).window(-position, width, 0));
  }

  /**
   * Returns the bits of this value followed by those of {@code lower}, in the sum of the widths.
   */
  public ApInt concat(ApInt lower) {
    return lower.zeroExtend(width + lower.width).insertBits(lower.width, this);
  }

  /**
   * Returns {@code count} bits from {@code position} up, with zeros below the value and {@code
   * fill}, 0 or -1, above it.
   */
  ApInt window(int position, int count, long fill) {
    if (width > Long.SIZE || count > Long.SIZE) {
      return wideWindow(position, count, fill);
    }
    long value = low | (fill & ~(-1L >>> -width));
    long moved = position < 0 ? (value << -position) : ((value ^ fill) >>> position) ^ fill;
    long beyond = position < 0 ? 0 : fill;
    return ofWord(count, Math.abs(position) < Long.SIZE ? moved : beyond);
  }

  @DontInline
  private ApInt wideWindow(int position, int count, long fill) {
    if (count > TwoWordInt.MAX_WIDTH) {
      return ManyWordInt.wrap(
          count, Words.window(words(), width, position, wordCount(count), fill));
    }
    return ofTwoWords(count, wordAtBit(position + Long.SIZE, fill), wordAtBit(position, fill));
  }

  /** Returns the number of set bits. */
  public int bitCount() {
    return Long.bitCount(low);
  }

  /** Returns the number of clear bits above the highest set bit, or the width for zero. */
  public int leadingZeros() {
    return width - activeBits();
  }

  /** Returns the number of bits up to the highest set one. */
  int activeBits() {
    return bitsBelowFill(0);
  }

  /** Returns the number of bits up to the highest one that differs from {@code fill}, 0 or -1. */
  int bitsBelowFill(long fill) {
    return Long.SIZE - Long.numberOfLeadingZeros(low ^ (fill & (-1L >>> -width)));
  }

  /** Returns the number of clear bits below the lowest set bit, or the width for zero. */
  public int trailingZeros() {
    return Math.min(width, Long.numberOfTrailingZeros(low));
  }

  /** Returns the number of set bits above the highest clear bit. */
  public int leadingOnes() {
    return width - bitsBelowFill(-1);
  }

  /** Returns the number of set bits below the lowest clear bit. */
  public int trailingOnes() {
    return not().trailingZeros();
  }

  private int signBits() {
    return width - bitsBelowFill(signFill());
  }

  /** Returns the bits in the opposite order. */
  @DontInline
  public ApInt reverseBits() {
    return generate(width, i -> Long.reverse(wordAtBit(width - (i + 1) * Long.SIZE, 0)));
  }

  /** Returns the bytes in the opposite order. The width must be a multiple of 8. */
  @DontInline
  public ApInt reverseBytes() {
    checkArgument(width % 8 == 0, "i%s is not a whole number of bytes", width);
    return generate(width, i -> Long.reverseBytes(wordAtBit(width - (i + 1) * Long.SIZE, 0)));
  }

  /** Returns whether the other is an {@code ApInt} with the same width and bits. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ApInt that
        && width == that.width
        && low == that.low
        && hasUpperWordsOf(that);
  }

  /** Returns a hash of the width and bits, the same in every run. */
  @Override
  public final int hashCode() {
    return Hashes.finish(mixUpperWords(Hashes.mix(Hashes.mix(0, width), low)));
  }

  /** Returns the signed value in decimal. */
  @Override
  public String toString() {
    return width <= Long.SIZE ? Long.toString(signedLow()) : toBigInteger().toString();
  }

  /** Returns the unsigned value in a radix from 2 to 36, in lower case with no leading zeros. */
  public String toUnsignedString(int radix) {
    checkRadix(radix);
    return width <= Long.SIZE
        ? Long.toUnsignedString(low, radix)
        : toUnsignedBigInteger().toString(radix);
  }

  /** The other has the same width. */
  boolean hasUpperWordsOf(ApInt other) {
    return true;
  }

  long mixUpperWords(long state) {
    return Hashes.mix(state, 0);
  }

  private static int wordCount(int width) {
    return (width + 63) >> 6;
  }

  private int clampShift(int amount) {
    checkArgument(amount >= 0, "negative shift amount %s for i%s", amount, width);
    return Math.min(amount, width);
  }

  final void checkSameWidth(ApInt other) {
    if (width != other.width) {
      throw differentWidths(other);
    }
  }

  private IllegalArgumentException differentWidths(ApInt other) {
    return new IllegalArgumentException("widths differ: i" + width + " and i" + other.width);
  }

  private void checkFit(boolean fits, String javaType) {
    if (!fits) {
      throw new ArithmeticException("this i" + width + " value does not fit " + javaType);
    }
  }

  static void checkWidth(int width) {
    checkArgument(
        width >= 1 && width <= MAX_WIDTH, "width %s is not from 1 to %s", width, MAX_WIDTH);
  }

  private static void checkBits(int position, int count, int width) {
    if (position < 0 || count < 0 || position > width - count) {
      throw new IllegalArgumentException(
          "i" + width + " has no " + count + "-bit field at position " + position);
    }
  }

  private static void checkRadix(int radix) {
    checkArgument(radix >= 2 && radix <= 36, "radix %s is not from 2 to 36", radix);
  }
}
