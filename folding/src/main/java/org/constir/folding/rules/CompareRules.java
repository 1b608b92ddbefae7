package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.constir.ir.Nodes;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.FloatOrder;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Comparisons of numbers. Those of addresses are in {@link AddressComparisons}. */
final class CompareRules {
  private CompareRules() {}

  @DontInline
  static @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    Opcode predicate = key.opcode();
    Constant left = key.operand(0);
    Constant right = key.operand(1);
    Context context = rules.context();
    if (left instanceof ConstantInt a && right instanceof ConstantInt b) {
      return context.bool(IntegerRules.holds((IntPredicate) predicate, a, b));
    } else if (predicate == FloatPredicate.FALSE || predicate == FloatPredicate.TRUE) {
      return Literals.bool(context, key.type(), predicate == FloatPredicate.TRUE);
    } else if (left instanceof PoisonValue || right instanceof PoisonValue) {
      return context.poison(key.type());
    } else if (left instanceof UndefValue || right instanceof UndefValue) {
      return withUndef(context, key);
    } else if ((predicate == IntPredicate.UGE || predicate == IntPredicate.ULT)
        && Literals.isZero(right)) {
      return Literals.bool(context, key.type(), predicate == IntPredicate.UGE);
    }
    Constant lanes = key.type() instanceof VectorType ? Lanes.map(rules, key) : null;
    if (lanes != null) {
      return lanes;
    } else if (predicate instanceof IntPredicate integers) {
      return integers(rules, key, integers);
    } else if (left instanceof ConstantFP a && right instanceof ConstantFP b) {
      return context.bool(((FloatPredicate) predicate).holdsFor(a.value().compare(b.value())));
    }
    return left == right ? withItself(context, key) : null;
  }

  @DontInline
  private static @Nullable Constant integers(
      Rules rules, ConstantExprKeyType key, IntPredicate predicate) {
    Constant left = key.operand(0);
    Constant right = key.operand(1);
    boolean oneBit = typeOf(left) == key.type();
    if (oneBit && predicate == IntPredicate.NE) {
      return rules.xor(left, right);
    } else if (oneBit && predicate == IntPredicate.EQ) {
      return right instanceof ConstantInt || (Literals.isZero(left) && !Nodes.hasPlaceholder(right))
          ? rules.xor(left, rules.not(right))
          : rules.xor(rules.not(left), right);
    } else if (left == right) {
      return withItself(rules.context(), key);
    } else if (Literals.isZero(left)) {
      return rules.compare(predicate.swapped(), key.flags(), right, left);
    }
    return key.type() instanceof VectorType
        ? null
        : AddressComparisons.fold(rules, predicate, left, right);
  }

  /** An undef can make an equality go either way; otherwise it is taken to be equal, or a NaN. */
  private static Constant withUndef(Context context, ConstantExprKeyType key) {
    if (key.opcode() instanceof IntPredicate predicate) {
      return predicate.isEquality() || key.operand(0) == key.operand(1)
          ? context.undef(key.type())
          : Literals.bool(context, key.type(), predicate.holdsFor(0));
    }
    boolean holds = ((FloatPredicate) key.opcode()).holdsFor(FloatOrder.UNORDERED);
    return Literals.bool(context, key.type(), holds);
  }

  /** A value equals itself, unless it is a NaN. */
  private static @Nullable Constant withItself(Context context, ConstantExprKeyType key) {
    if (key.opcode() instanceof FloatPredicate predicate) {
      boolean holds = predicate.holdsFor(FloatOrder.EQUAL);
      return holds == predicate.holdsFor(FloatOrder.UNORDERED)
          ? Literals.bool(context, key.type(), holds)
          : null;
    }
    return Literals.bool(context, key.type(), ((IntPredicate) key.opcode()).holdsFor(0));
  }
}
