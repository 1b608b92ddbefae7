package org.constir.folding.address;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I8;

import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantPointerNull;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalNode;
import org.constir.ir.InRange;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/**
 * A scalar pointer, read as a base plus a known offset. The pointer rules are written on this form.
 *
 * @param base a symbol, a number, or a pointer that is no further known
 * @param offset in bytes, as wide as the address space's index
 * @param flags what holds for adding the whole offset to the base in one step
 * @param inRange what may be accessed, relative to the pointer
 */
public record Address(Constant base, ApInt offset, Flags flags, @Nullable InRange inRange) {
  static final Flags ALL_FLAGS = Flags.INBOUNDS.with(Flags.NUW);

  /** Reads a pointer through its GEPs. */
  public static Address of(DataLayout layout, Constant pointer) {
    return of(layout, pointer, Flags.NONE);
  }

  /** Reads a pointer through its GEPs, for as long as they have the required flags. */
  @DontInline
  public static Address of(DataLayout layout, Constant pointer, Flags required) {
    Address step = ofStep(layout, pointer, required);
    return step != null
        ? step.throughGeps(layout, required)
        : new Address(
            pointer, ApInt.zero(layout.indexWidth((PointerType) typeOf(pointer))), ALL_FLAGS, null);
  }

  private static @Nullable Address ofStep(DataLayout layout, Constant pointer, Flags required) {
    if (!(pointer instanceof GetElementPtrConstantExpr gep && gep.flags().contains(required))) {
      return null;
    }
    // This is the form of every GEP that has been folded.
    if (gep.sourceElementType() == I8
        && gep.operandCount() == 2
        && gep.operand(1) instanceof ConstantInt bytes
        && gep.type() instanceof PointerType type
        && bytes.type().width() == layout.indexWidth(type)) {
      return new Address(gep.base(), bytes.value(), gep.flags(), gep.inRange().orElse(null));
    }
    return ofStep(layout, ConstantExprKeyType.of(gep));
  }

  /** Reads one GEP, unless its offset is not a known number. */
  public static @Nullable Address ofStep(DataLayout layout, ConstantExprKeyType gep) {
    if (!(gep.type() instanceof PointerType pointer)) {
      return null;
    }
    int width = layout.indexWidth(pointer);
    ApInt offset = GepCursor.knownOffset(layout, gep, width);
    if (offset == null) {
      return null;
    }
    return new Address(gep.operand(0), offset, gep.flags(), gep.inRange().orElse(null));
  }

  /** Takes in the GEPs under the base, for as long as they have the required flags. */
  public Address throughGeps(DataLayout layout, Flags required) {
    Address address = this;
    for (Address inner = ofStep(layout, base, required);
        inner != null;
        inner = ofStep(layout, inner.base, required)) {
      address = address.after(inner);
    }
    return address;
  }

  /** (p + a) + b is p + (a + b), with the promises that both steps made. */
  @DontInline
  Address after(Address inner) {
    Flags both = flags.intersect(inner.flags);
    if (!both.contains(Flags.INBOUNDS) && offset.addOverflowsSigned(inner.offset)) {
      both = both.intersect(Flags.NUW);
    }
    return new Address(inner.base, offset.add(inner.offset), both, narrowed(inner.inRange));
  }

  /** An inrange only restricts, so one that cannot be carried over may be dropped. */
  private @Nullable InRange narrowed(@Nullable InRange inner) {
    if (inner == null || !offset.fitsSigned(Integer.SIZE)) {
      return inRange;
    }
    long start = inner.start() - offset.longValueExact();
    long end = inner.end() - offset.longValueExact();
    if (inRange != null) {
      start = Math.max(start, inRange.start());
      end = Math.min(end, inRange.end());
    }
    return start < end ? new InRange(start, end) : inRange;
  }

  /** Returns the bits of the pointer, if its base is a number. The offset wraps in the low bits. */
  public @Nullable ApInt number(DataLayout layout) {
    return base instanceof GlobalNode ? null : number(layout, base, offset);
  }

  @DontInline
  private static @Nullable ApInt number(DataLayout layout, Constant base, ApInt offset) {
    ApInt bits;
    if (base instanceof ConstantPointerNull zero) {
      bits = ApInt.zero(layout.pointerWidth(zero.type()));
    } else if (base instanceof CastConstantExpr cast
        && cast.opcode() == CastOpcode.INT_TO_PTR
        && cast.source() instanceof ConstantInt n) {
      bits = n.value().zeroExtendOrTruncate(layout.pointerWidth((PointerType) cast.type()));
    } else {
      return null;
    }
    ApInt low = bits.truncate(offset.width()).add(offset);
    return low.width() == bits.width() ? low : bits.insertBits(0, low);
  }

  /** Returns whether this is certain to point into its variable, or just past the end of it. */
  public boolean isWithinOrPastEnd(DataLayout layout) {
    long size = Globals.leastSize(layout, base);
    return size > 0 && !offset.isNegative() && Literals.isBelow(offset, size + 1);
  }

  /** Returns whether this is certain to point at a byte of its variable. */
  public boolean isWithin(DataLayout layout) {
    return !offset.isNegative() && Literals.isBelow(offset, Globals.leastSize(layout, base));
  }
}
