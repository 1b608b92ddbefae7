package org.constir.folding.address;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.constir.folding.Relocation;
import org.constir.folding.SymbolOffset;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAddress;
import org.constir.ir.ConstantInt;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a folded scalar as {@code added - subtracted + addend}, the form that a linker can fill.
 */
public final class SymbolSum {
  private record Term(Constant value, boolean negated) {}

  private @Nullable ConstantAddress added;
  private @Nullable ConstantAddress subtracted;
  private long addend;

  private final DataLayout layout;
  private final long width;
  private final Deque<Term> terms = new ArrayDeque<>();

  private SymbolSum(DataLayout layout, long width) {
    this.layout = layout;
    this.width = width;
  }

  /** Returns the sum, modulo 2 to the value's width, or null if the value has no such form. */
  private static @Nullable SymbolSum of(DataLayout layout, Constant folded) {
    if (!(folded.type() instanceof IntegerType || folded.type() instanceof PointerType)) {
      return null;
    }
    SymbolSum sum = new SymbolSum(layout, layout.sizeInBits(folded.type()));
    sum.terms.push(new Term(folded, false));
    while (!sum.terms.isEmpty()) {
      if (!sum.take(sum.terms.pop())) {
        return null;
      }
    }
    return sum;
  }

  public static @Nullable SymbolOffset symbolOffset(DataLayout layout, Constant folded) {
    SymbolSum sum = of(layout, folded);
    return sum == null
            || sum.added == null
            || sum.subtracted != null
            || sum.width != layout.pointerWidth(sum.added.type())
        ? null
        : new SymbolOffset(sum.added, sum.addend);
  }

  /** Returns the field that would hold a folded value, if a linker could fill it. */
  public static @Nullable Relocation relocation(DataLayout layout, Constant folded, long offset) {
    SymbolSum sum = of(layout, folded);
    return sum == null || sum.added == null || sum.width % Byte.SIZE != 0
        ? null
        : new Relocation(
            offset,
            (int) (sum.width / Byte.SIZE),
            sum.added,
            Optional.ofNullable(sum.subtracted),
            sum.addend);
  }

  private boolean take(Term term) {
    Constant value = term.value;
    if (value instanceof ConstantInt n) {
      return add(n.value(), term.negated);
    } else if (value.type() instanceof PointerType) {
      return takePointer(Address.of(layout, value), term.negated);
    } else if (layout.sizeInBits(value.type()) < width) {
      return false; // It has wrapped, and a linker does not wrap part way.
    } else if (value instanceof BinaryConstantExpr binary
        && (binary.opcode() == BinaryOpcode.ADD || binary.opcode() == BinaryOpcode.SUB)) {
      terms.push(new Term(binary.left(), term.negated));
      terms.push(new Term(binary.right(), term.negated != (binary.opcode() == BinaryOpcode.SUB)));
      return true;
    }
    boolean truncates = value instanceof CastConstantExpr cast && cast.opcode() == CastOpcode.TRUNC;
    if (!truncates && PointerCasts.pointerUnder(value) == null) {
      return false;
    }
    terms.push(new Term(value.operand(0), term.negated));
    return true;
  }

  private boolean takePointer(Address address, boolean negated) {
    Constant integer = PointerCasts.integerUnder(address.base());
    if (address.base() instanceof ConstantAddress symbol) {
      if ((negated ? subtracted : added) != null) {
        return false;
      } else if (negated) {
        subtracted = symbol;
      } else {
        added = symbol;
      }
    } else if (integer != null
        && layout.sizeInBits(integer.type()) >= width
        && address.offset().width() >= width) {
      terms.push(new Term(integer, negated));
    } else if (!address.base().isZero()) {
      return false;
    }
    return add(address.offset(), negated);
  }

  private boolean add(ApInt number, boolean negated) {
    long signed = number.signExtendOrTruncate(Long.SIZE).longValueExact();
    addend += negated ? -signed : signed;
    return width <= Long.SIZE || number.isZero();
  }
}
