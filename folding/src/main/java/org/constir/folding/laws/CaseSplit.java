package org.constir.folding.laws;

import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.OtherOpcode.SELECT;

import com.google.common.collect.Iterables;
import java.util.List;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.jspecify.annotations.Nullable;

/**
 * Reduces an operation for each outcome of a condition within its operands, and looks for one value
 * that is both results. This takes an operation through a {@code select} or an extended {@code i1},
 * and finds where one condition implies another.
 */
final class CaseSplit {
  private CaseSplit() {}

  static @Nullable Constant reduce(Scope scope, ConstantExprKeyType operation) {
    if (Literals.anyOperand(operation, Shapes::hasUndefLane)) {
      return null;
    }
    int depth = operation.kind() == ConstantKind.COMPARE ? 2 : 1;
    Constant tried = null;
    for (int i = 0; i < Math.min(2, operation.operandCount()); i++) {
      Constant condition = conditionIn(operation.operand(i), depth);
      if (condition != null && condition != tried && scope.canSuppose()) {
        Constant result = split(scope, operation, condition);
        if (result != null) {
          return result;
        }
        tried = condition;
      }
    }
    return null;
  }

  /** Returns a condition that a value depends on, and that makes it poison if it is. */
  private static @Nullable Constant conditionIn(Constant value, int depth) {
    if (Shapes.isLiteral(value)) {
      return null;
    }
    Opcode opcode = Shapes.opcode(value);
    if (Shapes.isBoolean(value.type())) {
      Constant negated = Shapes.complemented(value);
      return negated != null ? negated : value;
    } else if (opcode == SELECT) {
      return Shapes.isLiteral(value.operand(0)) ? null : value.operand(0);
    } else if (opcode == ZEXT || opcode == SEXT) {
      return conditionIn(value.operand(0), depth - 1);
    } else if (depth > 1 && opcode instanceof BinaryOpcode) {
      Constant first = conditionIn(value.operand(0), depth - 1);
      return first != null ? first : conditionIn(value.operand(1), depth - 1);
    }
    return null;
  }

  private static @Nullable Constant split(
      Scope scope, ConstantExprKeyType operation, Constant condition) {
    Outcome ifTrue = Outcome.of(new Case(scope, condition, true), operation);
    Outcome ifFalse = Outcome.of(new Case(scope, condition, false), operation);
    if (ifTrue.result == null && ifFalse.result == null) {
      return null;
    } else if (ifFalse.result != null && ifTrue.allows(ifFalse.result)) {
      return ifFalse.result;
    } else if (ifTrue.result != null && ifFalse.allows(ifTrue.result)) {
      return ifTrue.result;
    }
    // These are poison only where the operation is.
    for (Constant candidate : Iterables.concat(List.of(condition), operation.operands())) {
      if (candidate.type() == operation.type()
          && ifTrue.agreesWith(candidate)
          && ifFalse.agreesWith(candidate)) {
        return candidate;
      }
    }
    return null;
  }

  /** An operation as it stands in one case, and what it reduces to there. */
  private record Outcome(Case in, ConstantExprKeyType operation, @Nullable Constant result) {
    static Outcome of(Case in, ConstantExprKeyType operation) {
      ConstantExprKeyType here = in.withOperandsHere(operation);
      Constant result = in.scope().reduce(here);
      Case reversed = result == null || !Shapes.isLiteral(result) ? in.reversed() : null;
      Constant other =
          reversed == null ? null : reversed.scope().reduce(reversed.withOperandsHere(operation));
      return new Outcome(in, here, other != null && Shapes.isLiteral(other) ? other : result);
    }

    /** Returns whether a value, poison or not, may stand for the operation in this case. */
    boolean allows(Constant value) {
      return result == value || result instanceof PoisonValue || operation.matches(value);
    }

    boolean agreesWith(Constant value) {
      return allows(value) || (result != null && result == in.valueOf(value));
    }
  }
}
