package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I32;

import java.util.Collections;
import java.util.List;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.ElementList;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.InsertElementConstantExpr;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** {@code extractelement}, {@code insertelement} and {@code shufflevector}. */
final class VectorRules {
  private VectorRules() {}

  @DontInline
  static @Nullable Constant extract(Rules rules, Constant vector, Constant index) {
    VectorType type = (VectorType) typeOf(vector);
    if (vector instanceof UndefValue && !index.isUndefOrPoison()) {
      return rules.context().undef(type.elementType());
    }
    Constant poison = poisonFor(rules, type, index, type.elementType());
    if (poison != null || vector instanceof PoisonValue) {
      return rules.context().poison(type.elementType());
    } else if (!(index instanceof ConstantInt)) {
      return null;
    } else if (vector instanceof GetElementPtrConstantExpr gep) {
      return rules.withOperands(
          gep, Lanes.pick(gep.operands(), v -> rules.extractElement(v, index)));
    }
    ConstantInt lane = (ConstantInt) index;
    Constant source = vector;
    int steps = 0;
    while (source instanceof InsertElementConstantExpr insert
        && insert.index() instanceof ConstantInt inserted) {
      if (inserted.value().toUnsignedBigInteger().equals(lane.value().toUnsignedBigInteger())) {
        return insert.element();
      } else if (++steps == rules.longestWalk()) {
        return rules.decline("the chain of insertions is too long");
      }
      source = insert.vector();
    }
    if (source != vector) {
      return rules.extractElement(source, index);
    }
    return Literals.isBelow(lane.value(), type.length())
        ? vector.elementAt(lane.lowBits()).orElse(null)
        : null;
  }

  @DontInline
  static @Nullable Constant insert(Rules rules, ConstantExprKeyType key) {
    VectorType type = (VectorType) key.type();
    Constant vector = key.operand(0);
    Constant element = key.operand(1);
    Constant index = key.operand(2);
    if (vector.isZero() && element.isZero() && !index.isUndefOrPoison()) {
      return vector;
    }
    Constant poison = poisonFor(rules, type, index, type);
    if (poison != null
        || !(index instanceof ConstantInt lane)
        || !Lanes.canSpellOut(rules, type)
        || !Lanes.isWorthSplitting(vector)) {
      return poison;
    }
    ElementList lanes = new ElementList(rules.context(), type);
    for (int i = 0; i < type.length(); i++) {
      if (i == lane.lowBits()) {
        lanes.add(element);
      } else {
        Lanes.copy(rules, vector, i, lanes);
      }
    }
    return lanes.finish();
  }

  /** Returns poison if the index may be, or is, past the last lane. */
  private static @Nullable Constant poisonFor(
      Rules rules, VectorType vector, Constant index, Type result) {
    if (index.isUndefOrPoison()) {
      return rules.poison(result, "the index is %s", index);
    }
    return index instanceof ConstantInt lane
            && !vector.isScalable()
            && !Literals.isBelow(lane.value(), vector.length())
        ? rules.poison(result, "%s has no lane %s", vector, lane)
        : null;
  }

  @DontInline
  static @Nullable Constant shuffle(Rules rules, ConstantExprKeyType key) {
    Context context = rules.context();
    VectorType type = (VectorType) key.type();
    List<Integer> mask = key.indices();
    if (Collections.max(mask) < 0) {
      return rules.poison(type, "every lane of the mask is poison");
    } else if (type.isScalable()) {
      Constant first = extract(rules, key.operand(0), context.integer(I32, 0));
      // LLVM knows a scalable splat only by the idiom that the context turns into one.
      return first != null && (first.isZero() || first.isUndefOrPoison())
          ? context.splat(type, first)
          : null;
    } else if (!Lanes.isWorthSplitting(key.operand(0)) || !Lanes.isWorthSplitting(key.operand(1))) {
      return null;
    }
    int length = ((VectorType) key.operand(0).type()).length();
    ElementList lanes = new ElementList(context, type);
    for (int lane : mask) {
      if (lane < 0) {
        lanes.add(context.undef(type.elementType()));
      } else {
        Lanes.copy(
            rules, key.operand(lane < length ? 0 : 1), lane < length ? lane : lane - length, lanes);
      }
    }
    return lanes.finish();
  }
}
