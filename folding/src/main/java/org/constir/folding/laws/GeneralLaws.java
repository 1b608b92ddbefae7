package org.constir.folding.laws;

import static java.util.Objects.requireNonNull;
import static org.constir.folding.laws.Law.law;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.PTR_TO_ADDR;
import static org.constir.ir.CastOpcode.PTR_TO_INT;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Intrinsic.FSHL;
import static org.constir.ir.Intrinsic.FSHR;
import static org.constir.ir.Intrinsic.SCMP;
import static org.constir.ir.Intrinsic.UCMP;
import static org.constir.ir.OtherOpcode.EXTRACT_ELEMENT;
import static org.constir.ir.OtherOpcode.EXTRACT_VALUE;
import static org.constir.ir.OtherOpcode.SELECT;

import com.google.common.collect.ObjectArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.VectorType;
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
  private static final int MOST_LANES = 16;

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
          law("it is the same for both outcomes of a condition", CaseSplit::reduce, OR_SELECT),
          law("each lane has its own reason", GeneralLaws::byLanes, ON_INTEGERS));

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
        || Literals.anyOperand(operation, Constant::isUndefOrPoison)
        || followsAnOperand(scope.analysis(), operation)) {
      return null;
    }
    Estimate estimate = scope.analysis().estimate(operation);
    ApInt value = estimate.value();
    return value == null ? null : scope.number(operation.type(), value);
  }

  /** Returns whether a result must vary with an operand, so that estimating it would be in vain. */
  private static boolean followsAnOperand(Analysis analysis, ConstantExprKeyType operation) {
    Opcode opcode = operation.opcode();
    boolean oneToOne =
        opcode == ADD || opcode == SUB || opcode == XOR || opcode == ZEXT || opcode == SEXT;
    if (oneToOne && analysis.knowledge().isEmpty()) {
      return true;
    } else if (analysis.knowledge().isEmpty()
        && operation.operand(0) instanceof Placeholder
        && opcode instanceof BinaryOpcode) {
      return true; // The literals that absorb an operand have laws of their own.
    } else if (!Shapes.isLanewise(operation)
        || Shapes.isBoolean(operation.operand(0).type())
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

  /** Where literals differ from lane to lane, each lane may reduce though the whole does not. */
  private static @Nullable Constant byLanes(Scope scope, ConstantExprKeyType operation) {
    if (!(operation.type() instanceof VectorType type)
        || type.isScalable()
        || type.length() > MOST_LANES
        || !Literals.anyOperand(operation, operand -> hasUnevenLiteral(operand, 2))
        || scope.analysis().isOfOneLane()
        || !scope.canSuppose()) {
      return null;
    }
    List<Constant> results = new ArrayList<>();
    for (int lane = 0; lane < type.length(); lane++) {
      Constant result = scope.inLane(lane).reduce(operation);
      if (result == null) {
        return null;
      }
      results.add(Shapes.isLiteral(result) ? requireNonNull(Members.at(result, lane)) : result);
    }
    if (results.stream().allMatch(Shapes::isLiteral)) {
      return scope.context().aggregate(type, results);
    }
    results.removeIf(PoisonValue.class::isInstance);
    return Set.copyOf(results).size() == 1 ? results.get(0) : null;
  }

  private static boolean hasUnevenLiteral(Constant value, int depth) {
    if (value instanceof ConstantData || value instanceof ConstantVector) {
      return value.type() instanceof VectorType && Shapes.number(value) == null;
    }
    return depth > 0
        && Shapes.opcode(value) != null
        && value.operands().stream().anyMatch(operand -> hasUnevenLiteral(operand, depth - 1));
  }
}
