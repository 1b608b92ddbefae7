package org.constir.folding.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.constir.folding.arithmetic.RoundedArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.Constraint;
import org.constir.ir.DenormalMode;
import org.constir.ir.Flags;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.Rounded;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a folder whose float environment is not the default. The other rules assume that
 * one, so they see an operation only when it gives the same there, and the default folder pays
 * nothing for this.
 */
public final class EnvironmentBook implements Rules.Book {
  private final Rules.Book plain;
  private final FloatEnvironment environment;

  public EnvironmentBook(Rules.Book plain, FloatEnvironment environment) {
    this.plain = plain;
    this.environment = environment;
  }

  @Override
  public @Nullable Constant binary(
      Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    return fold(rules, ConstantExprKeyType.binary(opcode, flags, left, right));
  }

  @Override
  public @Nullable Constant cast(
      Rules rules, CastOpcode opcode, Flags flags, Constant value, Type to) {
    return fold(rules, ConstantExprKeyType.cast(opcode, flags, value, to));
  }

  @Override
  public @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    // The rules for calls and for reductions ask for the environment themselves.
    if (!FloatEnvironment.affects(key)
        || (key.opcode() instanceof Intrinsic intrinsic && !intrinsic.isLanewise())) {
      return plain.fold(rules, key);
    } else if (key.type() instanceof VectorType
        && key.operands().stream().allMatch(Lanes::areExplicit)) {
      return Lanes.map(rules, key);
    }
    List<Constant> operands = new ArrayList<>();
    for (Constant operand : key.operands()) {
      Constant read = flushed(rules, operand, DenormalMode::input);
      if (read == null) {
        return null;
      }
      operands.add(read);
    }
    ConstantExprKeyType flushed = key.withOperands(operands);
    Constant result = rounded(rules, flushed);
    if (result == null || !flushesOutput(key)) {
      return result;
    }
    Constant output = flushed(rules, result, DenormalMode::output);
    boolean strict =
        key.constraint().filter(c -> c.exceptions() == Constraint.Exceptions.STRICT).isPresent();
    return strict && output != result
        ? rules.decline("it must raise its underflow at run time")
        : output;
  }

  private @Nullable Constant rounded(Rules rules, ConstantExprKeyType key) {
    Optional<Rounding> mode = environment.rounding();
    if (mode.equals(Optional.of(Rounding.NEAREST_EVEN))
        || !RoundedArithmetic.rounds(key.opcode())
        || Literals.anyOperand(key, PoisonValue.class::isInstance)) {
      return plain.fold(rules, key);
    } else if (!key.operands().stream().allMatch(Literals::isNumber)) {
      return null; // Even x + -0.0 is not x in every mode.
    }
    Rounded<ApInt> result =
        RoundedArithmetic.inMode(
            mode,
            each -> RoundedArithmetic.evaluate(key.opcode(), key.type(), key.operands(), each));
    return result == null
        ? rules.decline("the result depends on the rounding mode")
        : Literals.number(rules.context(), key.type(), result.value());
  }

  /** No result has to be flushed. These are the ones that LLVM flushes. */
  private static boolean flushesOutput(ConstantExprKeyType key) {
    return key.unconstrained().opcode() instanceof BinaryOpcode
        || key.opcode() == Intrinsic.CANONICALIZE;
  }

  /** Returns a scalar or a vector with its subnormal numbers flushed, if their fate is known. */
  private @Nullable Constant flushed(
      Rules rules, Constant value, Function<DenormalMode, DenormalMode.Handling> side) {
    if (!(value.type().scalarType() instanceof FloatType type)
        || !anyLane(value, ApFloat::isSubnormal)) {
      return value;
    }
    DenormalMode.Handling handling = side.apply(environment.denormals(type));
    if (anyLane(value, lane -> handling.apply(lane).isEmpty())) {
      return rules.decline("whether %s is flushed to zero is not known until run time", value);
    }
    UnaryOperator<Constant> flush =
        lane ->
            lane instanceof ConstantFP x
                ? rules.context().floating(handling.apply(x.value()).orElseThrow())
                : lane;
    return value.type() instanceof VectorType vector
        ? Lanes.map(rules, vector, List.of(value), lanes -> flush.apply(lanes.get(0)))
        : flush.apply(value);
  }

  private static boolean anyLane(Constant value, Predicate<ApFloat> test) {
    if (value instanceof ConstantData data) {
      FloatFormat format = ((FloatType) data.elementType()).format();
      return IntStream.range(0, data.length())
          .anyMatch(lane -> test.test(ApFloat.fromBits(format, data.bitsAt(lane))));
    }
    return value instanceof ConstantFP x
        ? test.test(x.value())
        : Lanes.areExplicit(value)
            && value.operands().stream().anyMatch(lane -> anyLane(lane, test));
  }
}
