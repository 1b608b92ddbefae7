package org.constir.folding.arithmetic;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAggregateZero;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantVector;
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

/**
 * Computes the lanes of one operation from the bits of numbers, with no node for any of them. It
 * serves lanes of up to 64 bits, which are all that can be packed.
 */
public final class LaneArithmetic {
  private final Opcode opcode;
  private final Type from;
  private final Type to;
  private final int width;

  // Where there are fewer than three operands, some of these are the same.
  private final Constant first;
  private final Constant middle;
  private final Constant last;

  private long result;

  private LaneArithmetic(ConstantExprKeyType operation, Type from, Type to) {
    int count = operation.operandCount();
    this.opcode = operation.opcode();
    this.from = from;
    this.to = to;
    this.width = Literals.width(from);
    this.first = lanesOf(operation.operand(0));
    this.last = count == 1 ? first : lanesOf(operation.operand(count - 1));
    this.middle = count < 3 ? last : lanesOf(operation.operand(1));
  }

  /** Returns null unless the operands and the result are all made of such numbers. */
  public static @Nullable LaneArithmetic of(ConstantExprKeyType operation) {
    Type from = typeOf(operation.operand(0)).scalarType();
    Type second = typeOf(operation.operand(operation.operandCount() / 2)).scalarType();
    Type to = operation.type().scalarType();
    return (!(operation.opcode() instanceof Intrinsic intrinsic) || isComputed(intrinsic, from))
            && isWord(from)
            && isWord(second)
            && isWord(to)
        ? new LaneArithmetic(operation, from, to)
        : null;
  }

  /** A vector whose lanes are all alike is read as that scalar. */
  private static Constant lanesOf(Constant operand) {
    if (operand instanceof ConstantAggregateZero zero) {
      return zero.context().zero(zero.type().scalarType());
    }
    return operand instanceof ConstantSplat splat ? splat.element() : operand;
  }

  private static boolean isComputed(Intrinsic intrinsic, Type from) {
    return from instanceof FloatType
        ? FloatArithmetic.covers(intrinsic)
        : intrinsic != Intrinsic.CONVERT_FROM_FP16
            && intrinsic != Intrinsic.EXPERIMENTAL_CONSTRAINED;
  }

  private static boolean isWord(Type type) {
    return !(type instanceof PointerType) && Literals.width(type) <= Long.SIZE;
  }

  /** Returns the low bits of the lane that was last computed. */
  public long result() {
    return result;
  }

  /**
   * Computes one lane, or returns false to leave it to the rules for scalars: for an operand that
   * is no number, for poison, and for a NaN, which an identity may pass on unchanged.
   */
  public boolean compute(int lane) {
    if (!read(first, lane)) {
      return false;
    }
    long a = result;
    if (last != first && !read(last, lane)) {
      return false;
    }
    long c = result;
    if (opcode instanceof BinaryOpcode binary && from instanceof IntegerType) {
      return WordArithmetic.isDefined(binary, width, a, c)
          && give(WordArithmetic.evaluate(binary, width, a, c));
    }
    return (middle == last || read(middle, lane)) && computeOther(a, result, c);
  }

  /** Gives the bits of an operand in one lane, if it is a number there. */
  private boolean read(Constant operand, int lane) {
    if (operand instanceof ConstantData data) {
      return give(data.bitsAt(lane));
    }
    Constant scalar = operand instanceof ConstantVector vector ? vector.operand(lane) : operand;
    return Literals.isNumber(scalar) && give(Literals.lowBits(scalar));
  }

  private ApInt middleNumber(long bits) {
    return ApInt.ofUnsigned(Literals.width(typeOf(middle).scalarType()), bits);
  }

  @DontInline
  private boolean computeOther(long a, long b, long c) {
    if (opcode == OtherOpcode.SELECT) {
      return give(a != 0 ? b : c);
    } else if (opcode == CastOpcode.BITCAST) {
      return give(a);
    } else if (from instanceof FloatType real) {
      double value =
          opcode instanceof BinaryOpcode binary
              ? WordArithmetic.evaluate(binary, real, a, c)
              : Double.NaN;
      return Double.isNaN(value)
          ? onFloats(ApFloat.fromBits(real.format(), a), b, c)
          : give(
              real == FloatType.DOUBLE
                  ? Double.doubleToRawLongBits(value)
                  : Float.floatToRawIntBits((float) value));
    } else if (opcode instanceof IntPredicate predicate) {
      return give(WordArithmetic.holds(predicate, width, a, c) ? 1 : 0);
    } else if (opcode instanceof CastOpcode cast) {
      return give(
          to instanceof FloatType real
              ? Conversions.toFloat(cast, ApInt.ofUnsigned(width, a), real).word(0)
              : WordArithmetic.resize(cast, width, a));
    }
    return give(
        IntegerArithmetic.evaluate(
            (Intrinsic) opcode,
            (IntegerType) to,
            ApInt.ofUnsigned(width, a),
            middleNumber(b),
            ApInt.ofUnsigned(width, c)));
  }

  private boolean onFloats(ApFloat x, long b, long c) {
    if (opcode instanceof BinaryOpcode binary) {
      ApFloat y = ApFloat.fromBits(x.format(), b);
      return !x.isNaN() && !y.isNaN() && give(FloatArithmetic.evaluate(binary, x, y).word(0));
    } else if (opcode instanceof FloatPredicate predicate) {
      return give(predicate.holdsFor(x.compare(ApFloat.fromBits(x.format(), b))) ? 1 : 0);
    } else if (opcode instanceof CastOpcode cast) {
      return to instanceof FloatType real
          ? give(x.convert(real.format()).word(0))
          : give(Conversions.toInteger(cast, x, (IntegerType) to));
    }
    return opcode instanceof Intrinsic intrinsic
        ? give(call(intrinsic, x, b, c))
        : give(x.negate().word(0));
  }

  private long call(Intrinsic intrinsic, ApFloat x, long b, long c) {
    if (to instanceof IntegerType integer) {
      return FloatArithmetic.toInteger(intrinsic, integer, x, c).word(0);
    } else if (intrinsic == Intrinsic.LDEXP) {
      return FloatArithmetic.ldexp(x, middleNumber(b)).word(0);
    }
    ApFloat y = ApFloat.fromBits(x.format(), b);
    return FloatArithmetic.evaluate(intrinsic, x, y, ApFloat.fromBits(x.format(), c)).word(0);
  }

  private boolean give(@Nullable ApInt bits) {
    return bits != null && give(bits.word(0));
  }

  private boolean give(long bits) {
    result = bits;
    return true;
  }
}
