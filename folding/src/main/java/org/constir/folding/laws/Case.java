package org.constir.folding.laws;

import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.Nodes.typeOf;
import static org.constir.ir.OtherOpcode.SELECT;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.Flags;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** One outcome of a condition, and what values come to in the lanes where it is so. */
final class Case {
  private static final int DEEPEST = 3;

  private final Scope scope;
  private final Constant condition;
  private final boolean outcome;

  /** A value, and another that the condition makes equal to it and that is to stand for it. */
  private record Substitution(Constant from, Constant to) {}

  private final @Nullable Substitution substitution;

  Case(Scope outside, Constant condition, boolean outcome) {
    this.scope = outside.supposing(condition, outcome);
    this.condition = condition;
    this.outcome = outcome;
    this.substitution = substitution(outside, condition, outcome);
  }

  private Case(Case same, Substitution substitution) {
    this.scope = same.scope;
    this.condition = same.condition;
    this.outcome = same.outcome;
    this.substitution = substitution;
  }

  /** Equal addresses need not be the same pointer, so only a null that is no object stands in. */
  private static @Nullable Substitution substitution(
      Scope scope, Constant condition, boolean outcome) {
    if (!Shapes.is(condition, outcome ? EQ : NE) && (outcome || !Shapes.is(condition, XOR))) {
      return null;
    }
    // A literal is never replaced, since some operands must stay literals.
    int first = Shapes.isLiteral(condition.operand(0)) ? 1 : 0;
    Constant left = condition.operand(first);
    Constant right = condition.operand(1 - first);
    boolean interchangeable =
        typeOf(left).scalarType() instanceof IntegerType
            || (Shapes.isZero(right)
                && scope.analysis().isNullInvalid(typeOf(left))
                && scope.analysis().comparesAllBits(typeOf(left)));
    return interchangeable
            && !Shapes.isLiteral(left)
            && !Shapes.hasUndefLane(left)
            && !Shapes.hasUndefLane(right)
        ? new Substitution(left, right)
        : null;
  }

  /** Returns this case with its two equal values in each other's roles, if that could help. */
  @Nullable Case reversed() {
    return substitution == null || Shapes.isLiteral(substitution.to)
        ? null
        : new Case(this, new Substitution(substitution.to, substitution.from));
  }

  Scope scope() {
    return scope;
  }

  /** Returns a literal or an existing node that may stand for a value here, or else the value. */
  Constant valueOf(Constant value) {
    return valueOf(value, DEEPEST);
  }

  @DontInline
  private Constant valueOf(Constant value, int depth) {
    if (substitution != null && value == substitution.from) {
      return substitution.to;
    } else if (value == condition) {
      return scope.bool(typeOf(value), outcome);
    } else if (Shapes.isLiteral(value)) {
      return scope.withoutPoisonLanes(value);
    }
    Constant noted = scope.notedValue(value);
    ConstantExprKeyType operation = noted == null && depth > 0 ? Shapes.operation(value) : null;
    if (operation == null || !isDetermined(operation)) {
      return noted != null ? noted : value;
    }
    Constant arm = operation.opcode() == SELECT ? chosenArm(operation, depth - 1) : null;
    if (arm != null) {
      return valueOf(arm, depth - 1);
    }
    ConstantExprKeyType here = withOperandsHere(operation, depth - 1);
    Constant reduced =
        here != operation || hasNotedOperand(here) ? scopeOfPart(here).reduce(here) : null;
    return reduced != null ? reduced : value;
  }

  /** A second supposition seldom repays its cost, but a logical and or or has no other laws. */
  private Scope scopeOfPart(ConstantExprKeyType part) {
    return part.opcode() == SELECT && Shapes.isBoolean(part.type())
        ? scope
        : scope.withoutSupposing();
  }

  private @Nullable Constant chosenArm(ConstantExprKeyType select, int depth) {
    ApInt outcome = Literals.integer(valueOf(select.operand(0), depth));
    return outcome == null ? null : select.operand(outcome.isOne() ? 1 : 2);
  }

  private boolean hasNotedOperand(ConstantExprKeyType operation) {
    return Literals.anyOperand(operation, scope.analysis().knowledge()::mentions);
  }

  /**
   * Returns whether each lane of an operation is fixed by that lane of its operands. Undef and most
   * float operations leave a choice, and a value that stays may choose otherwise than its stand-in.
   */
  @DontInline
  private static boolean isDetermined(ConstantExprKeyType operation) {
    if (!Shapes.isLanewise(operation)) {
      return false;
    }
    boolean exact =
        operation.opcode() == SELECT
            ? operation.flags() == Flags.NONE
            : Shapes.hasBits(operation.type())
                && (operation.kind() == ConstantKind.COMPARE
                    || Shapes.hasBits(typeOf(operation.operand(0))));
    return exact && !Literals.anyOperand(operation, Shapes::hasUndefLane);
  }

  /** Returns an operation on what its operands come to here. */
  ConstantExprKeyType withOperandsHere(ConstantExprKeyType operation) {
    return withOperandsHere(operation, DEEPEST - 1);
  }

  @DontInline
  private ConstantExprKeyType withOperandsHere(ConstantExprKeyType operation, int depth) {
    List<Constant> changed = null;
    for (int i = 0; i < operation.operandCount(); i++) {
      Constant here = valueOf(operation.operand(i), depth);
      if (here != operation.operand(i)) {
        changed = changed != null ? changed : new ArrayList<>(operation.operands());
        changed.set(i, here);
      }
    }
    return Spelling.inOrder(changed == null ? operation : operation.withOperands(changed));
  }

  /**
   * Returns whether a value is another here, wherever neither is poison.
   *
   * @param reduced what the first comes to
   */
  boolean agree(Constant value, Constant reduced, Constant other) {
    if (reduced == other || reduced == valueOf(other)) {
      return true;
    }
    ConstantExprKeyType operation = substitution == null ? null : Shapes.operation(value);
    return operation != null
        && Shapes.is(other, operation.opcode())
        && isDetermined(operation)
        && withOperandsHere(operation).matches(other);
  }
}
