package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.ir.BinaryOpcode.FADD;
import static org.constir.ir.BinaryOpcode.FDIV;
import static org.constir.ir.BinaryOpcode.FMUL;
import static org.constir.ir.BinaryOpcode.FREM;
import static org.constir.ir.BinaryOpcode.FSUB;
import static org.constir.ir.Intrinsic.EXPERIMENTAL_CONSTRAINED;
import static org.constir.ir.Intrinsic.FMA;
import static org.constir.ir.Intrinsic.FMULADD;
import static org.constir.ir.Intrinsic.LDEXP;
import static org.constir.ir.OtherOpcode.FNEG;

import java.util.List;
import java.util.Set;
import org.constir.folding.analysis.FloatAnalysis;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Constraint;
import org.constir.ir.Flags;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.Rounding;
import org.jspecify.annotations.Nullable;

/** The constrained intrinsics, whose rounding mode and exceptions may matter. */
final class ConstrainedLaws {
  private static final Set<Opcode> ARITHMETIC = Set.of(FADD, FSUB, FMUL, FDIV, FREM, FMA, FMULADD);

  static final List<Law> ALL =
      List.of(
          law(
              "in the default environment, the plain operation's laws hold",
              ConstrainedLaws::asPlain,
              EXPERIMENTAL_CONSTRAINED),
          law(
              "an operand is poison, or a NaN whose exception may be lost",
              ConstrainedLaws::withSpecialOperand,
              EXPERIMENTAL_CONSTRAINED),
          law(
              "adding zero changes nothing in this rounding mode",
              ConstrainedLaws::plusZero,
              EXPERIMENTAL_CONSTRAINED),
          law(
              "scaling a zero or an infinity is exact",
              ConstrainedLaws::unscaled,
              EXPERIMENTAL_CONSTRAINED));

  private ConstrainedLaws() {}

  private static Constraint constraint(ConstantExprKeyType call) {
    return call.constraint().orElseThrow();
  }

  private static @Nullable Constant asPlain(Scope scope, ConstantExprKeyType call) {
    Constraint constraint = constraint(call);
    boolean nearest =
        !constraint.rounds() || constraint.rounding().orElse(null) == Rounding.NEAREST_EVEN;
    // Literals would be folded in the folder's own rounding mode.
    boolean usesLaws =
        !call.operands().stream().allMatch(Shapes::isLiteral)
            || scope.analysis().floats().environment().isDefault();
    return nearest && usesLaws && constraint.exceptions() == Constraint.Exceptions.IGNORE
        ? scope.reduce(Spelling.inOrder(call.unconstrained()))
        : null;
  }

  private static @Nullable Constant withSpecialOperand(Scope scope, ConstantExprKeyType call) {
    Constraint constraint = constraint(call);
    if (!ARITHMETIC.contains(constraint.operation())) {
      return null;
    } else if (Literals.anyOperand(call, PoisonValue.class::isInstance)) {
      return scope.poison(call.type());
    }
    for (Constant operand : call.operands()) {
      if (FloatArithmeticLaws.breaks(operand, call)) {
        return scope.poison(call.type());
      } else if (constraint.exceptions() != Constraint.Exceptions.STRICT
          && FloatLanes.all(operand, ApFloat::isNaN)) {
        return FloatLanes.map(operand, ApFloat::quieted);
      }
    }
    return null;
  }

  private static @Nullable Constant plusZero(Scope scope, ConstantExprKeyType call) {
    Opcode opcode = constraint(call).operation();
    if (opcode != FADD && opcode != FSUB) {
      return null;
    }
    Constant left = call.operand(0);
    Constant right = call.operand(1);
    if (leaves(scope, call, left, right, opcode == FSUB)) {
      return left;
    }
    Constant added = opcode == FADD ? right : Shapes.is(right, FNEG) ? right.operand(0) : null;
    return added != null && leaves(scope, call, added, left, false) ? added : null;
  }

  /** Zeros of opposite signs add up to 0.0, or to -0.0 when rounding down. */
  private static boolean leaves(
      Scope scope, ConstantExprKeyType call, Constant x, Constant zero, boolean subtracted) {
    FloatAnalysis floats = scope.analysis().floats();
    if (!FloatLanes.all(zero, ApFloat::isZero) || !floats.isNeverFlushed(x)) {
      return false;
    }
    Constraint constraint = constraint(call);
    FloatEstimate value = floats.input(x, call.flags());
    FloatEstimate addend = subtracted ? floats.estimate(zero).negate() : floats.estimate(zero);
    Rounding rounding = constraint.rounding().orElse(null);
    boolean mayRoundDown = FloatAnalysis.mayRoundDown(constraint.rounding());
    int changed =
        (mayRoundDown ? value.positive() & addend.negative() : 0)
            | (rounding != Rounding.TOWARD_NEGATIVE ? value.negative() & addend.positive() : 0);
    return (changed == 0 || call.flags().contains(Flags.NSZ))
        && (constraint.exceptions() == Constraint.Exceptions.IGNORE
            || !value.mayBe(Magnitudes.SIGNALING));
  }

  private static @Nullable Constant unscaled(Scope scope, ConstantExprKeyType call) {
    Constant x = call.operand(0);
    return constraint(call).operation() == LDEXP
            && FloatLanes.all(x, number -> number.isZero() || number.isInfinite())
        ? x
        : null;
  }
}
