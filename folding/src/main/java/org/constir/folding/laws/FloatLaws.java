package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.ir.BinaryOpcode.FADD;
import static org.constir.ir.BinaryOpcode.FDIV;
import static org.constir.ir.BinaryOpcode.FMUL;
import static org.constir.ir.BinaryOpcode.FREM;
import static org.constir.ir.BinaryOpcode.FSUB;
import static org.constir.ir.CastOpcode.FP_EXT;
import static org.constir.ir.CastOpcode.FP_TRUNC;
import static org.constir.ir.CastOpcode.SI_TO_FP;
import static org.constir.ir.CastOpcode.UI_TO_FP;
import static org.constir.ir.Intrinsic.EXPERIMENTAL_CONSTRAINED;
import static org.constir.ir.OtherOpcode.FNEG;
import static org.constir.ir.OtherOpcode.SELECT;

import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApFloat;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** All the laws of floats, and the one that holds for every operation on them. */
final class FloatLaws {
  private static final Opcode[] ESTIMATED =
      Stream.<Opcode>concat(
              Stream.of(
                  FADD, FSUB, FMUL, FDIV, FREM, FNEG, SELECT, FP_EXT, FP_TRUNC, SI_TO_FP, UI_TO_FP),
              Stream.of(Intrinsic.values())
                  .filter(each -> each.isLanewise() && !Shapes.isIntegerArithmetic(each))
                  .filter(each -> each != EXPERIMENTAL_CONSTRAINED))
          .toArray(Opcode[]::new);

  static final List<Law> ALL =
      Stream.of(
              FloatArithmeticLaws.ALL,
              FloatIntrinsicLaws.ALL,
              ExtremumLaws.ALL,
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
    if (!FloatLanes.areFloats(type) || Literals.anyOperand(operation, Constant::isUndefOrPoison)) {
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
}
