package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.folding.laws.Terms.exact;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.OtherOpcode.INSERT_ELEMENT;
import static org.constir.ir.OtherOpcode.SELECT;
import static org.constir.ir.OtherOpcode.SHUFFLE_VECTOR;
import static org.constir.number.FloatOrder.EQUAL;
import static org.constir.number.FloatOrder.GREATER;
import static org.constir.number.FloatOrder.LESS;
import static org.constir.number.FloatOrder.UNORDERED;

import java.util.List;
import java.util.stream.IntStream;
import org.constir.folding.analysis.FloatAnalysis;
import org.constir.folding.analysis.FloatTests;
import org.constir.folding.facts.FloatOrders;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.FloatFormat;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * A {@code select} with an arm that is chosen only where two floats compare equal. They then have
 * the same bits, unless they are zeros or are read as zeros.
 */
final class FloatSelectLaws {
  private static final int DEEPEST = 3;

  static final List<Law> ALL =
      List.of(
          law(
                  "it chooses between two floats where they are equal",
                  FloatSelectLaws::eitherOfEqual,
                  SELECT)
              .onlyFor(operand(0, Outline.shapes(ConstantKind.COMPARE))),
          law(
                  "its arms agree where a float equals a literal",
                  FloatSelectLaws::bySubstitution,
                  SELECT)
              .onlyFor(operand(0, Outline.shapes(ConstantKind.COMPARE))));

  private FloatSelectLaws() {}

  /** Returns the index of the arm that is chosen only for equal floats, or 0. */
  private static int equalArm(Scope scope, ConstantExprKeyType select) {
    if (!(opcodeOf(select.operand(0)) instanceof FloatPredicate predicate)
        || predicate.holdsFor(LESS) != predicate.holdsFor(GREATER)
        || predicate.holdsFor(LESS) == predicate.holdsFor(EQUAL)) {
      return 0;
    }
    ConstantExprKeyType comparison = ConstantExprKeyType.of((ConstantExpr) select.operand(0));
    if (Literals.anyOperand(comparison, Shapes::hasUndefLane)
        || FloatLanes.format(comparison.operand(0).type()) == FloatFormat.PPC_FP128
        || Literals.anyOperand(comparison, x -> !scope.analysis().floats().isNeverFlushed(x))) {
      return 0;
    }
    boolean takesNaNs =
        predicate.holdsFor(UNORDERED) == predicate.holdsFor(EQUAL)
            && (FloatTests.orders(scope.analysis(), comparison) & FloatOrders.UNORDERED) != 0;
    return takesNaNs ? 0 : predicate.holdsFor(EQUAL) ? 1 : 2;
  }

  private static @Nullable Constant eitherOfEqual(Scope scope, ConstantExprKeyType select) {
    int arm = equalArm(scope, select);
    if (arm == 0) {
      return null;
    }
    List<Constant> compared = select.operand(0).operands();
    FloatAnalysis floats = scope.analysis().floats();
    return compared.contains(select.operand(1))
            && compared.contains(select.operand(2))
            && (select.flags().contains(Flags.NSZ)
                || compared.stream().anyMatch(x -> !floats.estimate(x).mayBe(Magnitudes.ZERO)))
        ? select.operand(3 - arm)
        : null;
  }

  private static @Nullable Constant bySubstitution(Scope scope, ConstantExprKeyType select) {
    int arm = equalArm(scope, select);
    Constant comparison = select.operand(0);
    if (arm == 0
        || !scope.analysis().floats().environment().isDefault()
        || !FloatLanes.all(comparison.operand(1), number -> !number.isZero())
        || Literals.anyOperand(select, Shapes::hasUndefLane)) {
      return null;
    }
    Substitution substitution =
        new Substitution(scope, comparison.operand(0), comparison.operand(1));
    Constant other = select.operand(3 - arm);
    Constant chosen = substitution.refined(select.operand(arm));
    return chosen == other || chosen == substitution.exact(other, DEEPEST) ? other : null;
  }

  private record Substitution(Scope scope, Constant from, Constant to) {
    /** Returns a literal or an existing node that may stand for a value, or else the value. */
    Constant refined(Constant value) {
      ConstantExprKeyType operation = value == from ? null : onExactOperands(value, DEEPEST);
      Constant reduced = operation == null ? null : scope.reduceAside(Spelling.inOrder(operation));
      return value == from ? to : reduced != null ? reduced : value;
    }

    /** Returns the literal that a value is certain to be, or else the value. */
    Constant exact(Constant value, int depth) {
      ConstantExprKeyType operation = value == from ? null : onExactOperands(value, depth);
      // A flag, a NaN and a library's function each leave a choice.
      if (operation == null
          || operation.flags() != Flags.NONE
          || operation.kind() == ConstantKind.INTRINSIC
          || !operation.operands().stream().allMatch(Shapes::isLiteral)) {
        return value == from ? to : value;
      }
      Constant folded = scope.reduce(operation);
      return folded != null && isDetermined(folded) ? folded : value;
    }

    private static boolean isDetermined(Constant folded) {
      if (!FloatLanes.areFloats(folded.type())) {
        return !Shapes.hasUndefLane(folded);
      }
      return FloatLanes.all(folded, x -> !x.isNaN());
    }

    private @Nullable ConstantExprKeyType onExactOperands(Constant value, int depth) {
      ConstantExprKeyType operation =
          depth == 0 || !scope.analysis().canAffordStep() ? null : Shapes.operation(value);
      if (operation == null
          || (from.type() instanceof VectorType && !keepsLanes(operation))
          || Literals.anyOperand(operation, Shapes::hasUndefLane)) {
        return null;
      }
      List<Constant> operands =
          operation.operands().stream().map(x -> exact(x, depth - 1)).toList();
      return operands.equals(operation.operands()) ? null : operation.withOperands(operands);
    }
  }

  private static boolean keepsLanes(ConstantExprKeyType operation) {
    if (operation.opcode() == SHUFFLE_VECTOR) {
      List<Integer> mask = operation.indices();
      return operation.type() == operation.operand(0).type()
          && !operation.type().isScalable()
          && IntStream.range(0, mask.size())
              .allMatch(i -> mask.get(i) < 0 || mask.get(i) % mask.size() == i);
    }
    return Shapes.isLanewise(operation)
        || operation.opcode() == INSERT_ELEMENT
        || (operation.opcode() instanceof Intrinsic intrinsic && intrinsic.isLanewise());
  }
}
