package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.Trait.GIVES_VECTOR;
import static org.constir.folding.laws.Outline.anyOperand;
import static org.constir.folding.laws.Outline.having;
import static org.constir.ir.CastOpcode.PTR_TO_ADDR;
import static org.constir.ir.CastOpcode.PTR_TO_INT;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.OtherOpcode.EXTRACT_ELEMENT;
import static org.constir.ir.OtherOpcode.EXTRACT_VALUE;
import static org.constir.ir.OtherOpcode.SELECT;

import com.google.common.collect.ObjectArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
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

  private static final Opcode[] OR_SELECT = ObjectArrays.concat(ON_INTEGERS, SELECT);

  /** These come before the families' laws, which then need not think of poison operands. */
  static final List<Law> FIRST =
      List.of(
          law("an operand is poison", GeneralLaws::passPoisonOn, ON_INTEGERS)
              .onlyFor(anyOperand(Outline.POISON)));

  /** These cost the most, so they come last. */
  static final List<Law> LAST =
      List.of(
          law(
              ONE_VALUE,
              OnlyValue::reduce,
              ObjectArrays.concat(ON_INTEGERS, OTHERS_WITH_ESTIMATES, Opcode.class)),
          law("it is the same for both outcomes of a condition", CaseSplit::reduce, OR_SELECT)
              .onlyFor(CaseSplit.OUTLINES),
          law("each lane has its own reason", LaneSplit::reduce, ON_INTEGERS)
              .onlyFor(having(GIVES_VECTOR)));

  private GeneralLaws() {}

  private static @Nullable Constant passPoisonOn(Scope scope, ConstantExprKeyType operation) {
    return Literals.anyOperand(operation, PoisonValue.class::isInstance)
        ? scope.poison(operation.type())
        : null;
  }
}
