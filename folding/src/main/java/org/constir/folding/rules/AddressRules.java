package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I8;

import org.constir.folding.address.Address;
import org.constir.folding.address.PointerCasts;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.DsoLocalEquivalent;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalNode;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Laws that move between pointers and integers, and so need the layout. */
final class AddressRules {
  private AddressRules() {}

  @DontInline
  static @Nullable Constant cast(Rules rules, CastOpcode opcode, Constant value, Type to) {
    return switch (opcode) {
      case INT_TO_PTR -> roundTrip(rules.layout(), value, to);
      case PTR_TO_INT, PTR_TO_ADDR -> toInteger(rules, opcode, value, to);
      case ADDR_SPACE_CAST -> rules.decline("only the target knows how its address spaces map");
      default -> null;
    };
  }

  /** inttoptr (ptrtoint p) is p, if the integer lost no bit of it. */
  private static @Nullable Constant roundTrip(DataLayout layout, Constant integer, Type to) {
    return integer instanceof CastConstantExpr cast
            && cast.opcode() == CastOpcode.PTR_TO_INT
            && cast.source().type() == to
            && width(integer.type()) >= layout.pointerWidth((PointerType) to.scalarType())
        ? cast.source()
        : null;
  }

  private static @Nullable Constant toInteger(
      Rules rules, CastOpcode opcode, Constant pointer, Type to) {
    DataLayout layout = rules.layout();
    Constant integer = PointerCasts.integerUnder(pointer);
    if (integer != null) {
      return throughPointer(
          rules, integer, layout.intPtrType((PointerType) typeOf(pointer).scalarType()), to);
    }
    if (!(pointer instanceof GetElementPtrConstantExpr gep && to instanceof IntegerType)) {
      return null;
    }
    Address address = rules.module().identityOf(pointer, Flags.NONE);
    return Literals.isZero(address.base())
        ? rules.context().integer(address.offset().zeroExtendOrTruncate(width(to)))
        : negatedIndex(rules, opcode, gep, to);
  }

  /** ptrtoint (inttoptr n) resizes n twice. LLVM keeps the casts rather than extend a symbol. */
  private static @Nullable Constant throughPointer(
      Rules rules, Constant integer, IntegerType pointer, Type to) {
    int kept = Math.min(width(integer.type()), pointer.width());
    if (width(to) <= kept) {
      return rules.zextOrTrunc(integer, to);
    }
    return Literals.isSymbolic(integer) && !integer.hasPlaceholder()
        ? null
        : rules.zextOrTrunc(
            rules.zextOrTrunc(integer, to.withScalarType(IntegerType.of(kept))), to);
  }

  /** The integer of p + (0 - n) is the integer of p, minus n. */
  private static @Nullable Constant negatedIndex(
      Rules rules, CastOpcode opcode, GetElementPtrConstantExpr gep, Type to) {
    IntegerType indexType = rules.layout().indexType((PointerType) gep.type());
    if (gep.sourceElementType() == I8
        && gep.operandCount() == 2
        && gep.operand(1) instanceof BinaryConstantExpr index
        && index.opcode() == BinaryOpcode.SUB
        && Literals.isZero(index.left())
        && index.type() == indexType
        && width(to) <= indexType.width()) {
      Constant base = rules.cast(opcode, gep.base(), indexType);
      return rules.zextOrTrunc(rules.sub(base, index.right()), to);
    }
    return null;
  }

  /**
   * {@code (&g + a) - (&g + b)} is {@code a - b} wherever the linker puts g, if both wrap alike.
   */
  @DontInline
  static @Nullable Constant distance(Rules rules, IntegerType type, Constant left, Constant right) {
    Constant leftPointer = PointerCasts.pointerUnder(left);
    Constant rightPointer = PointerCasts.pointerUnder(right);
    if (leftPointer == null || rightPointer == null) {
      return null;
    }
    Address a = Address.of(rules.layout(), leftPointer);
    Address b = Address.of(rules.layout(), rightPointer);
    if (a.base() != b.base()
        || !(a.base() instanceof GlobalNode
            || a.base() instanceof DsoLocalEquivalent
            || a.base().hasPlaceholder())) {
      return null;
    }
    if (type.width() <= a.offset().width() || a.offset().equals(b.offset())) {
      return rules
          .context()
          .integer(a.offset().subtract(b.offset()).zeroExtendOrTruncate(type.width()));
    }
    ApInt x = unwrappedOffset(rules.layout(), a, type.width());
    ApInt y = unwrappedOffset(rules.layout(), b, type.width());
    return x == null || y == null
        ? rules.decline("an offset from %s may wrap around, which %s would show", a.base(), type)
        : rules.context().integer(x.subtract(y));
  }

  /** Returns what the offset adds to the address in a wider type, if it is certain not to wrap. */
  private static @Nullable ApInt unwrappedOffset(DataLayout layout, Address address, int width) {
    if (address.flags().contains(Flags.NUSW) || address.isWithinOrPastEnd(layout)) {
      return address.offset().signExtend(width);
    }
    return address.flags().contains(Flags.NUW) ? address.offset().zeroExtend(width) : null;
  }

  private static int width(Type integers) {
    return ((IntegerType) integers.scalarType()).width();
  }
}
