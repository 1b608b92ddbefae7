package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.address.Address;
import org.constir.folding.address.Globals;
import org.constir.folding.address.PointerCasts;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.BlockAddress;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IntPredicate;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Comparisons of scalar pointers, and of the integers made from them, that hold in any program. */
final class AddressComparisons {
  /** How many trips through integers are undone, so that a long chain of them stays linear. */
  private static final int MOST_ROUND_TRIPS = 16;

  private AddressComparisons() {}

  /** The operands differ, and the left one is not zero. */
  @DontInline
  static @Nullable Constant fold(
      Rules rules, IntPredicate predicate, Constant left, Constant right) {
    if (typeOf(left) instanceof PointerType type) {
      Constant viaIntegers = asIntegers(rules, predicate, left, right, type);
      return viaIntegers != null ? viaIntegers : pointers(rules, predicate, left, right);
    }
    Constant pointer = wholePointerUnder(rules.layout(), left);
    if (pointer == null) {
      return null;
    }
    Constant other =
        Literals.isZero(right)
            ? rules.context().zero(typeOf(pointer))
            : wholePointerUnder(rules.layout(), right);
    return other == null || other.type() != typeOf(pointer)
        ? null
        : rules.compare(predicate, pointer, other);
  }

  /** An integer as wide as an address compares as the pointer that it was made from. */
  private static @Nullable Constant wholePointerUnder(DataLayout layout, Constant integer) {
    Constant pointer = PointerCasts.pointerUnder(integer);
    return pointer != null && layout.indexType((PointerType) typeOf(pointer)) == typeOf(integer)
        ? pointer
        : null;
  }

  /** Pointers made from integers compare as those integers, cut to the width of an address. */
  private static @Nullable Constant asIntegers(
      Rules rules, IntPredicate predicate, Constant left, Constant right, PointerType type) {
    IntegerType address = rules.layout().indexType(type);
    Constant a = PointerCasts.integerUnder(left);
    Constant b =
        Literals.isZero(right) ? rules.context().zero(address) : PointerCasts.integerUnder(right);
    return a == null || b == null
        ? null
        : rules.compare(predicate, rules.zextOrTrunc(a, address), rules.zextOrTrunc(b, address));
  }

  @DontInline
  private static @Nullable Constant pointers(
      Rules rules, IntPredicate predicate, Constant left, Constant right) {
    if (predicate.isSigned()) {
      return rules.decline("the sign of an address is not known until link time");
    }
    // Offsets decide equality even if they wrap, but order only if they stay within one object.
    Flags required = predicate.isEquality() ? Flags.NONE : Flags.INBOUNDS;
    Address a = rules.module().identityOf(left, required);
    Address b = rules.module().identityOf(right, required);
    if (predicate.isEquality() && a.base() != b.base()) {
      a = throughSums(rules, a);
      b = throughSums(rules, b);
    }
    if (a.base() == b.base()) {
      return rules.context().bool(predicate.holdsFor(a.offset().compareSigned(b.offset())));
    }
    ApInt x = a.number(rules.layout());
    ApInt y = b.number(rules.layout());
    if (x != null && y != null) {
      int width = a.offset().width();
      return rules
          .context()
          .bool(IntegerArithmetic.holds(predicate, x.truncate(width), y.truncate(width)));
    } else if (Literals.isZero(right)) {
      return againstNull(rules, predicate, left);
    } else if (!predicate.isEquality()) {
      return rules.decline("the linker decides the order of %s and %s", a.base(), b.base());
    }
    return areApart(rules.layout(), a, b)
        ? rules.context().bool(predicate == IntPredicate.NE)
        : rules.decline("%s and %s may be the same address", left, right);
  }

  /** inttoptr (add (ptrtoint p), n) has the address of p + n, if the integer holds all of p. */
  private static Address throughSums(Rules rules, Address start) {
    Address address = start;
    for (int i = 0; i < MOST_ROUND_TRIPS; i++) {
      if (!(PointerCasts.integerUnder(address.base()) instanceof BinaryConstantExpr sum
          && sum.opcode() == BinaryOpcode.ADD
          && sum.right() instanceof ConstantInt step)) {
        break;
      }
      PointerType type = (PointerType) address.base().type();
      Constant pointer = wholePointerUnder(rules.layout(), sum.left());
      if (pointer == null
          || typeOf(pointer) != type
          || rules.layout().pointerWidth(type) != step.type().width()
          || rules.layout().isNonIntegral(type)) {
        break;
      }
      Address inner = rules.module().identityOf(pointer, Flags.NONE);
      ApInt offset = inner.offset().add(step.value()).add(address.offset());
      address = new Address(inner.base(), offset, Flags.NONE, null);
    }
    return address;
  }

  /** A global is above null, and so is a pointer that stays within it. */
  private static @Nullable Constant againstNull(
      Rules rules, IntPredicate predicate, Constant pointer) {
    Constant base = pointer;
    while (base instanceof GetElementPtrConstantExpr gep && gep.flags().contains(Flags.INBOUNDS)) {
      base = gep.base();
    }
    // Outside address space 0 an object may be at null, though LLVM rules that out for a GEP.
    boolean aboveNull =
        base instanceof GlobalValue global
            ? !Globals.mayBeNull(global)
                && (base != pointer
                    || (global.type() == PointerType.PTR && !(global instanceof GlobalAlias)))
            : base instanceof BlockAddress;
    return aboveNull
        ? rules.context().bool(predicate.holdsFor(1))
        : rules.decline("%s may be null", base);
  }

  /** Two different objects share no byte, though one may start where the other ends. */
  private static boolean areApart(DataLayout layout, Address a, Address b) {
    if (!isAtOwnByte(layout, a) || !isAtOwnByte(layout, b)) {
      return false;
    } else if (a.base() instanceof BlockAddress x && b.base() instanceof BlockAddress y) {
      return x.function() != y.function();
    } else if (a.base() instanceof BlockAddress || b.base() instanceof BlockAddress) {
      return true;
    }
    return hasOwnAddress(layout, (GlobalValue) a.base())
        && hasOwnAddress(layout, (GlobalValue) b.base());
  }

  private static boolean isAtOwnByte(DataLayout layout, Address address) {
    return (address.base() instanceof GlobalValue || address.base() instanceof BlockAddress)
        && (address.offset().isZero() || address.isWithin(layout));
  }

  /** An alias is another global's address, and so may an ifunc be once it is resolved. */
  private static boolean hasOwnAddress(DataLayout layout, GlobalValue global) {
    GlobalAttributes attributes = global.attributes();
    Type type = attributes.valueType();
    return !(global instanceof GlobalAlias || global instanceof GlobalIFunc)
        && !attributes.isInterposable()
        && !attributes.has(Trait.UNNAMED_ADDR)
        && !(global instanceof GlobalVariable
            && (!layout.hasFixedSize(type) || layout.allocSize(type) == 0));
  }
}
