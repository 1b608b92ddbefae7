package org.constir.folding.arithmetic;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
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

  private final Opcode opcode;
  private final Type from;
  private final Type to;
  private final int width;

  /** The width of the second operand, or of the only one. */
  private final int secondWidth;

  private long result;

  private LaneArithmetic(Opcode opcode, Type from, Type second, Type to) {
    this.opcode = opcode;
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
        ? new LaneArithmetic(operation.opcode(), from, second, to)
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
   * Computes one lane, or returns false to leave it to the rules for scalars: for poison, and for a
   * NaN, which an identity may pass on unchanged.
   */
  public boolean compute(long[] operands) {
    long a = operands[0];
    long b = operands[operands.length - 1];
    if (opcode instanceof BinaryOpcode binary && from instanceof IntegerType) {
      return WordArithmetic.isDefined(binary, width, a, b)
          && give(WordArithmetic.evaluate(binary, width, a, b));
    }
    return computeOther(operands, a, b);
  }

  @DontInline
  private boolean computeOther(long[] operands, long a, long b) {
    if (opcode == OtherOpcode.SELECT) {
      return give(a != 0 ? operands[1] : b);
    } else if (opcode == CastOpcode.BITCAST) {
      return give(a);
    } else if (from instanceof FloatType real) {
      return onFloats(ApFloat.fromBits(real.format(), a), operands);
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
            ApInt.ofUnsigned(secondWidth, operands[operands.length / 2]),
            ApInt.ofUnsigned(width, b)));
  }

  @DontInline
  private boolean onFloats(ApFloat x, long[] operands) {
    if (opcode instanceof BinaryOpcode binary) {
      ApFloat y = ApFloat.fromBits(x.format(), operands[1]);
      return !x.isNaN() && !y.isNaN() && give(FloatArithmetic.evaluate(binary, x, y).word(0));
    } else if (opcode instanceof FloatPredicate predicate) {
      return give(predicate.holdsFor(x.compare(ApFloat.fromBits(x.format(), operands[1]))) ? 1 : 0);
    } else if (opcode instanceof CastOpcode cast) {
      return to instanceof FloatType real
          ? give(x.convert(real.format()).word(0))
          : give(Conversions.toInteger(cast, x, (IntegerType) to));
    }
    return opcode instanceof Intrinsic intrinsic
        ? give(call(intrinsic, x, operands))
        : give(x.negate().word(0));
  }

  private long call(Intrinsic intrinsic, ApFloat x, long[] operands) {
    long last = operands[operands.length - 1];
    if (to instanceof IntegerType integer) {
      return FloatArithmetic.toInteger(intrinsic, integer, x, last).word(0);
    } else if (intrinsic == Intrinsic.LDEXP) {
      return FloatArithmetic.ldexp(x, ApInt.ofUnsigned(secondWidth, last)).word(0);
    }
    ApFloat y = ApFloat.fromBits(x.format(), operands[operands.length / 2]);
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
