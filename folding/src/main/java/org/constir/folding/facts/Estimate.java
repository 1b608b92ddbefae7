package org.constir.folding.facts;

import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.IntPredicate.SGE;
import static org.constir.ir.IntPredicate.SGT;
import static org.constir.ir.IntPredicate.SLE;
import static org.constir.ir.IntPredicate.SLT;
import static org.constir.ir.IntPredicate.UGE;
import static org.constir.ir.IntPredicate.UGT;
import static org.constir.ir.IntPredicate.ULE;
import static org.constir.ir.IntPredicate.ULT;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/**
 * The values that an integer or a pointer may have, in any lane that is not poison. Bits and a
 * range each say what the other cannot, so both are kept, and each sharpens the other.
 */
public record Estimate(KnownBits bits, IntRange range) {
  private static final List<Estimate> NARROW_UNKNOWNS =
      IntStream.rangeClosed(1, Long.SIZE).mapToObj(Estimate::newUnknown).toList();

  private static final Estimate TRUE = of(ApInt.one(1));
  private static final Estimate FALSE = of(ApInt.zero(1));

  public static Estimate unknown(int width) {
    return width <= Long.SIZE ? NARROW_UNKNOWNS.get(width - 1) : newUnknown(width);
  }

  private static Estimate newUnknown(int width) {
    return new Estimate(KnownBits.unknown(width), IntRange.full(width));
  }

  public static Estimate of(boolean outcome) {
    return outcome ? TRUE : FALSE;
  }

  public static Estimate of(ApInt value) {
    return new Estimate(KnownBits.of(value), IntRange.of(value));
  }

  @DontInline
  public static Estimate of(KnownBits bits) {
    return bits.isUnknown() ? unknown(bits.width()) : new Estimate(bits, bits.toRange());
  }

  @DontInline
  public static Estimate of(IntRange range) {
    return range.isFull() ? unknown(range.width()) : new Estimate(range.toKnownBits(), range);
  }

  /** Returns the values that have these bits and are in this range. */
  @DontInline
  public static Estimate of(KnownBits bits, IntRange range) {
    if (range.isFull()) {
      return of(bits);
    }
    IntRange narrowed = bits.isUnknown() ? range : range.intersect(bits.toRange());
    return both(bits, narrowed.toKnownBits(), narrowed).withLastBit();
  }

  /** If one bit is left open, the range may hold only one of the two values. */
  private Estimate withLastBit() {
    if (bits.zeros().bitCount() + bits.ones().bitCount() != width() - 1) {
      return this;
    }
    boolean clear = range.contains(bits.unsignedMin());
    boolean set = range.contains(bits.unsignedMax());
    return clear == set ? this : of(set ? bits.unsignedMax() : bits.unsignedMin());
  }

  private static Estimate both(KnownBits some, KnownBits more, IntRange range) {
    if (some.isUnknown() || more.isUnknown()) {
      return new Estimate(some.isUnknown() ? more : some, range);
    }
    KnownBits bits = some.intersect(more).orElse(null);
    return bits != null
        ? new Estimate(bits, range)
        : new Estimate(some, IntRange.empty(some.width()));
  }

  public int width() {
    return bits.width();
  }

  public boolean isUnknown() {
    return range.isFull() && bits.isUnknown();
  }

  /** Returns whether no value is left: the constant is poison, or the facts contradict. */
  public boolean isEmpty() {
    return range.isEmpty();
  }

  /** Returns the one value that is left, if it is so. */
  public @Nullable ApInt value() {
    return range.single().orElse(null);
  }

  public boolean allows(ApInt value) {
    return range.contains(value) && bits.contains(value);
  }

  public boolean isZero() {
    return bits.zeros().isAllOnes();
  }

  public boolean allowsZero() {
    return bits.ones().isZero() && (range.isFull() || range.contains(ApInt.zero(width())));
  }

  public boolean isNegative() {
    return bits.isNegative();
  }

  public boolean isNonNegative() {
    return bits.isNonNegative();
  }

  /** Returns the least value as an unsigned number. Any answer does if there is no value. */
  @DontInline
  public ApInt unsignedMin() {
    return isEmpty() || isUnknown() ? bits.ones() : larger(range.unsignedMin(), bits.ones());
  }

  @DontInline
  public ApInt unsignedMax() {
    return isEmpty() ? bits.unsignedMax() : smaller(range.unsignedMax(), bits.unsignedMax());
  }

  private static ApInt larger(ApInt a, ApInt b) {
    return a.compareUnsigned(b) >= 0 ? a : b;
  }

  private static ApInt smaller(ApInt a, ApInt b) {
    return a.compareUnsigned(b) <= 0 ? a : b;
  }

  /** Returns how many high bits are certain to equal the sign bit, which is one of them. */
  @DontInline
  public int signBits() {
    return Math.max(range.signBits(), bits.signBits());
  }

  @DontInline
  public Estimate union(Estimate other) {
    if (isEmpty() || other.isUnknown()) {
      return other;
    } else if (other.isEmpty() || isUnknown()) {
      return this;
    }
    return of(bits.union(other.bits), range.union(other.range));
  }

  @DontInline
  public Estimate intersect(Estimate other) {
    if (isUnknown() || other.isUnknown()) {
      return isUnknown() ? other : this;
    }
    Estimate both = both(bits, other.bits, range.intersect(other.range));
    return of(both.bits, both.range);
  }

  @DontInline
  public Estimate binary(BinaryOpcode opcode, Flags flags, Estimate right) {
    if (isUnknown() && right.isUnknown()) {
      return this;
    }
    KnownBits result = bits.binary(opcode, flags, right.bits);
    boolean bitwise = opcode == AND || opcode == OR || opcode == XOR;
    boolean rangeAddsNothing =
        bitwise
            ? isBitsAlone() && right.isBitsAlone()
            : opcode == MUL && flags == Flags.NONE && (isUnknown() || right.isUnknown());
    return rangeAddsNothing ? of(result) : of(result, range.binary(opcode, flags, right.range));
  }

  /** Returns whether the range is certain to say no more than the bits. */
  private boolean isBitsAlone() {
    return range.isFull() || value() != null;
  }

  @DontInline
  public Estimate cast(CastOpcode opcode, Flags flags, int width) {
    return of(bits.cast(opcode, flags, width), range.cast(opcode, flags, width));
  }

  /** Truncates, or extends by the given cast, or does neither. */
  public Estimate resized(CastOpcode extension, int width) {
    return width == width() ? this : cast(width < width() ? TRUNC : extension, Flags.NONE, width);
  }

  @DontInline
  public static Estimate intrinsic(Intrinsic intrinsic, int width, List<Estimate> arguments) {
    return of(
        KnownBits.intrinsic(intrinsic, width, Lists.transform(arguments, Estimate::bits)),
        IntRange.intrinsic(intrinsic, width, Lists.transform(arguments, Estimate::range)));
  }

  /** Returns the ways in which one of these values can compare with one of the others. */
  @DontInline
  public Orders orders(Estimate other) {
    if (isEmpty() || other.isEmpty()) {
      return Orders.ANY;
    } else if (isUnknown() || other.isUnknown()) {
      return isUnknown() ? other.ordersOfAny() : ordersOfAny().swapped();
    }
    Orders orders =
        bounded(ULT, ULE, unsignedMax().compareUnsigned(other.unsignedMin()))
            .and(bounded(UGT, UGE, other.unsignedMax().compareUnsigned(unsignedMin())))
            .and(bounded(SLT, SLE, signedMax().compareSigned(other.signedMin())))
            .and(bounded(SGT, SGE, other.signedMax().compareSigned(signedMin())));
    if ((isNegative() && other.isNegative()) || (isNonNegative() && other.isNonNegative())) {
      orders = orders.and(Orders.SAME_SIGN);
    }
    boolean apart =
        bits.zeros().intersects(other.bits.ones())
            || bits.ones().intersects(other.bits.zeros())
            || range.intersect(other.range).isEmpty();
    return apart ? orders.and(NE) : orders;
  }

  /** Nothing lies beyond the limits of a type, and that is all that is known of any value. */
  private Orders ordersOfAny() {
    ApInt value = value();
    if (value == null) {
      return Orders.ANY;
    }
    return (value.isZero() ? Orders.of(UGE) : value.isAllOnes() ? Orders.of(ULE) : Orders.ANY)
        .and(
            value.isSignedMin()
                ? Orders.of(SGE)
                : value.isSignedMax() ? Orders.of(SLE) : Orders.ANY);
  }

  /** Returns the greatest absolute value, as an unsigned number. */
  @DontInline
  public ApInt magnitudeMax() {
    return larger(signedMin().abs(), signedMax().abs());
  }

  /** Returns the least absolute value, or less. */
  @DontInline
  public ApInt magnitudeMin() {
    // Away from zero, the unsigned limits are the least positive and the greatest negative value.
    return smaller(unsignedMin(), unsignedMax().negate());
  }

  private ApInt signedMin() {
    ApInt a = range.signedMin();
    ApInt b = bits.signedMin();
    return a.compareSigned(b) >= 0 ? a : b;
  }

  private ApInt signedMax() {
    ApInt a = range.signedMax();
    ApInt b = bits.signedMax();
    return a.compareSigned(b) <= 0 ? a : b;
  }

  private static Orders bounded(IntPredicate strict, IntPredicate weak, int order) {
    return order > 0 ? Orders.ANY : Orders.of(order < 0 ? strict : weak);
  }
}
