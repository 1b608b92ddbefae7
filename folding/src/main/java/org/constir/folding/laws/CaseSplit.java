package org.constir.folding.laws;

import static org.constir.folding.laws.Outline.Trait.ON_BOOLEANS;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;
import static org.constir.ir.OtherOpcode.SELECT;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import it.unimi.dsi.fastutil.objects.ObjectArraySet;
import java.util.List;
import java.util.Set;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.Intrinsic;
import org.constir.ir.Nodes;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.jspecify.annotations.Nullable;

/**
 * Reduces an operation for each outcome of a condition within its operands, and looks for one value
 * that is both results. This takes an operation through a {@code select} or an extended {@code i1},
 * and finds where one condition implies another.
 */
final class CaseSplit {
  /** A condition is an operand, or lies under one that is an operation. */
  static final Outline[] OUTLINES =
      ObjectArrays.concat(Outline.anyOperand(Outline.OPERATION), Outline.having(ON_BOOLEANS));

  private CaseSplit() {}

  static @Nullable Constant reduce(Scope scope, ConstantExprKeyType operation) {
    if (!Literals.anyOperand(operation, operand -> Nodes.operandCount(operand) > 0)
        && operation.operandCount() == 2
        && !(operation.opcode() instanceof Intrinsic)) {
      return null; // On conditions that are leaves, the truth table has said all.
    } else if (Literals.anyOperand(operation, Shapes::hasUndefLane)) {
      return null;
    }
    Set<Constant> conditions = new ObjectArraySet<>();
    int depth = operation.kind() == ConstantKind.COMPARE ? 2 : 1;
    for (int i = operation.opcode() == SELECT ? 1 : operation.operandCount(); i > 0; i--) {
      collectConditions(operation.operand(i - 1), depth, conditions);
    }
    if (operation.opcode() == SELECT) {
      conditions.remove(operation.operand(0)); // Its own laws have tried that one.
    }
    for (Constant condition : conditions) {
      Constant result =
          bearsOnTheRest(scope, condition, operation) && scope.canSuppose()
              ? split(scope, operation, condition)
              : null;
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  /** A condition that is one operand, and says nothing of the others, leaves them as they are. */
  private static boolean bearsOnTheRest(
      Scope scope, Constant condition, ConstantExprKeyType operation) {
    for (int i = 0; i < operation.operandCount(); i++) {
      Constant operand = operation.operand(i);
      if (operand != condition
          && Shapes.complemented(operand) != condition
          && scope.analysis().mayRelate(condition, operand)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the operands that make an operation poison if they are. */
  private static List<Constant> decisive(ConstantExprKeyType operation) {
    return operation.opcode() == SELECT ? List.of(operation.operand(0)) : operation.operands();
  }

  /** Finds the conditions that a value depends on, and that make it poison if they are. */
  @DontInline
  private static void collectConditions(Constant value, int depth, Set<Constant> found) {
    Constant negated = Shapes.complemented(value);
    Opcode opcode = opcodeOf(value);
    if (Shapes.isBoolean(typeOf(value)) && negated != null) {
      found.add(negated);
      return;
    } else if (Shapes.isBoolean(typeOf(value)) && !Shapes.isLiteral(value)) {
      found.add(value);
    }
    if (depth > 0 && (opcode == SELECT || opcode == ZEXT || opcode == SEXT)) {
      collectConditions(value.operand(0), depth - 1, found);
    } else if (depth > 1
        && (opcode instanceof BinaryOpcode
            || (opcode instanceof Intrinsic call && Shapes.isIntegerArithmetic(call)))) {
      value.operands().forEach(operand -> collectConditions(operand, depth - 1, found));
    }
  }

  @DontInline
  private static @Nullable Constant split(
      Scope scope, ConstantExprKeyType operation, Constant condition) {
    Outcome ifTrue = Outcome.of(new Case(scope, condition, true), operation);
    // An outcome that does not reduce can still be a part of the operation.
    if (ifTrue.result == null
        && (ifTrue.operation == operation
            || !Parts.anyNear(operation, ifTrue.operation::matches))) {
      return null;
    }
    Outcome ifFalse = Outcome.of(new Case(scope, condition, false), operation);
    if (ifTrue.result == null && ifFalse.result == null) {
      return null;
    } else if (ifFalse.result != null && ifTrue.allows(ifFalse.result)) {
      return ifFalse.result;
    } else if (ifTrue.result != null && ifFalse.allows(ifTrue.result)) {
      return ifTrue.result;
    }
    // These are poison only where the operation is.
    for (Constant candidate : Iterables.concat(List.of(condition), decisive(operation))) {
      if (typeOf(candidate) == operation.type()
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
