package org.constir.folding.rules;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Takes calls of intrinsics down to scalars. */
final class IntrinsicRules {
  private interface Laws {
    @Nullable Constant fold(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call);
  }

  private IntrinsicRules() {}

  static @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    Intrinsic intrinsic = (Intrinsic) key.opcode();
    if (intrinsic.compareTo(Intrinsic.VECTOR_REDUCE_UMAX) > 0) {
      return null;
    }
    Type first = key.operand(0).type();
    boolean explicit = true;
    for (int i = 0; i < key.operandCount(); i++) {
      if (key.operand(i) instanceof PoisonValue && first.scalarType() instanceof IntegerType) {
        return rules.context().poison(key.type());
      }
      explicit = explicit && first instanceof VectorType && Lanes.areExplicit(key.operand(i));
    }
    return first instanceof VectorType && !explicit
        ? null
        : lawsFor(first, key.type()).fold(rules, intrinsic, key);
  }

  private static Laws lawsFor(Type first, Type result) {
    if (!(first instanceof VectorType)) {
      return first instanceof FloatType ? FloatIntrinsics::fold : IntegerIntrinsics::fold;
    } else if (result instanceof VectorType) {
      return (rules, intrinsic, call) -> Lanes.map(rules, call);
    }
    return result instanceof StructType ? IntrinsicRules::pairOfVectors : IntrinsicRules::reduce;
  }

  private static Constant call(
      Rules rules, Intrinsic intrinsic, Type result, List<Constant> lanes) {
    return rules.build(ConstantExprKeyType.call(intrinsic, result, lanes));
  }

  private static @Nullable Constant pairOfVectors(
      Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    StructType pair = (StructType) call.type();
    Type scalarPair = StructType.of(pair.fields().stream().map(Type::scalarType).toList());
    List<Constant> fields = new ArrayList<>();
    for (Type field : pair.fields()) {
      int index = fields.size();
      Constant vector =
          Lanes.map(
              rules,
              (VectorType) field,
              call.operands(),
              lanes -> rules.extractValue(call(rules, intrinsic, scalarPair, lanes), index));
      if (vector == null) {
        return null;
      }
      fields.add(vector);
    }
    return rules.context().aggregate(pair, fields);
  }

  private static @Nullable Constant reduce(
      Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    Constant vector = call.operand(0);
    VectorType type = (VectorType) vector.type();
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
}
