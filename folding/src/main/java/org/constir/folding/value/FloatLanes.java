package org.constir.folding.value;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAggregateZero;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantVector;
import org.constir.ir.Nodes;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Reads a float, or a vector of them, lane by lane. */
public final class FloatLanes {
  /** A longer vector is not looked into, unless it is a splat. */
  private static final int MOST_LANES = 256;

  private FloatLanes() {}

  public static boolean areFloats(Type type) {
    return type.scalarType() instanceof FloatType;
  }

  public static FloatFormat format(Type type) {
    return ((FloatType) type.scalarType()).format();
  }

  /**
   * Returns the lanes that a node spells out: one for a scalar or a splat, and none if it does not.
   */
  public static List<Constant> of(Constant node) {
    if (node instanceof ConstantFP) {
      return List.of(node);
    } else if (node instanceof ConstantSplat || node instanceof ConstantAggregateZero) {
      return List.of(node.splatValue().orElseThrow());
    } else if (!(node instanceof ConstantData || node instanceof ConstantVector)) {
      return List.of();
    }
    int length = ((VectorType) node.type()).length();
    List<Constant> lanes = new ArrayList<>();
    for (int i = 0; i < length && length <= MOST_LANES; i++) {
      lanes.add(requireNonNull(Members.at(node, i)));
    }
    return lanes;
  }

  /** Returns whether each lane is poison or a number that passes a test. */
  public static boolean all(Constant node, Predicate<ApFloat> test) {
    return node instanceof ConstantFP number
        ? test.test(number.value())
        : !Nodes.hasPlaceholder(node) && allLanes(node, test);
  }

  @DontInline
  private static boolean allLanes(Constant node, Predicate<ApFloat> test) {
    List<Constant> lanes = of(node);
    for (Constant lane : lanes) {
      if (!(lane instanceof ConstantFP x ? test.test(x.value()) : lane instanceof PoisonValue)) {
        return false;
      }
    }
    return !lanes.isEmpty();
  }

  /** Returns a node that spells out its lanes, with each of its numbers changed. */
  public static Constant map(Constant node, UnaryOperator<ApFloat> change) {
    List<Constant> lanes = new ArrayList<>();
    for (Constant lane : of(node)) {
      lanes.add(
          lane instanceof ConstantFP x ? node.context().floating(change.apply(x.value())) : lane);
    }
    return lanes.size() == 1
        ? Literals.shaped(node.type(), lanes.get(0))
        : node.context().aggregate(node.type(), lanes);
  }
}
