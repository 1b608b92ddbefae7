package org.constir.folding.arithmetic;

import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.IntPredicate;
import org.constir.type.FloatType;

/**
 * Arithmetic on numbers of up to 64 bits, with no object for a number. Operands are extended with
 * zeros, and a result's bits above the width are arbitrary.
 */
public final class WordArithmetic {
  private WordArithmetic() {}

  /** Returns whether the operation gives a number and not poison. */
  public static boolean isDefined(BinaryOpcode opcode, int width, long a, long b) {
    return switch (opcode) {
      case SHL, LSHR, ASHR -> b >= 0 && b < width;
      case UDIV, UREM -> b != 0;
      // On one bit, -1 is also 1, and LLVM divides by that.
      case SDIV, SREM -> b != 0 && (signed(b, width) != -1 || a != 1L << (width - 1) || width == 1);
      default -> true;
    };
  }

  /** The operation {@link #isDefined}. */
  public static long evaluate(BinaryOpcode opcode, int width, long a, long b) {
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

  /**
   * Computes on floats or doubles in hardware. A double has over twice the bits of a float, so
   * rounding the result again does no harm. Returns a NaN where the result must come from {@link
   * FloatArithmetic}, which knows its bits and the other formats.
   */
  public static double evaluate(BinaryOpcode opcode, FloatType type, long left, long right) {
    boolean doubles = type == FloatType.DOUBLE;
    if (!doubles && type != FloatType.FLOAT) {
      return Double.NaN;
    }
    double a = doubles ? Double.longBitsToDouble(left) : Float.intBitsToFloat((int) left);
    double b = doubles ? Double.longBitsToDouble(right) : Float.intBitsToFloat((int) right);
    return switch (opcode) {
      case FADD -> a + b;
      case FSUB -> a - b;
      case FMUL -> a * b;
      case FDIV -> a / b;
      default -> Double.NaN;
    };
  }

  public static boolean holds(IntPredicate predicate, int width, long a, long b) {
    // Moved to the top of the word, the operands order as longs do, once unsigned ones are offset.
    long offset = predicate.isSigned() ? 0 : Long.MIN_VALUE;
    return predicate.holdsFor(Long.compare((a << -width) + offset, (b << -width) + offset));
  }

  /** Returns the low word of an integer of any width after a trunc, a zext or a sext. */
  public static long resize(CastOpcode opcode, int from, long low) {
    return opcode == CastOpcode.SEXT ? signed(low, from) : low;
  }

  private static long signed(long bits, int width) {
    return bits << -width >> -width;
  }
}
