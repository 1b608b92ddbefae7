package org.constir.folding.analysis;

import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.Intrinsic.BITREVERSE;
import static org.constir.ir.Intrinsic.BSWAP;
import static org.constir.ir.Intrinsic.FSHL;
import static org.constir.ir.Intrinsic.FSHR;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.address.Address;
import org.constir.folding.address.Globals;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.constir.type.PointerType;
import org.constir.type.VectorType;

/** Proves two values equal or different, where their order cannot be known. */
final class Inequality {
  private Inequality() {}

  @DontInline
  static Orders orders(Analysis analysis, Constant left, Constant right) {
    if (Shapes.isZero(right) || Shapes.isZero(left)) {
      return differentIf(analysis.isNonZero(Shapes.isZero(right) ? left : right));
    } else if (typeOf(left).scalarType() instanceof PointerType) {
      return ofAddresses(analysis, left, right);
    }
    ApInt number = analysis.number(right);
    return (number != null && cannotBe(analysis, left, number))
            || changes(analysis, left, right)
            || changes(analysis, right, left)
        ? Orders.of(NE)
        : ofDifference(analysis, left, right).and(ofPermutations(analysis, left, right));
  }

  private static Orders differentIf(boolean certain) {
    return certain ? Orders.of(NE) : Orders.ANY;
  }

  /** A power of two has one bit, and a product that did not wrap is a multiple of its factor. */
  private static boolean cannotBe(Analysis analysis, Constant value, ApInt number) {
    ApInt factor = Shapes.is(value, MUL) ? analysis.number(value.operand(1)) : null;
    if (factor != null && !factor.isZero()) {
      return (Shapes.is(value, MUL, NUW) && !number.remainderUnsigned(factor).isZero())
          || (Shapes.is(value, MUL, NSW) && !number.remainderSigned(factor).isZero());
    }
    return number.bitCount() > 1 && analysis.isPowerOfTwoOrZero(value);
  }

  /** Returns whether a value is an operation on another that is certain to change it. */
  private static boolean changes(Analysis analysis, Constant changed, Constant value) {
    if (!(changed instanceof BinaryConstantExpr node)
        || !(node.left() == value || (node.right() == value && node.opcode().isCommutative()))) {
      return false;
    }
    Constant other = node.left() == value ? node.right() : node.left();
    return switch (node.opcode()) {
      case XOR -> analysis.isNonZero(other);
      case SHL -> analysis.isNonZero(other) && analysis.isNonZero(value);
      case MUL ->
          node.flags() != Flags.NONE
              && !analysis.estimate(other).allows(ApInt.one(analysis.width(other.type())))
              && analysis.isNonZero(value);
      default -> false;
    };
  }

  private static Orders ofPermutations(Analysis analysis, Constant left, Constant right) {
    Opcode opcode = opcodeOf(left);
    boolean alike =
        opcode == opcodeOf(right)
            && (opcode == BSWAP
                || opcode == BITREVERSE
                || ((opcode == FSHL || opcode == FSHR)
                    && left.operand(0) == left.operand(1)
                    && right.operand(0) == right.operand(1)
                    && left.operand(2) == right.operand(2)
                    && !Shapes.hasUndefLane(left.operand(2))));
    return alike
        ? analysis.orders(EQ, Orders.ANY, left.operand(0), right.operand(0)).equalityOnly()
        : Orders.ANY;
  }

  private static Orders ofDifference(Analysis analysis, Constant left, Constant right) {
    LinearForm difference = LinearForm.difference(analysis, left, right);
    while (difference.expand()) {
      ApInt number = difference.number();
      if (number != null) {
        return Orders.of(number.isZero() ? EQ : NE);
      } else if (difference.isNeverZero()) {
        return Orders.of(NE);
      }
    }
    return Orders.ANY;
  }

  static Orders ofAddresses(Analysis analysis, Constant left, Constant right) {
    if (typeOf(left) instanceof VectorType) {
      return ofDifference(analysis, left, right);
    }
    Address a = Address.of(analysis.layout(), left);
    Address b = Address.of(analysis.layout(), right);
    return areInDifferentObjects(analysis, a, b)
        ? Orders.of(NE)
        : ofDifference(analysis, left, right);
  }

  /** If the two were equal, one object would start inside the other. */
  private static boolean areInDifferentObjects(Analysis analysis, Address a, Address b) {
    long sizeOfA = stackSize(analysis, a.base());
    long sizeOfB = stackSize(analysis, b.base());
    if (a.base() == b.base() || (sizeOfA == 0 && sizeOfB == 0)) {
      return false;
    }
    sizeOfA = Math.max(sizeOfA, Globals.leastSize(analysis.layout(), a.base()));
    sizeOfB = Math.max(sizeOfB, Globals.leastSize(analysis.layout(), b.base()));
    ApInt distance = a.offset().subtract(b.offset());
    return sizeOfA > 0
        && sizeOfB > 0
        && (Literals.isBelow(distance, sizeOfA) || Literals.isBelow(distance.negate(), sizeOfB));
  }

  private static long stackSize(Analysis analysis, Constant pointer) {
    Fact.StackObject object = analysis.knowledge().stated(pointer, Fact.StackObject.class);
    return object == null ? 0 : object.bytes();
  }
}
