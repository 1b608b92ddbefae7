package org.constir.folding.arithmetic;

import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.OtherOpcode;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Computes one lane of an operation from the bits of numbers, with no node for any of them. */
public final class LaneArithmetic {
  private LaneArithmetic() {}

  /**
   * Returns the bits of the result, or null to leave the lane to the rules for scalars: for poison,
   * for the NaN that an identity would pass on unchanged, and for what does not fold.
   *
   * @param from the scalar type of the first operand
   * @param to the scalar type of the result
   */
  public static @Nullable ApInt evaluate(Opcode opcode, Type from, Type to, ApInt[] operands) {
    ApInt first = operands[0];
    ApInt last = operands[operands.length - 1];
    if (opcode == OtherOpcode.SELECT) {
      return first.isZero() ? last : operands[1];
    } else if (from == FloatType.PPC_FP128 || to == FloatType.PPC_FP128) {
      return null;
    } else if (from instanceof FloatType real) {
      return onFloats(opcode, ApFloat.fromBits(real.format(), first), to, operands);
    } else if (opcode instanceof BinaryOpcode binary) {
      return IntegerArithmetic.evaluate(binary, first, last);
    } else if (opcode instanceof IntPredicate predicate) {
      return bit(IntegerArithmetic.holds(predicate, first, last));
    } else if (opcode instanceof CastOpcode cast) {
      if (cast == CastOpcode.BITCAST || to instanceof PointerType) {
        return cast == CastOpcode.BITCAST ? first : null;
      }
      return to instanceof FloatType real
          ? Conversions.toFloat(cast, first, real).toBits()
          : Conversions.resize(cast, first, (IntegerType) to);
    }
    return IntegerArithmetic.evaluate((Intrinsic) opcode, (IntegerType) to, operands);
  }

  private static @Nullable ApInt onFloats(Opcode opcode, ApFloat x, Type to, ApInt[] operands) {
    if (opcode instanceof BinaryOpcode binary) {
      ApFloat result =
          FloatArithmetic.evaluate(binary, x, ApFloat.fromBits(x.format(), operands[1]));
      return result.isNaN() ? null : result.toBits();
    } else if (opcode instanceof FloatPredicate predicate) {
      return bit(predicate.holdsFor(x.compare(ApFloat.fromBits(x.format(), operands[1]))));
    } else if (opcode == CastOpcode.BITCAST) {
      return operands[0];
    } else if (opcode instanceof CastOpcode cast) {
      return to instanceof FloatType real
          ? x.convert(real.format()).toBits()
          : Conversions.toInteger(cast, x, (IntegerType) to);
    }
    return opcode instanceof Intrinsic intrinsic
        ? FloatArithmetic.evaluate(intrinsic, to, x, operands)
        : x.negate().toBits();
  }

  private static ApInt bit(boolean value) {
    return ApInt.of(1, value ? 1 : 0);
  }
}
