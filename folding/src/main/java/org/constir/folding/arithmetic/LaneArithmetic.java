package org.constir.folding.arithmetic;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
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

  private final ConstantExprKeyType operation;
  private final Type from;
  private final Type to;
  private final int width;

  /** The width of the second operand, or of the only one. */
  private final int secondWidth;

  private long result;

  private LaneArithmetic(ConstantExprKeyType operation, Type from, Type second, Type to) {
    this.operation = operation;
    this.from = from;
    this.to = to;
    this.width = Literals.width(from);
    this.secondWidth = Literals.width(second);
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
        ? new LaneArithmetic(operation, from, second, to)
        : null;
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
    int count = operation.operandCount();
    if (!read(0, lane)) {
      return false;
    }
    long a = result;
    if (count > 1 && !read(1, lane)) {
      return false;
    }
    long middle = result;
    if (count > 2 && !read(2, lane)) {
      return false;
    }
    long b = result;
    if (operation.opcode() instanceof BinaryOpcode binary && from instanceof IntegerType) {
      return WordArithmetic.isDefined(binary, width, a, b)
          && give(WordArithmetic.evaluate(binary, width, a, b));
    }
    return computeOther(operation.opcode(), a, middle, b);
  }

  /** Gives the bits of an operand in one lane, if it is a number there. */
  private boolean read(int index, int lane) {
    Constant operand = operation.operand(index);
    if (operand instanceof ConstantData data) {
      return give(data.bitsAt(lane));
    }
    Constant scalar = Literals.isNumber(operand) ? operand : Members.at(operand, lane);
    return scalar != null && Literals.isNumber(scalar) && give(Literals.lowBits(scalar));
  }

  @DontInline
  private boolean computeOther(Opcode opcode, long a, long middle, long b) {
    if (opcode == OtherOpcode.SELECT) {
      return give(a != 0 ? middle : b);
    } else if (opcode == CastOpcode.BITCAST) {
      return give(a);
    } else if (from instanceof FloatType real) {
      return onFloats(opcode, ApFloat.fromBits(real.format(), a), middle, b);
    } else if (opcode instanceof IntPredicate predicate) {
      return give(WordArithmetic.holds(predicate, width, a, b) ? 1 : 0);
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
            ApInt.ofUnsigned(secondWidth, middle),
            ApInt.ofUnsigned(width, b)));
  }

  private boolean onFloats(Opcode opcode, ApFloat x, long middle, long last) {
    if (opcode instanceof BinaryOpcode binary) {
      ApFloat y = ApFloat.fromBits(x.format(), middle);
      return !x.isNaN() && !y.isNaN() && give(FloatArithmetic.evaluate(binary, x, y).word(0));
    } else if (opcode instanceof FloatPredicate predicate) {
      return give(predicate.holdsFor(x.compare(ApFloat.fromBits(x.format(), middle))) ? 1 : 0);
    } else if (opcode instanceof CastOpcode cast) {
      return to instanceof FloatType real
          ? give(x.convert(real.format()).word(0))
          : give(Conversions.toInteger(cast, x, (IntegerType) to));
    }
    return opcode instanceof Intrinsic intrinsic
        ? give(call(intrinsic, x, middle, last))
        : give(x.negate().word(0));
  }

  private long call(Intrinsic intrinsic, ApFloat x, long middle, long last) {
    if (to instanceof IntegerType integer) {
      return FloatArithmetic.toInteger(intrinsic, integer, x, last).word(0);
    } else if (intrinsic == Intrinsic.LDEXP) {
      return FloatArithmetic.ldexp(x, ApInt.ofUnsigned(secondWidth, last)).word(0);
    }
    ApFloat y = ApFloat.fromBits(x.format(), middle);
    return FloatArithmetic.evaluate(intrinsic, x, y, ApFloat.fromBits(x.format(), last)).word(0);
  }

  private boolean give(@Nullable ApInt bits) {
    return bits != null && give(bits.word(0));
  }

  private boolean give(long bits) {
    result = bits;
    return true;
  }
}
