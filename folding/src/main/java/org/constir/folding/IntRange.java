package org.constir.folding;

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
import org.jspecify.annotations.Nullable;

/**
 * Consecutive integers of one width, which may wrap from the greatest unsigned value to zero. Like
 * an {@link ApInt}, a range has no sign of its own. It may be empty or full.
 *
 * <p>Each operation gives a range that holds its result, whichever values the operands have;
 * operands must have one width. Results that are poison or undefined, as a division by zero is, are
 * left out, so an empty range says that there is no other.
 *
 * <p>Values are immutable, and need no context. {@link KnownBits} has the same operations.
 */
public final class IntRange {
  private static final IntRange[] FULL =
      IntStream.rangeClosed(1, 128).mapToObj(IntRange::newFull).toArray(IntRange[]::new);

  private enum Extent {
    EMPTY,
    PARTIAL,
    FULL
  }

  // Both ends are members. An empty or a full range has 0 and -1, so that each set has one form.
  final ApInt first;
  final ApInt last;
  private final Extent extent;

  private IntRange(ApInt first, ApInt last, Extent extent) {
    this.first = first;
    this.last = last;
    this.extent = extent;
  }

  /** Returns the range of all values. */
  public static IntRange full(int width) {
    return width > 0 && width <= FULL.length ? FULL[width - 1] : newFull(width);
  }

  private static IntRange newFull(int width) {
    return new IntRange(ApInt.zero(width), ApInt.allOnes(width), Extent.FULL);
  }

  /** Returns the range of no value. */
  public static IntRange empty(int width) {
    return new IntRange(ApInt.zero(width), ApInt.allOnes(width), Extent.EMPTY);
  }

  /** Returns the range of one value. */
  public static IntRange of(ApInt value) {
    return new IntRange(value, value, Extent.PARTIAL);
  }

  /**
   * Returns the values from {@code lower} up to, but not including, {@code upper}, wrapping if need
   * be. Equal bounds go all the way round, and give the full range.
   */
  public static IntRange of(ApInt lower, ApInt upper) {
    return closed(lower, upper.subtract(ApInt.one(upper.width())));
  }

  /** Returns the values from first to last, wrapping if need be. */
  static IntRange closed(ApInt first, ApInt last) {
    return last.subtract(first).isAllOnes()
        ? full(first.width())
        : new IntRange(first, last, Extent.PARTIAL);
  }

  /** Returns the unsigned values from min to max inclusive: none if min is the greater. */
  public static IntRange unsigned(ApInt min, ApInt max) {
    return min.compareUnsigned(max) > 0 ? empty(min.width()) : closed(min, max);
  }

  /** Returns the signed values from min to max inclusive: none if min is the greater. */
  public static IntRange signed(ApInt min, ApInt max) {
    return min.compareSigned(max) > 0 ? empty(min.width()) : closed(min, max);
  }

  /** Returns the values {@code x} for which {@code x predicate y} holds for some y on the right. */
  @DontInline
  public static IntRange allowedBy(IntPredicate predicate, IntRange right) {
    int width = right.width();
    if (right.isEmpty()) {
      return right;
    }
    return switch (predicate) {
      case EQ -> right;
      case NE -> right.isSingle() ? right.inverse() : full(width);
      case ULE -> closed(ApInt.zero(width), right.unsignedMax());
      case UGE -> closed(right.unsignedMin(), ApInt.allOnes(width));
      case SLE -> closed(ApInt.signedMin(width), right.signedMax());
      case SGE -> closed(right.signedMin(), ApInt.signedMax(width));
      case ULT -> closed(right.unsignedMax(), ApInt.allOnes(width)).inverse();
      case UGT -> closed(ApInt.zero(width), right.unsignedMin()).inverse();
      case SLT -> closed(right.signedMax(), ApInt.signedMax(width)).inverse();
      case SGT -> closed(ApInt.signedMin(width), right.signedMin()).inverse();
    };
  }

  /** Returns the values {@code x} for which {@code x predicate y} holds for all y on the right. */
  public static IntRange satisfying(IntPredicate predicate, IntRange right) {
    return allowedBy(predicate.negated(), right).inverse();
  }

  /** Returns the number of bits in each value. */
  public int width() {
    return first.width();
  }

  /** Returns the first value, or zero if the range is empty or full. */
  public ApInt lower() {
    return first;
  }

  /** Returns the value after the last, or zero if the range is empty or full. */
  public ApInt upper() {
    return last.add(ApInt.one(width()));
  }

  /** Returns whether it holds no value. */
  public boolean isEmpty() {
    return extent == Extent.EMPTY;
  }

  /** Returns whether it holds every value. */
  public boolean isFull() {
    return extent == Extent.FULL;
  }

  /** Returns the value, if there is exactly one. */
  public Optional<ApInt> single() {
    return isSingle() ? Optional.of(first) : Optional.empty();
  }

  boolean isSingle() {
    return first.equals(last);
  }

  /** Returns the number of values less one, if there are any. */
  ApInt span() {
    return last.subtract(first);
  }

  boolean wrapsUnsigned() {
    return first.compareUnsigned(last) > 0;
  }

  /** Returns the least unsigned value. An empty range has its minimum above its maximum. */
  public ApInt unsignedMin() {
    return isEmpty() ? last : wrapsUnsigned() ? ApInt.zero(width()) : first;
  }

  /** Returns the greatest unsigned value. An empty range has its maximum below its minimum. */
  public ApInt unsignedMax() {
    return isEmpty() ? first : wrapsUnsigned() ? ApInt.allOnes(width()) : last;
  }

  /** Returns the least signed value. An empty range has its minimum above its maximum. */
  public ApInt signedMin() {
    if (isEmpty()) {
      return ApInt.signedMax(width());
    }
    return first.compareSigned(last) > 0 ? ApInt.signedMin(width()) : first;
  }

  /** Returns the greatest signed value. An empty range has its maximum below its minimum. */
  public ApInt signedMax() {
    if (isEmpty()) {
      return ApInt.signedMin(width());
    }
    return first.compareSigned(last) > 0 ? ApInt.signedMax(width()) : last;
  }

  /** Returns how many high bits equal the sign bit in every value, the sign bit included. */
  @DontInline
  public int signBits() {
    return Math.min(Transfers.signBits(signedMin()), Transfers.signBits(signedMax()));
  }

  /** Returns whether it holds a value. */
  public boolean contains(ApInt value) {
    return value.subtract(first).compareUnsigned(span()) <= 0 && !isEmpty();
  }

  /** Returns whether it holds every value of the other. */
  public boolean contains(IntRange other) {
    Transfers.checkWidths(width(), other.width());
    if (extent != Extent.PARTIAL || other.extent != Extent.PARTIAL) {
      return isFull() || other.isEmpty();
    }
    ApInt end = other.last.subtract(first);
    return other.first.subtract(first).compareUnsigned(end) <= 0
        && end.compareUnsigned(span()) <= 0;
  }

  /** Returns the values that it does not hold. */
  public IntRange inverse() {
    return switch (extent) {
      case EMPTY -> full(width());
      case FULL -> empty(width());
      case PARTIAL -> of(upper(), first);
    };
  }

  /** Returns the smallest range that holds the values of both. It may hold a gap between them. */
  @DontInline
  public IntRange union(IntRange other) {
    if (contains(other)) {
      return this;
    } else if (other.contains(this)) {
      return other;
    } else if (contains(other.first)) {
      return other.contains(first) ? full(width()) : closed(first, other.last);
    } else if (other.contains(first)) {
      return closed(other.first, last);
    }
    return smaller(closed(first, other.last), closed(other.first, last));
  }

  /**
   * Returns the smallest range that holds the values common to both. If those form two pieces, that
   * is the smaller operand. It is empty only if there are none.
   */
  @DontInline
  public IntRange intersect(IntRange other) {
    if (other.contains(this)) {
      return this;
    } else if (contains(other)) {
      return other;
    } else if (contains(other.first)) {
      return other.contains(first) ? smaller(this, other) : closed(other.first, last);
    }
    return other.contains(first) ? closed(first, other.last) : empty(width());
  }

  /** Of two ranges of one size, the one that starts lower is the one less likely to wrap. */
  private static IntRange smaller(IntRange a, IntRange b) {
    int order = a.span().compareUnsigned(b.span());
    return (order != 0 ? order : a.first.compareUnsigned(b.first)) <= 0 ? a : b;
  }

  /** Returns the bits that all its values share. Of an empty range, no bit is known. */
  @DontInline
  public KnownBits toKnownBits() {
    if (first.isNegative() != last.isNegative() || wrapsUnsigned()) {
      return KnownBits.unknown(width());
    }
    ApInt shared = Transfers.upToHighestOne(first.xor(last)).not();
    return new KnownBits(first.not().and(shared), first.and(shared));
  }

  /** Returns the answer of a comparison, if there are values and it is the same for all. */
  public Optional<Boolean> compare(IntPredicate predicate, IntRange right) {
    Transfers.checkWidths(width(), right.width());
    if (isEmpty() || right.isEmpty() || (isFull() && right.isFull())) {
      return Optional.empty();
    } else if (predicate.isEquality() && !contains(right.first) && !right.contains(first)) {
      return Optional.of(predicate == IntPredicate.NE);
    }
    boolean signed = predicate.isSigned();
    int least =
        signed
            ? signedMin().compareSigned(right.signedMax())
            : unsignedMin().compareUnsigned(right.unsignedMax());
    int greatest =
        signed
            ? signedMax().compareSigned(right.signedMin())
            : unsignedMax().compareUnsigned(right.unsignedMin());
    boolean answer = predicate.holdsFor(least);
    boolean same =
        predicate.isEquality() ? least == greatest : answer == predicate.holdsFor(greatest);
    return same ? Optional.of(answer) : Optional.empty();
  }

  /**
   * Returns the range of an integer operation's result.
   *
   * @throws IllegalArgumentException if the operation is on floats, or does not take the flags
   */
  @DontInline
  public IntRange binary(BinaryOpcode opcode, Flags flags, IntRange right) {
    Transfers.checkBinary(opcode, flags, width(), right.width());
    if (isEmpty() || right.isEmpty()) {
      return empty(width());
    } else if (isFull() && right.isFull() && !opcode.isIntegerDivision()) {
      return this;
    }
    return switch (opcode) {
      case ADD -> RangeArithmetic.add(this, right, flags);
      case SUB -> RangeArithmetic.subtract(this, right, flags);
      case MUL -> RangeArithmetic.multiply(this, right, flags);
      case UDIV -> RangeArithmetic.divideUnsigned(this, right, flags);
      case SDIV -> RangeArithmetic.divideSigned(this, right, flags);
      case UREM -> RangeArithmetic.remainderUnsigned(this, right);
      case SREM -> RangeArithmetic.remainderSigned(this, right);
      case SHL, LSHR, ASHR -> RangeBitwise.shift(opcode, this, right, flags);
      case AND -> RangeBitwise.or(not(), right.not(), Flags.NONE).not();
      case OR -> RangeBitwise.or(this, right, flags);
      case XOR -> RangeBitwise.xor(this, right);
      case FADD, FSUB, FMUL, FDIV, FREM -> throw new AssertionError(opcode);
    };
  }

  /**
   * Returns the range after a {@code trunc}, {@code zext} or {@code sext}.
   *
   * @throws IllegalArgumentException for another cast, or flags or a width that do not suit it
   */
  @DontInline
  public IntRange cast(CastOpcode opcode, Flags flags, int width) {
    Transfers.checkCast(opcode, flags, width(), width);
    if (opcode == CastOpcode.SEXT) {
      return signExtendOrTruncate(width);
    } else if (flags.contains(Flags.NNEG)) {
      return nonNegativePart().zeroExtendOrTruncate(width);
    }
    IntRange fitting =
        flags.contains(Flags.NSW) ? full(width).signExtendOrTruncate(width()) : full(width());
    if (flags.contains(Flags.NUW)) {
      fitting = fitting.intersect(full(width).zeroExtendOrTruncate(width()));
    }
    return intersect(fitting).zeroExtendOrTruncate(width);
  }

  IntRange nonNegativePart() {
    return intersect(closed(ApInt.zero(width()), ApInt.signedMax(width())));
  }

  IntRange negativePart() {
    return intersect(closed(ApInt.signedMin(width()), ApInt.allOnes(width())));
  }

  /** Returns the range without a value, as far as a range can leave it out. */
  IntRange without(ApInt value) {
    return intersect(of(value).inverse());
  }

  /**
   * Returns the range of an intrinsic's result. The flag of {@code abs}, {@code ctlz} and {@code
   * cttz} is an argument of width 1. The range is full unless it maps integers to an integer.
   *
   * @throws IllegalArgumentException if the arguments or the widths do not suit the intrinsic
   */
  @DontInline
  public static IntRange intrinsic(Intrinsic intrinsic, int resultWidth, List<IntRange> arguments) {
    return Transfers.covers(intrinsic, resultWidth, arguments, IntRange::width)
        ? RangeIntrinsics.apply(intrinsic, resultWidth, arguments)
        : full(resultWidth);
  }

  /**
   * Returns whether an intrinsic such as {@code sadd.with.overflow} overflows, if the bounds of the
   * operands decide that. Its other result is that of the wrapping operation.
   *
   * @throws IllegalArgumentException if the intrinsic does not report overflow
   */
  public Optional<Boolean> overflows(Intrinsic intrinsic, IntRange right) {
    Transfers.checkWidths(width(), right.width());
    Optional<Boolean> answer = RangeArithmetic.overflows(intrinsic, this, right);
    return isEmpty() || right.isEmpty() ? Optional.empty() : answer;
  }

  /** Returns the range of {@code ~this}. */
  public IntRange not() {
    return extent == Extent.PARTIAL ? new IntRange(last.not(), first.not(), extent) : this;
  }

  /** Returns the range of {@code this & other}. */
  public IntRange and(IntRange other) {
    return binary(BinaryOpcode.AND, Flags.NONE, other);
  }

  /** Returns the range of {@code this | other}. */
  public IntRange or(IntRange other) {
    return binary(BinaryOpcode.OR, Flags.NONE, other);
  }

  /** Returns the range of {@code this ^ other}. */
  public IntRange xor(IntRange other) {
    return binary(BinaryOpcode.XOR, Flags.NONE, other);
  }

  /** Returns the range of {@code -this}, which wraps. */
  public IntRange negate() {
    return extent == Extent.PARTIAL ? new IntRange(last.negate(), first.negate(), extent) : this;
  }

  /** Returns the range of the sum, which wraps. */
  public IntRange add(IntRange other) {
    return binary(BinaryOpcode.ADD, Flags.NONE, other);
  }

  /** Returns the range of the difference, which wraps. */
  public IntRange subtract(IntRange other) {
    return binary(BinaryOpcode.SUB, Flags.NONE, other);
  }

  /** Returns the range of the product, which wraps. */
  public IntRange multiply(IntRange other) {
    return binary(BinaryOpcode.MUL, Flags.NONE, other);
  }

  /** Returns the range of the unsigned quotient. */
  public IntRange divideUnsigned(IntRange divisor) {
    return binary(BinaryOpcode.UDIV, Flags.NONE, divisor);
  }

  /** Returns the range of the signed quotient. */
  public IntRange divideSigned(IntRange divisor) {
    return binary(BinaryOpcode.SDIV, Flags.NONE, divisor);
  }

  /** Returns the range of the unsigned remainder. */
  public IntRange remainderUnsigned(IntRange divisor) {
    return binary(BinaryOpcode.UREM, Flags.NONE, divisor);
  }

  /** Returns the range of the signed remainder. */
  public IntRange remainderSigned(IntRange divisor) {
    return binary(BinaryOpcode.SREM, Flags.NONE, divisor);
  }

  /** Returns the range of a left shift by less than the width. */
  public IntRange shiftLeft(IntRange amount) {
    return binary(BinaryOpcode.SHL, Flags.NONE, amount);
  }

  /** Returns the range of a logical right shift by less than the width. */
  public IntRange shiftRightLogical(IntRange amount) {
    return binary(BinaryOpcode.LSHR, Flags.NONE, amount);
  }

  /** Returns the range of an arithmetic right shift by less than the width. */
  public IntRange shiftRightArithmetic(IntRange amount) {
    return binary(BinaryOpcode.ASHR, Flags.NONE, amount);
  }

  /** Returns the range after {@link ApInt#zeroExtendOrTruncate}. */
  public IntRange zeroExtendOrTruncate(int width) {
    return width <= width()
        ? truncate(width)
        : unsigned(unsignedMin().zeroExtend(width), unsignedMax().zeroExtend(width));
  }

  /** Returns the range after {@link ApInt#signExtendOrTruncate}. */
  public IntRange signExtendOrTruncate(int width) {
    return width <= width()
        ? truncate(width)
        : signed(signedMin().signExtend(width), signedMax().signExtend(width));
  }

  private IntRange truncate(int width) {
    if (isEmpty()) {
      return empty(width);
    }
    return span().fitsUnsigned(width)
        ? closed(first.truncate(width), last.truncate(width))
        : full(width);
  }

  /** Returns whether the other is a range of the same width and values. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IntRange that
        && extent == that.extent
        && first.equals(that.first)
        && last.equals(that.last);
  }

  /** Returns a hash of the width and values, the same in every run. */
  @Override
  public int hashCode() {
    return (first.hashCode() * 31 + last.hashCode()) * 2 + (isEmpty() ? 1 : 0);
  }

  /** Returns the type and the signed bounds, as in {@code i8 [-3, 5)} or {@code i8 full}. */
  @Override
  public String toString() {
    String values = isEmpty() ? "empty" : isFull() ? "full" : "[" + first + ", " + upper() + ")";
    return "i" + width() + " " + values;
  }
}
