package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.ir.CastOpcode.PTR_TO_ADDR;
import static org.constir.ir.CastOpcode.PTR_TO_INT;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.OtherOpcode.EXTRACT_ELEMENT;
import static org.constir.ir.OtherOpcode.EXTRACT_VALUE;

import com.google.common.collect.ObjectArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** The laws that hold for many operations alike. */
final class GeneralLaws {
  static final String ONE_VALUE = "its known bits and its range leave one value";

  private static final Opcode[] ON_INTEGERS =
      Stream.<Opcode[]>of(BinaryOpcode.values(), IntPredicate.values(), Intrinsic.values())
          .flatMap(Arrays::stream)
          .filter(
              opcode ->
                  opcode instanceof Intrinsic intrinsic
                      ? Shapes.isIntegerArithmetic(intrinsic)
                      : !(opcode instanceof BinaryOpcode binary && binary.isFloatingPoint()))
          .toArray(Opcode[]::new);

  private static final Opcode[] OTHERS_WITH_ESTIMATES = {
    TRUNC, ZEXT, SEXT, PTR_TO_INT, PTR_TO_ADDR, EXTRACT_VALUE, EXTRACT_ELEMENT
  };

  /** These come before the families' laws, which then need not think of poison operands. */
  static final List<Law> FIRST =
      List.of(law("an operand is poison", GeneralLaws::passPoisonOn, ON_INTEGERS));

  /** These cost the most, so they come last. */
  static final List<Law> LAST =
      List.of(
          law(
              ONE_VALUE,
              GeneralLaws::onlyValue,
              ObjectArrays.concat(ON_INTEGERS, OTHERS_WITH_ESTIMATES, Opcode.class)),
          law("it is the same for both outcomes of a condition", CaseSplit::reduce, ON_INTEGERS));

  private GeneralLaws() {}

  private static @Nullable Constant passPoisonOn(Scope scope, ConstantExprKeyType operation) {
    return Literals.anyOperand(operation, PoisonValue.class::isInstance)
        ? scope.poison(operation.type())
        : null;
  }

  /** The default folder chooses what an undef operand gives. */
  private static @Nullable Constant onlyValue(Scope scope, ConstantExprKeyType operation) {
    if (!(operation.type().scalarType() instanceof IntegerType)
        || operation.opcode() instanceof IntPredicate
        || Literals.anyOperand(operation, Constant::isUndefOrPoison)) {
      return null;
    }
    Estimate estimate = scope.analysis().estimate(operation);
    ApInt value = estimate.value();
    return value == null ? null : scope.number(operation.type(), value);
  }
}
