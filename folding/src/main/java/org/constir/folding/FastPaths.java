package org.constir.folding;

import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalVariable;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * The most common folds, on machine numbers and with no node but the result. Anything unusual gives
 * null and is left to the {@link Rules}: poison, a NaN, a wrong type, a foreign operand.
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

  /** A GEP with literal indices that lands inside its variable, past the first byte. */
  static @Nullable Constant field(
      Context context, DataLayout layout, GetElementPtrConstantExpr gep) {
    Type type = gep.sourceElementType();
    if (!(gep.base() instanceof GlobalVariable variable)
        || gep.inRange().isPresent()
        || !layout.hasFixedSize(type)) {
      return null;
    }
    long offset = 0;
    for (int i = 1; i < gep.operandCount(); i++) {
      if (!(gep.operand(i) instanceof ConstantInt index) || index.type().width() > Long.SIZE) {
        return null;
      }
      long steps = signed(index.lowBits(), index.type().width());
      if (i == 1) {
        offset = steps * layout.allocSize(type);
      } else if (type instanceof ArrayType array) {
        type = array.elementType();
        offset += steps * layout.allocSize(type);
      } else if (type instanceof StructType struct) {
        type = struct.fields().get((int) steps);
        offset += layout.fieldOffset(struct, (int) steps);
      } else {
        return null;
      }
    }
    IntegerType indexType = layout.indexType(variable.type());
    return offset > 0
            && offset <= Globals.leastSize(layout, variable)
            && indexType.width() <= Long.SIZE
            && signed(offset, indexType.width()) == offset
        ? context.getElementPtr(
            IntegerType.I8, Address.ALL_FLAGS, variable, context.integer(indexType, offset))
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
