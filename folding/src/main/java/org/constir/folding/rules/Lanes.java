package org.constir.folding.rules;

import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I32;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.constir.folding.arithmetic.LaneArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.ElementList;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Nodes;
import org.constir.ir.Placeholder;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reduces an operation on vectors to the same operation on each lane. */
public final class Lanes {
  private Lanes() {}

  /** Folds an operation that works on each lane by itself. */
  @DontInline
  public static @Nullable Constant map(Rules rules, ConstantExprKeyType key) {
    VectorType type = (VectorType) key.type();
    Flags flags = rules.carriedFlags(key);
    if (!Literals.anyOperand(key, Lanes::variesByLane)) {
      return rules.context().splat(type, scalar(rules, key, flags, 0));
    } else if (!canSpellOut(rules, type)
        || Literals.anyOperand(key, operand -> !isWorthSplitting(operand))) {
      return null;
    }
    boolean needsRules =
        (rules.isStrict() && flags != Flags.NONE) || !rules.settings().environment().isDefault();
    LaneArithmetic arithmetic = needsRules ? null : LaneArithmetic.of(key);
    ElementList results = new ElementList(rules.context(), type);
    for (int lane = 0; lane < type.length(); lane++) {
      if (arithmetic != null && arithmetic.compute(lane)) {
        results.add(arithmetic.result());
      } else {
        results.add(scalar(rules, key, flags, lane));
      }
    }
    return results.finish();
  }

  @DontInline
  private static Constant scalar(Rules rules, ConstantExprKeyType key, Flags flags, int lane) {
    Type result = key.type().scalarType();
    if (key.opcode() instanceof BinaryOpcode binary) {
      return rules.binary(
          binary, flags, at(rules, key.operand(0), lane), at(rules, key.operand(1), lane));
    } else if (key.opcode() instanceof CastOpcode cast) {
      return rules.cast(cast, flags, at(rules, key.operand(0), lane), result);
    }
    List<Constant> lanes = lane(rules, key.operands(), lane);
    if (key.constraint().isPresent()) {
      return rules.build(ConstantExprKeyType.call(key.constraint().get(), result, lanes));
    }
    return rules.build(
        key.opcode() instanceof Intrinsic intrinsic
            ? ConstantExprKeyType.call(intrinsic, result, lanes)
            : key.withFlags(flags).withOperands(lanes));
  }

  /** Applies any function to each lane. */
  public static @Nullable Constant map(
      Rules rules,
      VectorType type,
      List<Constant> operands,
      Function<List<Constant>, Constant> scalarOperation) {
    if (operands.stream().noneMatch(Lanes::variesByLane)) {
      return rules.context().splat(type, scalarOperation.apply(lane(rules, operands, 0)));
    } else if (!canSpellOut(rules, type) || !operands.stream().allMatch(Lanes::isWorthSplitting)) {
      return null;
    }
    ElementList results = new ElementList(rules.context(), type);
    for (int lane = 0; lane < type.length(); lane++) {
      results.add(scalarOperation.apply(lane(rules, operands, lane)));
    }
    return results.finish();
  }

  /** Operands that do not vary need one step, so they may be scalable. */
  private static boolean variesByLane(Constant operand) {
    return operand instanceof ConstantData
        || operand instanceof ConstantVector
        || (isVector(operand) && !areExplicit(operand));
  }

  /** Scalar operands are passed to every lane. */
  private static List<Constant> lane(Rules rules, List<Constant> operands, int lane) {
    Constant[] scalars = new Constant[operands.size()];
    for (int i = 0; i < scalars.length; i++) {
      Constant operand = operands.get(i);
      scalars[i] = isVector(operand) ? at(rules, operand, lane) : operand;
    }
    return Arrays.asList(scalars);
  }

  static boolean canSpellOut(Rules rules, VectorType type) {
    if (type.isScalable()) {
      rules.decline("the number of lanes in %s is not known until run time", type);
      return false;
    } else if (!Members.fit(type)) {
      rules.decline("%s is too large to spell out", type);
      return false;
    }
    return true;
  }

  /** Returns whether the lanes are at hand, rather than the result of an operation. */
  static boolean areExplicit(Constant vector) {
    return !(vector instanceof Placeholder || Literals.isExpression(kindOf(vector)));
  }

  /** LLVM splits even an expression into lanes; a run-time value is better left a vector. */
  static boolean isWorthSplitting(Constant operand) {
    return !Nodes.hasPlaceholder(operand) || !isVector(operand) || areExplicit(operand);
  }

  public static Constant at(Rules rules, Constant vector, int lane) {
    Constant element = Members.at(vector, lane);
    return element != null
        ? element
        : rules.extractElement(vector, rules.context().integer(I32, lane));
  }

  @DontInline
  static void copy(Rules rules, Constant vector, int lane, ElementList into) {
    if (!into.addFrom(vector, lane)) {
      into.add(at(rules, vector, lane));
    }
  }

  static List<Constant> pick(List<Constant> operands, UnaryOperator<Constant> laneOfVector) {
    return operands.stream().map(o -> isVector(o) ? laneOfVector.apply(o) : o).toList();
  }

  private static boolean isVector(Constant value) {
    return typeOf(value) instanceof VectorType;
  }
}
