package org.constir.folding.analysis;

import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.EXACT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.Intrinsic.ABS;
import static org.constir.ir.Intrinsic.CTLZ;
import static org.constir.ir.Intrinsic.CTTZ;
import static org.constir.ir.OtherOpcode.GET_ELEMENT_PTR;

import java.util.stream.Stream;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;

/** Proves that operands keep an operation's promises, and are ones that it is defined for. */
final class Promises {
  private Promises() {}

  static boolean areKept(Analysis analysis, ConstantExpr node) {
    if (node.operandCount() == 0 || !Shapes.hasBits(node.operand(0).type())) {
      return false;
    }
    Constant x = node.operand(0);
    Estimate first = analysis.estimate(x);
    Opcode opcode = node.opcode();
    if (opcode instanceof BinaryOpcode binary) {
      return binary(analysis, binary, node.flags(), x, node.operand(1));
    } else if (opcode instanceof IntPredicate) {
      Estimate second = analysis.estimate(node.operand(1));
      return (first.isNegative() && second.isNegative())
          || (first.isNonNegative() && second.isNonNegative())
          || analysis.holds(EQ, x, node.operand(1));
    } else if (opcode == TRUNC) {
      int lost = first.width() - analysis.width(node.type());
      return (!node.flags().contains(NUW) || first.bits().zeros().leadingOnes() >= lost)
          && (!node.flags().contains(NSW) || first.signBits() > lost);
    } else if (opcode == ZEXT || opcode == CastOpcode.UI_TO_FP) {
      return first.isNonNegative();
    } else if (opcode == ABS) {
      return !first.allows(ApInt.signedMin(first.width()));
    } else if (opcode == GET_ELEMENT_PTR) {
      return node.operands().stream().skip(1).allMatch(i -> analysis.estimate(i).isZero());
    }
    return (opcode == CTLZ || opcode == CTTZ) && analysis.isNonZero(x);
  }

  private static boolean binary(
      Analysis analysis, BinaryOpcode opcode, Flags flags, Constant x, Constant y) {
    Estimate a = analysis.estimate(x);
    Estimate b = analysis.estimate(y);
    int width = a.width();
    if (opcode.isShift() && !Literals.isBelow(b.unsignedMax(), width)) {
      return false;
    }
    return switch (opcode) {
      case OR -> a.bits().zeros().or(b.bits().zeros()).isAllOnes();
      case LSHR, ASHR ->
          !flags.contains(EXACT) || a.bits().trailingZeros() >= b.unsignedMax().word(0);
      case UDIV, UREM -> analysis.isNonZero(y) && (!flags.contains(EXACT) || a.isZero());
      case SDIV, SREM ->
          analysis.isNonZero(y)
              && (!flags.contains(EXACT) || a.isZero())
              && !(a.allows(ApInt.signedMin(width)) && b.allows(ApInt.allOnes(width)));
      default ->
          Stream.of(new Overflow(opcode, true), new Overflow(opcode, false))
              .filter(overflow -> flags.contains(overflow.promise()))
              .allMatch(overflow -> overflow.isImpossible(analysis, x, y));
    };
  }
}
