package org.constir.folding.arithmetic;

import org.constir.folding.value.Literals;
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
  private final int[] widths;
  private long result;

  private LaneArithmetic(Opcode opcode, Type from, Type to, int[] widths) {
    this.opcode = opcode;
    this.from = from;
    this.to = to;
    this.width = widths[0];
    this.widths = widths;
  }

  /** Returns null unless the operands and the result are all made of such numbers. */
  public static @Nullable LaneArithmetic of(ConstantExprKeyType operation) {
    int[] widths = new int[operation.operandCount()];
    Type from = operation.operand(0).type().scalarType();
    Type to = operation.type().scalarType();
    boolean fits = isWord(from) && isWord(to);
    for (int i = 0; fits && i < widths.length; i++) {
      Type type = i == 0 ? from : operation.operand(i).type().scalarType();
      fits = isWord(type);
      widths[i] = fits ? Literals.width(type) : 0;
    }
    return fits ? new LaneArithmetic(operation.opcode(), from, to, widths) : null;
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
    if (opcode == OtherOpcode.SELECT) {
      return give(a != 0 ? operands[1] : b);
    } else if (opcode == CastOpcode.BITCAST) {
      return give(a);
    } else if (from instanceof FloatType real) {
      return onFloats(ApFloat.fromBits(real.format(), a), operands);
    } else if (opcode instanceof BinaryOpcode binary) {
      return WordArithmetic.isDefined(binary, width, a, b)
          && give(WordArithmetic.evaluate(binary, width, a, b));
    } else if (opcode instanceof IntPredicate predicate) {
      return give(WordArithmetic.holds(predicate, width, a, b) ? 1 : 0);
    } else if (opcode instanceof CastOpcode cast) {
      return give(
          to instanceof FloatType real
              ? Conversions.toFloat(cast, ApInt.ofUnsigned(width, a), real).word(0)
              : WordArithmetic.resize(cast, width, a));
    }
    return give(IntegerArithmetic.evaluate((Intrinsic) opcode, (IntegerType) to, boxed(operands)));
  }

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
        ? give(FloatArithmetic.evaluate(intrinsic, to, x, boxed(operands)))
        : give(x.negate().word(0));
  }

  private ApInt[] boxed(long[] operands) {
    ApInt[] numbers = new ApInt[operands.length];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = ApInt.ofUnsigned(widths[i], operands[i]);
    }
    return numbers;
  }

  private boolean give(@Nullable ApInt bits) {
    return bits != null && give(bits.word(0));
  }

  private boolean give(long bits) {
    result = bits;
    return true;
  }
}
