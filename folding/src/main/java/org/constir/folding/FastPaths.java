package org.constir.folding;

import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on plain numbers, with no key and no node but the result. Anything unusual gives null
 * and is left to {@link BinaryRules}: poison, a NaN, a wrong type, a foreign operand.
 */
final class FastPaths {
  private FastPaths() {}

  static @Nullable Constant binary(
      Context context, BinaryOpcode opcode, Constant left, Constant right) {
    if (opcode.isFloatingPoint()) {
      return left instanceof ConstantFP a && right instanceof ConstantFP b && suit(context, a, b)
          ? floats(context, opcode, a, b)
          : null;
    }
    if (left instanceof ConstantInt a && right instanceof ConstantInt b) {
      return suit(context, a, b) ? integers(context, opcode, a, b) : null;
    }
    return left instanceof ConstantData a && right instanceof ConstantData b && suit(context, a, b)
        ? lanes(context, opcode, a, b)
        : null;
  }

  private static boolean suit(Context context, Constant a, Constant b) {
    return a.type() == b.type() && a.context() == context && b.context() == context;
  }

  private static @Nullable Constant integers(
      Context context, BinaryOpcode opcode, ConstantInt a, ConstantInt b) {
    IntegerType type = a.type();
    if (type.width() > Long.SIZE) {
      ApInt result = IntegerRules.evaluate(opcode, a.value(), b.value());
      return result == null ? null : context.integer(result);
    }
    return isOrdinary(opcode, type.width(), b.lowBits())
        ? context.integer(type, evaluate(opcode, type.width(), a.lowBits(), b.lowBits()))
        : null;
  }

  private static @Nullable Constant lanes(
      Context context, BinaryOpcode opcode, ConstantData a, ConstantData b) {
    if (!(a.type() instanceof VectorType type && type.elementType() instanceof IntegerType lane)) {
      return null;
    }
    long[] results = new long[type.length()];
    for (int i = 0; i < results.length; i++) {
      long right = b.bitsAt(i);
      if (!isOrdinary(opcode, lane.width(), right)) {
        return null;
      }
      results[i] = evaluate(opcode, lane.width(), a.bitsAt(i), right);
    }
    return context.data(type, results);
  }

  /** Returns whether the operation is defined for this right operand, whatever the left. */
  private static boolean isOrdinary(BinaryOpcode opcode, int width, long right) {
    if (opcode.isIntegerDivision()) {
      return right != 0 && signed(right, width) != -1;
    }
    return !opcode.isShift() || (right >= 0 && right < width);
  }

  /** The operands are extended with zeros; the result's bits above the width are arbitrary. */
  private static long evaluate(BinaryOpcode opcode, int width, long a, long b) {
    return switch (opcode) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case UDIV -> Long.divideUnsigned(a, b);
      case UREM -> Long.remainderUnsigned(a, b);
      case SDIV -> signed(a, width) / signed(b, width);
      case SREM -> signed(a, width) % signed(b, width);
      case SHL -> a << b;
      case LSHR -> a >>> b;
      case ASHR -> signed(a, width) >> b;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      default -> throw new AssertionError(opcode);
    };
  }

  private static long signed(long bits, int width) {
    return bits << -width >> -width;
  }

  private static @Nullable Constant floats(
      Context context, BinaryOpcode opcode, ConstantFP a, ConstantFP b) {
    FloatType type = a.type();
    if (type == FloatType.DOUBLE) {
      double result =
          evaluate(
              opcode, Double.longBitsToDouble(a.lowBits()), Double.longBitsToDouble(b.lowBits()));
      return Double.isNaN(result) ? null : context.floating(type, result);
    }
    if (!type.format().hasArithmetic()) {
      return null;
    }
    ApFloat result = FloatRules.evaluate(opcode, a.value(), b.value());
    return result.isNaN() ? null : context.floating(result);
  }

  private static double evaluate(BinaryOpcode opcode, double a, double b) {
    return switch (opcode) {
      case FADD -> a + b;
      case FSUB -> a - b;
      case FMUL -> a * b;
      case FDIV -> a / b;
      case FREM -> a % b;
      default -> throw new AssertionError(opcode);
    };
  }
}
