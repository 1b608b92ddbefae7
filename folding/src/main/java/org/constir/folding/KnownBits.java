package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;

/**
 * The bits of a value that are certain. Each operation gives bits that are certain in its result,
 * whichever values the operands have; operands must have one width. Results that are poison or
 * undefined, as a division by zero is, are left out. If there is no other, any bits may be given.
 *
 * <p>Values are immutable, and need no context. {@link IntRange} has the same operations.
 *
 * @param zeros a mask of the bits that are certainly zero
 * @param ones a mask of the bits that are certainly one
 */
public record KnownBits(ApInt zeros, ApInt ones) {
  private static final KnownBits[] UNKNOWN =
      IntStream.rangeClosed(1, 128).mapToObj(KnownBits::newUnknown).toArray(KnownBits[]::new);

  /** Checks that the masks have one width and no bit in common. */
  public KnownBits {
    checkArgument(!zeros.intersects(ones), "a bit cannot be both zero and one");
  }

  /** Returns the bits of a value of which nothing is known. */
  public static KnownBits unknown(int width) {
    return width > 0 && width <= UNKNOWN.length ? UNKNOWN[width - 1] : newUnknown(width);
  }

  private static KnownBits newUnknown(int width) {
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

  /** Returns whether no bit is certain. */
  public boolean isUnknown() {
    return zeros.isZero() && ones.isZero();
  }

  /** Returns whether the sign bit is certainly one. */
  public boolean isNegative() {
    return ones.isNegative();
  }

  /** Returns whether the sign bit is certainly zero. */
  public boolean isNonNegative() {
    return zeros.isNegative();
  }

  /** Returns whether a number has these bits. */
  public boolean contains(ApInt value) {
    return value.and(zeros.or(ones)).equals(ones);
  }

  /** Returns whether every number that has the other's bits has these. */
  public boolean contains(KnownBits other) {
    return union(other).equals(this);
  }

  /** Returns the least unsigned value with these bits. */
  public ApInt unsignedMin() {
    return ones;
  }

  /** Returns the greatest unsigned value with these bits. */
  public ApInt unsignedMax() {
    return zeros.not();
  }

  /** Returns the least signed value with these bits. */
  public ApInt signedMin() {
    return isNonNegative() ? ones : ones.or(ApInt.signedMin(width()));
  }

  /** Returns the greatest signed value with these bits. */
  public ApInt signedMax() {
    return isNegative() ? zeros.not() : zeros.not().and(ApInt.signedMax(width()));
  }

  /** Returns how many high bits are certainly zero. */
  public int leadingZeros() {
    return zeros.leadingOnes();
  }

  /** Returns how many high bits certainly equal the sign bit, which is one of them. */
  public int signBits() {
    return Math.max(1, Math.max(zeros.leadingOnes(), ones.leadingOnes()));
  }

  /** Returns how many low bits are certainly zero: the logarithm of the value's alignment. */
  public int trailingZeros() {
    return zeros.trailingOnes();
  }

  /** Returns the range from the least unsigned value to the greatest. */
  public IntRange toRange() {
    return isUnknown() ? IntRange.full(width()) : IntRange.closed(unsignedMin(), unsignedMax());
  }

  /** Returns the range from the least signed value to the greatest. */
  public IntRange toSignedRange() {
    return isUnknown() ? IntRange.full(width()) : IntRange.closed(signedMin(), signedMax());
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
  public KnownBits union(KnownBits other) {
    return new KnownBits(zeros.and(other.zeros), ones.and(other.ones));
  }

  /** Returns the {@link #union}. */
  public KnownBits inCommonWith(KnownBits other) {
    return union(other);
  }

  /** Returns what holds for a value of which both are true, or nothing if they contradict. */
  public Optional<KnownBits> intersect(KnownBits other) {
    return zeros.intersects(other.ones) || ones.intersects(other.zeros)
        ? Optional.empty()
        : Optional.of(new KnownBits(zeros.or(other.zeros), ones.or(other.ones)));
  }

  /** Adds what else is known of a result. They contradict only if the result is always poison. */
  @DontInline
  KnownBits refine(KnownBits other) {
    return other.isUnknown() ? this : intersect(other).orElse(this);
  }

  /** Returns the answer of a comparison, if it is the same for all values. */
  public Optional<Boolean> compare(IntPredicate predicate, KnownBits right) {
    if (predicate.isEquality() && intersect(right).isEmpty()) {
      return Optional.of(predicate == IntPredicate.NE);
    }
    return predicate.isSigned()
        ? toSignedRange().compare(predicate, right.toSignedRange())
        : toRange().compare(predicate, right.toRange());
  }

  /**
   * Returns the bits of an integer operation's result.
   *
   * @throws IllegalArgumentException if the operation is on floats, or does not take the flags
   */
  @DontInline
  public KnownBits binary(BinaryOpcode opcode, Flags flags, KnownBits right) {
    Transfers.checkBinary(opcode, flags, width(), right.width());
    return switch (opcode) {
      case ADD -> BitsArithmetic.add(this, right, flags);
      case SUB -> BitsArithmetic.subtract(this, right, flags);
      case MUL -> BitsArithmetic.multiply(this, right, flags);
      case UDIV, SDIV -> BitsArithmetic.divide(opcode, this, right, flags);
      case UREM, SREM -> BitsArithmetic.remainder(opcode, this, right);
      case SHL, LSHR, ASHR -> BitsShifts.shift(opcode, this, right, flags);
      case AND -> and(right);
      case OR -> or(right);
      case XOR -> xor(right);
      case FADD, FSUB, FMUL, FDIV, FREM -> throw new AssertionError(opcode);
    };
  }

  /**
   * Returns the bits after a {@code trunc}, {@code zext} or {@code sext}.
   *
   * @throws IllegalArgumentException for another cast, or flags or a width that do not suit it
   */
  @DontInline
  public KnownBits cast(CastOpcode opcode, Flags flags, int width) {
    Transfers.checkCast(opcode, flags, width(), width);
    if (opcode == CastOpcode.SEXT) {
      return signExtendOrTruncate(width);
    } else if (flags.contains(Flags.NNEG) || flags.contains(Flags.NUW.with(Flags.NSW))) {
      return withSign(false, Math.max(0, width() - width) + 1).zeroExtendOrTruncate(width);
    } else if (flags.contains(Flags.NSW)) {
      return withSignBits(width() - width + 1).zeroExtendOrTruncate(width);
    }
    return zeroExtendOrTruncate(width);
  }

  /** Returns these bits, given that the highest {@code count} are all the same. */
  KnownBits withSignBits(int count) {
    boolean negative = ones.leadingZeros() < count;
    return negative || zeros.leadingZeros() < count ? withSign(negative, count) : this;
  }

  /** Returns these bits with a sign in the highest {@code count}. */
  KnownBits withSign(boolean negative, int count) {
    ApInt low = ApInt.lowBitsSet(width(), width() - count);
    return negative
        ? new KnownBits(zeros.and(low), ones.or(low.not()))
        : new KnownBits(zeros.or(low.not()), ones.and(low));
  }

  /**
   * Returns the bits of an intrinsic's result. The flag of {@code abs}, {@code ctlz} and {@code
   * cttz} is an argument of width 1. Nothing is known unless it maps integers to an integer.
   *
   * @throws IllegalArgumentException if the arguments or the widths do not suit the intrinsic
   */
  @DontInline
  public static KnownBits intrinsic(
      Intrinsic intrinsic, int resultWidth, List<KnownBits> arguments) {
    return Transfers.covers(intrinsic, resultWidth, arguments, KnownBits::width)
        ? BitsIntrinsics.apply(intrinsic, resultWidth, arguments)
        : unknown(resultWidth);
  }

  /**
   * Returns whether an intrinsic such as {@code sadd.with.overflow} overflows, if the bounds of the
   * operands decide that. Its other result is that of the wrapping operation.
   *
   * @throws IllegalArgumentException if the intrinsic does not report overflow
   */
  public Optional<Boolean> overflows(Intrinsic intrinsic, KnownBits right) {
    return switch (intrinsic) {
      case SADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW, SMUL_WITH_OVERFLOW ->
          toSignedRange().overflows(intrinsic, right.toSignedRange());
      default -> toRange().overflows(intrinsic, right.toRange());
    };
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
    return new KnownBits(zeros.and(other.zeros), ones.or(other.ones));
  }

  /** Returns the bits of {@code this ^ other}. */
  public KnownBits xor(KnownBits other) {
    return new KnownBits(
        zeros.and(other.zeros).or(ones.and(other.ones)),
        zeros.and(other.ones).or(ones.and(other.zeros)));
  }

  /** Returns the bits of {@code -this}, which wraps. */
  public KnownBits negate() {
    return of(ApInt.zero(width())).subtract(this);
  }

  /** Returns the bits of the sum, which wraps. */
  public KnownBits add(KnownBits other) {
    return binary(BinaryOpcode.ADD, Flags.NONE, other);
  }

  /** Returns the bits of the difference, which wraps. */
  public KnownBits subtract(KnownBits other) {
    return binary(BinaryOpcode.SUB, Flags.NONE, other);
  }

  /** Returns the bits of the product, which wraps. */
  public KnownBits multiply(KnownBits other) {
    return binary(BinaryOpcode.MUL, Flags.NONE, other);
  }

  /** Returns the bits of the unsigned quotient. */
  public KnownBits divideUnsigned(KnownBits divisor) {
    return binary(BinaryOpcode.UDIV, Flags.NONE, divisor);
  }

  /** Returns the bits of the signed quotient. */
  public KnownBits divideSigned(KnownBits divisor) {
    return binary(BinaryOpcode.SDIV, Flags.NONE, divisor);
  }

  /** Returns the bits of the unsigned remainder. */
  public KnownBits remainderUnsigned(KnownBits divisor) {
    return binary(BinaryOpcode.UREM, Flags.NONE, divisor);
  }

  /** Returns the bits of the signed remainder. */
  public KnownBits remainderSigned(KnownBits divisor) {
    return binary(BinaryOpcode.SREM, Flags.NONE, divisor);
  }

  /** Returns the bits of a left shift by less than the width. */
  public KnownBits shiftLeft(KnownBits amount) {
    return binary(BinaryOpcode.SHL, Flags.NONE, amount);
  }

  /** Returns the bits after {@link ApInt#shiftLeft}. */
  public KnownBits shiftLeft(int amount) {
    return new KnownBits(zeros.not().shiftLeft(amount).not(), ones.shiftLeft(amount));
  }

  /** Returns the bits of a logical right shift by less than the width. */
  public KnownBits shiftRightLogical(KnownBits amount) {
    return binary(BinaryOpcode.LSHR, Flags.NONE, amount);
  }

  /** Returns the bits after {@link ApInt#shiftRightLogical}. */
  public KnownBits shiftRightLogical(int amount) {
    return new KnownBits(
        zeros.not().shiftRightLogical(amount).not(), ones.shiftRightLogical(amount));
  }

  /** Returns the bits of an arithmetic right shift by less than the width. */
  public KnownBits shiftRightArithmetic(KnownBits amount) {
    return binary(BinaryOpcode.ASHR, Flags.NONE, amount);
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
