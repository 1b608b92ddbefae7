package org.constir.folding.laws;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Intrinsic.FSHL;
import static org.constir.ir.Intrinsic.FSHR;
import static org.constir.ir.Intrinsic.SCMP;
import static org.constir.ir.Intrinsic.UCMP;
import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.analysis.Analysis;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Opcode;
import org.constir.ir.Placeholder;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** Reduces an operation on integers whose estimate leaves one value. */
final class OnlyValue {
  private OnlyValue() {}

  /** The default folder chooses what an undef operand gives. */
  static @Nullable Constant reduce(Scope scope, ConstantExprKeyType operation) {
    if (!(operation.type().scalarType() instanceof IntegerType)
        || operation.opcode() instanceof IntPredicate
        || Literals.anyOperand(operation, Shapes::isUndefOrPoison)
        || followsAnOperand(scope.analysis(), operation)) {
      return null;
    }
    Estimate estimate = scope.analysis().estimate(operation);
    ApInt value = estimate.value();
    return value == null ? null : scope.number(operation.type(), value);
  }

  /** Returns whether a result nearly always varies with an operand, so an estimate is in vain. */
  private static boolean followsAnOperand(Analysis analysis, ConstantExprKeyType operation) {
    Opcode opcode = operation.opcode();
    // The literals that absorb a placeholder, as 0 does in a product, have laws of their own.
    boolean onPlaceholder =
        opcode instanceof BinaryOpcode && operation.operand(0) instanceof Placeholder;
    if ((losesNoBits(operation) || onPlaceholder) && analysis.knowledge().isEmpty()) {
      return true;
    } else if (!Shapes.isLanewise(operation)
        || Shapes.isBoolean(typeOf(operation.operand(0)))
        || opcode == SCMP
        || opcode == UCMP
        || opcode == FSHL
        || opcode == FSHR) {
      return false;
    }
    boolean varies = false;
    for (int i = operation.operandCount() - 1; i >= 0; i--) {
      Estimate operand = analysis.estimate(operation.operand(i));
      if (operand.width() > 1 && (operand.isZero() || operand.bits().ones().isAllOnes())) {
        return false; // It may absorb the other.
      }
      varies |= operand.isUnknown();
    }
    return varies;
  }

  private static boolean losesNoBits(ConstantExprKeyType operation) {
    Opcode opcode = operation.opcode();
    return opcode == ADD
        || opcode == SUB
        || opcode == XOR
        || opcode == ZEXT
        || opcode == SEXT
        || (opcode == MUL && operation.flags() != Flags.NONE);
  }
}
