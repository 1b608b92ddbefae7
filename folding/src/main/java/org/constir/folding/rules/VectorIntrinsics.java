package org.constir.folding.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.ElementList;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantVector;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Intrinsics that make a vector, or move its lanes. */
final class VectorIntrinsics {
  private VectorIntrinsics() {}

  static @Nullable Constant fold(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    List<Constant> vectors =
        call.operands().stream().filter(o -> o.type() instanceof VectorType).toList();
    Constant part =
        intrinsic == Intrinsic.VECTOR_EXTRACT || intrinsic == Intrinsic.VECTOR_INSERT
            ? vectors.get(vectors.size() - 1)
            : null;
    if (part != null && part.type() == call.type()) {
      return part;
    } else if (!vectors.stream().allMatch(Lanes::areExplicit)) {
      return null;
    } else if (call.type() instanceof StructType parts) {
      return deinterleave(rules, parts, vectors.get(0));
    }
    VectorType type = (VectorType) call.type();
    if (intrinsic == Intrinsic.STEPVECTOR) {
      return steps(rules, type);
    } else if (intrinsic == Intrinsic.GET_ACTIVE_LANE_MASK) {
      return activeLanes(rules, type, call.operand(0), call.operand(1));
    } else if (intrinsic == Intrinsic.EXPERIMENTAL_VP_REVERSE) {
      return reverseActive(rules, type, call);
    }
    Constant first = vectors.get(0);
    Constant last = vectors.get(vectors.size() - 1);
    int length = type.length();
    int at = call.operand(call.operandCount() - 1) instanceof ConstantInt n ? (int) n.lowBits() : 0;
    IntFunction<Constant> joined =
        lane -> lane < length ? Lanes.at(rules, first, lane) : Lanes.at(rules, last, lane - length);
    return pick(
        rules,
        type,
        vectors,
        switch (intrinsic) {
          case VECTOR_REVERSE -> lane -> Lanes.at(rules, first, length - 1 - lane);
          case VECTOR_SPLICE_LEFT -> lane -> joined.apply(lane + at);
          case VECTOR_SPLICE_RIGHT -> lane -> joined.apply(lane + length - at);
          case VECTOR_EXTRACT -> lane -> Lanes.at(rules, first, lane + at);
          case VECTOR_INSERT ->
              lane ->
                  lane >= at && lane - at < Members.count(last.type())
                      ? Lanes.at(rules, last, lane - at)
                      : Lanes.at(rules, first, lane);
          default ->
              lane -> Lanes.at(rules, vectors.get(lane % vectors.size()), lane / vectors.size());
        });
  }

  /** Makes a vector of lanes of others. If those are all one value, it may be scalable. */
  private static @Nullable Constant pick(
      Rules rules, VectorType type, List<Constant> sources, IntFunction<Constant> lanes) {
    Constant same = everyLane(rules, sources.get(0));
    if (same != null && sources.stream().allMatch(source -> everyLane(rules, source) == same)) {
      return rules.context().splat(type, same);
    }
    return sources.stream().anyMatch(source -> source.type().isScalable())
        ? rules.decline("the number of lanes is not known until run time")
        : spellOut(rules, type, lanes);
  }

  private static @Nullable Constant everyLane(Rules rules, Constant vector) {
    return vector instanceof ConstantData || vector instanceof ConstantVector
        ? null
        : Lanes.at(rules, vector, 0);
  }

  private static @Nullable Constant spellOut(
      Rules rules, VectorType type, IntFunction<Constant> lanes) {
    if (!Lanes.canSpellOut(rules, type)) {
      return null;
    }
    ElementList elements = new ElementList(rules.context(), type);
    for (int lane = 0; lane < type.length(); lane++) {
      elements.add(lanes.apply(lane));
    }
    return elements.finish();
  }

  private static @Nullable Constant deinterleave(Rules rules, StructType type, Constant vector) {
    int count = type.fields().size();
    List<Constant> parts = new ArrayList<>();
    for (Type field : type.fields()) {
      int start = parts.size();
      Constant part =
          pick(
              rules,
              (VectorType) field,
              List.of(vector),
              lane -> Lanes.at(rules, vector, start + lane * count));
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return rules.context().aggregate(type, parts);
  }

  private static @Nullable Constant steps(Rules rules, VectorType type) {
    IntegerType element = (IntegerType) type.elementType();
    return ApInt.of(Integer.SIZE, type.length() - 1).fitsUnsigned(element.width())
        ? spellOut(rules, type, lane -> rules.context().integer(ApInt.of(element.width(), lane)))
        : rules.decline("%s cannot count its own lanes", type);
  }

  private static @Nullable Constant activeLanes(
      Rules rules, VectorType type, Constant base, Constant limit) {
    if (!(base instanceof ConstantInt from && limit instanceof ConstantInt to)) {
      return null;
    }
    ApInt active = to.value().subtractSaturatingUnsigned(from.value());
    return active.isZero()
        ? rules.context().zero(type)
        : spellOut(rules, type, lane -> rules.context().bool(!Literals.isBelow(active, lane + 1L)));
  }

  private static @Nullable Constant reverseActive(
      Rules rules, VectorType type, ConstantExprKeyType call) {
    if (!(call.operand(2) instanceof ConstantInt count)
        || count.lowBits() > type.length()
        || Literals.isSymbolic(call.operand(1))) {
      return null;
    }
    int active = (int) count.lowBits();
    return spellOut(
        rules,
        type,
        lane ->
            lane < active && !Lanes.at(rules, call.operand(1), lane).isZero()
                ? Lanes.at(rules, call.operand(0), active - 1 - lane)
                : rules.context().poison(type.elementType()));
  }
}
