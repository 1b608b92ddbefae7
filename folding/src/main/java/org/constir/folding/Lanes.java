package org.constir.folding;

import static org.constir.type.IntegerType.I32;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Placeholder;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reduces an operation on vectors to the same operation on each lane. */
final class Lanes {
  private Lanes() {}

  /** Folds an operation whose type of result follows from its operands, or a cast. */
  static @Nullable Constant map(Rules rules, ConstantExprKeyType key) {
    VectorType type = (VectorType) key.type();
    ConstantExprKeyType lane = key.withFlags(FlagRules.carried(rules, key));
    return map(
        rules,
        type,
        key.operands(),
        lanes ->
            key.opcode() instanceof CastOpcode cast
                ? rules.cast(cast, lane.flags(), lanes.get(0), type.elementType())
                : rules.build(lane.withOperands(lanes)));
  }

  /** Scalar operands are passed to every lane. Splats need one step, so they may be scalable. */
  static @Nullable Constant map(
      Rules rules,
      VectorType type,
      List<Constant> operands,
      Function<List<Constant>, Constant> scalarOperation) {
    if (operands.stream().allMatch(o -> !isVector(o) || o.splatValue().isPresent())) {
      List<Constant> lanes = pick(operands, vector -> vector.splatValue().orElseThrow());
      return rules.context().splat(type, scalarOperation.apply(lanes));
    }
    if (!canSpellOut(rules, type) || !operands.stream().allMatch(Lanes::isWorthSplitting)) {
      return null;
    }
    List<Constant> results = new ArrayList<>(type.length());
    for (int i = 0; i < type.length(); i++) {
      int lane = i;
      results.add(scalarOperation.apply(pick(operands, vector -> at(rules, vector, lane))));
    }
    return rules.context().aggregate(type, results);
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
    return !(vector instanceof ConstantExpr || vector instanceof Placeholder);
  }

  /** LLVM splits even an expression into lanes; a run-time value is better left a vector. */
  static boolean isWorthSplitting(Constant operand) {
    return !isVector(operand) || areExplicit(operand) || !operand.hasPlaceholder();
  }

  static Constant at(Rules rules, Constant vector, int lane) {
    return vector
        .elementAt(lane)
        .orElseGet(() -> rules.extractElement(vector, rules.context().integer(I32, lane)));
  }

  static List<Constant> pick(List<Constant> operands, UnaryOperator<Constant> laneOfVector) {
    return operands.stream().map(o -> isVector(o) ? laneOfVector.apply(o) : o).toList();
  }

  private static boolean isVector(Constant value) {
    return value.type() instanceof VectorType;
  }
}
