package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.ir.BinaryOpcode.FADD;
import static org.constir.ir.BinaryOpcode.FDIV;
import static org.constir.ir.BinaryOpcode.FMUL;
import static org.constir.ir.BinaryOpcode.FREM;
import static org.constir.ir.BinaryOpcode.FSUB;
import static org.constir.ir.CastOpcode.SI_TO_FP;
import static org.constir.ir.CastOpcode.UI_TO_FP;
import static org.constir.ir.Intrinsic.COPYSIGN;
import static org.constir.ir.Intrinsic.FABS;
import static org.constir.ir.Intrinsic.FMA;
import static org.constir.ir.Intrinsic.FMULADD;
import static org.constir.ir.Intrinsic.LDEXP;
import static org.constir.ir.Intrinsic.SQRT;
import static org.constir.ir.Nodes.flagsOf;
import static org.constir.ir.Nodes.typeOf;

import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.FNegConstantExpr;
import org.constir.ir.Flags;
import org.constir.ir.Opcode;
import org.constir.ir.Placeholder;
import org.constir.number.ApFloat;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** All the laws of floats, and the one that rests on an estimate alone. */
final class FloatLaws {
  private static final int NEAR = 3;

  /** The operations that can make one value of several. */
  private static final Opcode[] ESTIMATED = {
    FADD, FSUB, FMUL, FDIV, FREM, FMA, FMULADD, SI_TO_FP, UI_TO_FP, FABS, COPYSIGN, SQRT, LDEXP
  };

  static final List<Law> ALL =
      Stream.of(
              FloatArithmeticLaws.ALL,
              FloatIntrinsicLaws.ALL,
              FloatExtremumLaws.ALL,
              FloatCompareLaws.ALL,
              FloatSelectLaws.ALL,
              ConstrainedLaws.ALL,
              List.of(
                  law(
                      "its classes and bounds leave one float, or none",
                      FloatLaws::onlyValue,
                      ESTIMATED)))
          .flatMap(List::stream)
          .toList();

  private FloatLaws() {}

  /** The default folder chooses what an undef or poison operand gives. */
  private static @Nullable Constant onlyValue(Scope scope, ConstantExprKeyType operation) {
    Type type = operation.type();
    if (mayPassAnyNaN(scope, operation)
        || Literals.anyOperand(operation, Shapes::isUndefOrPoison)) {
      return null;
    }
    FloatEstimate estimate = scope.analysis().floats().estimate(operation);
    if (estimate.isEmpty()) {
      return scope.poison(type);
    } else if (estimate.magnitudes() == Magnitudes.ZERO && operation.flags().contains(Flags.NSZ)) {
      return scope.zero(type);
    }
    ApFloat value = estimate.value();
    return value == null ? null : FloatTerms.number(scope, type, value);
  }

  /** This is the usual case, and spares the estimate. */
  private static boolean mayPassAnyNaN(Scope scope, ConstantExprKeyType operation) {
    if (operation.flags().contains(Flags.NNAN) || !scope.analysis().knowledge().isEmpty()) {
      return false;
    }
    return operation.opcode() instanceof BinaryOpcode
        ? mayBeAnyNaN(operation.operand(0), NEAR) || mayBeAnyNaN(operation.operand(1), NEAR)
        : mayBeAnyNaN(operation.operand(0), NEAR);
  }

  /** Returns whether a NaN can come from an unknown through a few steps that pass NaNs on. */
  private static boolean mayBeAnyNaN(Constant value, int depth) {
    if (depth == 0 || flagsOf(value).contains(Flags.NNAN) || !FloatLanes.areFloats(typeOf(value))) {
      return false;
    } else if (value instanceof BinaryConstantExpr binary) {
      return mayBeAnyNaN(binary.left(), depth - 1) || mayBeAnyNaN(binary.right(), depth - 1);
    }
    return value instanceof FNegConstantExpr negation
        ? mayBeAnyNaN(negation.source(), depth - 1)
        : value instanceof Placeholder;
  }
}
