package org.constir.folding.rules;

import org.constir.folding.arithmetic.FloatArithmetic;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Intrinsics that make one scalar of all the lanes of a vector. */
final class Reductions {
  private Reductions() {}

  @DontInline
  static @Nullable Constant ofIntegers(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    Constant vector = call.operand(0);
    VectorType type = (VectorType) vector.type();
    if (vector instanceof PoisonValue) {
      return rules.context().poison(type.elementType());
    } else if (!Lanes.areExplicit(vector)) {
      return null;
    }
    for (int lane = 0; vector instanceof ConstantVector && lane < type.length(); lane++) {
      if (vector.operand(lane) instanceof PoisonValue) {
        return rules.context().poison(type.elementType());
      }
    }
    Constant same = vector.splatValue().filter(lane -> !lane.isUndefOrPoison()).orElse(null);
    if (same != null && isUnchangedByRepeating(intrinsic, same)) {
      return same;
    } else if (same != null && intrinsic == Intrinsic.VECTOR_REDUCE_XOR && type.length() % 2 == 0) {
      return rules.context().zero(type.elementType());
    } else if (Literals.isSymbolic(vector) || !Lanes.canSpellOut(rules, type)) {
      return null;
    }
    // The leading numbers need no node. From the first undef on, the rules for scalars decide.
    ApInt total = Members.bitsAt(vector, 0);
    int lane = 1;
    for (; total != null && lane < type.length(); lane++) {
      ApInt next = Members.bitsAt(vector, lane);
      if (next == null) {
        break;
      }
      total =
          IntegerArithmetic.evaluate(
              intrinsic, (IntegerType) type.elementType(), total, next, next);
    }
    Constant result = total != null ? rules.context().integer(total) : Lanes.at(rules, vector, 0);
    for (; lane < type.length(); lane++) {
      result = combine(rules, intrinsic, result, Lanes.at(rules, vector, lane));
    }
    return result;
  }

  private static boolean isUnchangedByRepeating(Intrinsic reduction, Constant lane) {
    return switch (reduction) {
      case VECTOR_REDUCE_ADD, VECTOR_REDUCE_XOR -> lane.isZero();
      case VECTOR_REDUCE_MUL -> lane.isZero() || Literals.isOne(lane);
      default -> true;
    };
  }

  @DontInline
  private static Constant combine(Rules rules, Intrinsic reduction, Constant a, Constant b) {
    return switch (reduction) {
      case VECTOR_REDUCE_ADD -> rules.add(a, b);
      case VECTOR_REDUCE_MUL -> rules.mul(a, b);
      case VECTOR_REDUCE_AND -> rules.and(a, b);
      case VECTOR_REDUCE_OR -> rules.or(a, b);
      case VECTOR_REDUCE_XOR -> rules.xor(a, b);
      case VECTOR_REDUCE_SMIN -> rules.call(Intrinsic.SMIN, a, b);
      case VECTOR_REDUCE_SMAX -> rules.call(Intrinsic.SMAX, a, b);
      case VECTOR_REDUCE_UMIN -> rules.call(Intrinsic.UMIN, a, b);
      case VECTOR_REDUCE_UMAX -> rules.call(Intrinsic.UMAX, a, b);
      default -> throw new AssertionError(reduction);
    };
  }

  /** Takes the lanes in order, which is among the orders that {@code reassoc} allows. */
  static @Nullable Constant ofFloats(Rules rules, Intrinsic reduction, ConstantExprKeyType call) {
    Constant vector = call.operand(call.operandCount() - 1);
    VectorType type = (VectorType) vector.type();
    FloatFormat format = ((FloatType) type.elementType()).format();
    if (Literals.anyOperand(call, PoisonValue.class::isInstance)) {
      return rules.context().poison(type.elementType());
    } else if (Literals.anyOperand(call, Literals::isSymbolic) || !Lanes.canSpellOut(rules, type)) {
      return null;
    } else if (!rules.settings().environment().isDefault()) {
      return rules.decline("the target decides how it computes on these lanes");
    }
    boolean starts = call.operandCount() == 2;
    ApInt first = starts ? Literals.bits(call.operand(0)) : Members.bitsAt(vector, 0);
    ApFloat total = first == null ? null : ApFloat.fromBits(format, first);
    for (int lane = starts ? 0 : 1; total != null && lane < type.length(); lane++) {
      ApInt next = Members.bitsAt(vector, lane);
      total =
          next == null
              ? null
              : FloatArithmetic.evaluate(reduction, total, ApFloat.fromBits(format, next), total);
    }
    return total == null ? null : rules.context().floating(total);
  }

  static @Nullable Constant leadingZeroLanes(
      Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    Constant vector = call.operand(0);
    VectorType type = (VectorType) vector.type();
    int width = Literals.width(call.type());
    if (Literals.isSymbolic(vector)
        || !ApInt.of(Integer.SIZE, type.length()).fitsUnsigned(width)
        || !Lanes.canSpellOut(rules, type)) {
      return null;
    }
    for (int lane = 0; lane < type.length(); lane++) {
      ApInt bits = Members.bitsAt(vector, lane);
      if (bits == null || !bits.isZero()) {
        return bits == null ? null : rules.context().integer(ApInt.of(width, lane));
      }
    }
    return call.operand(1).isZero()
        ? rules.context().integer(ApInt.of(width, type.length()))
        : rules.poison(call.type(), "the flag of %s excludes its argument", intrinsic.mnemonic());
  }
}
