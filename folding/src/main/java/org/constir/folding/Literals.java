package org.constir.folding;

import java.util.function.Predicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAggregate;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantLiteral;
import org.constir.ir.ConstantSplat;
import org.constir.ir.Context;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads and makes numbers, treating a vector with one number in every lane as that number. */
final class Literals {
  private Literals() {}

  static @Nullable ApInt integer(Constant value) {
    return value.splatValue().orElse(value) instanceof ConstantInt n ? n.value() : null;
  }

  static boolean isInteger(Constant value, Predicate<ApInt> test) {
    ApInt n = integer(value);
    return n != null && test.test(n);
  }

  static boolean isFloat(Constant value, Predicate<ApFloat> test) {
    return value.splatValue().orElse(value) instanceof ConstantFP x && test.test(x.value());
  }

  /** Returns the low bits of an integer or a float. */
  static long lowBits(Constant number) {
    return number instanceof ConstantInt n ? n.lowBits() : ((ConstantFP) number).lowBits();
  }

  static boolean isBelow(ApInt unsigned, long limit) {
    return unsigned.fitsUnsigned(Long.SIZE - 1) && unsigned.word(0) < limit;
  }

  static boolean isAllOnes(Constant value) {
    return isInteger(value, ApInt::isAllOnes) || isFloat(value, x -> x.toBits().isAllOnes());
  }

  /** Returns whether a scalar or a vector is, or holds, something other than a number. */
  static boolean isSymbolic(Constant value) {
    return (value instanceof ConstantSplat || value instanceof ConstantAggregate)
        ? !value.operands().stream().allMatch(ConstantLiteral.class::isInstance)
        : !(value instanceof ConstantLiteral);
  }

  /** Returns the scalar, in every lane if the type is a vector. */
  static Constant shaped(Type type, Constant scalar) {
    return type instanceof VectorType vector ? scalar.context().splat(vector, scalar) : scalar;
  }

  static Constant bool(Context context, Type type, boolean value) {
    return shaped(type, context.bool(value));
  }
}
