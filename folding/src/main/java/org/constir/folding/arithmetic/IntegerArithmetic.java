package org.constir.folding.arithmetic;

import java.math.BigInteger;
import java.util.function.Function;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** The values of the operations on integers. */
public final class IntegerArithmetic {
  private IntegerArithmetic() {}

  /** Returns whether some left operand gives a number beside this right one. */
  public static boolean isDefinedFor(BinaryOpcode opcode, ApInt right) {
    return opcode.isShift()
        ? Literals.isBelow(right, right.width())
        : !(opcode.isIntegerDivision() && right.isZero());
  }

  /** Returns the result, or null for poison. */
  @DontInline
  public static @Nullable ApInt evaluate(BinaryOpcode opcode, ApInt a, ApInt b) {
    boolean signed = opcode == BinaryOpcode.SDIV || opcode == BinaryOpcode.SREM;
    return !isDefinedFor(opcode, b) || (signed && quotientOverflows(a, b))
        ? null
        : wrapping(opcode, a, b);
  }

  private static ApInt wrapping(BinaryOpcode opcode, ApInt a, ApInt b) {
    return switch (opcode) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case UDIV -> a.divideUnsigned(b);
      case UREM -> a.remainderUnsigned(b);
      case SDIV -> a.divideSigned(b);
      case SREM -> a.remainderSigned(b);
      case SHL -> a.shiftLeft((int) b.word(0));
      case LSHR -> a.shiftRightLogical((int) b.word(0));
      case ASHR -> a.shiftRightArithmetic((int) b.word(0));
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      default -> throw new AssertionError(opcode);
    };
  }

  /** On one bit, -1 is also 1, and LLVM divides by that. */
  private static boolean quotientOverflows(ApInt dividend, ApInt divisor) {
    return divisor.isAllOnes() && dividend.isSignedMin() && divisor.width() > 1;
  }

  public static boolean holds(IntPredicate predicate, ApInt a, ApInt b) {
    return predicate.holdsFor(predicate.isSigned() ? a.compareSigned(b) : a.compareUnsigned(b));
  }

  /**
   * Returns the integer result of an intrinsic, or null for poison. For one that also reports
   * overflow, that is the wrapped result; for a reduction, the result on two lanes. Arguments past
   * its arity are ignored.
   */
  @DontInline
  public static @Nullable ApInt evaluate(
      Intrinsic intrinsic, IntegerType result, ApInt a, ApInt b, ApInt c) {
    int width = result.width();
    return switch (intrinsic) {
      case ABS -> a.isSignedMin() && !b.isZero() ? null : a.abs();
      case CTPOP -> ApInt.of(width, a.bitCount());
      case CTLZ -> a.isZero() && !b.isZero() ? null : ApInt.of(width, a.leadingZeros());
      case CTTZ -> a.isZero() && !b.isZero() ? null : ApInt.of(width, a.trailingZeros());
      case BSWAP -> a.reverseBytes();
      case BITREVERSE -> a.reverseBits();
      case SMIN, VECTOR_REDUCE_SMIN -> a.compareSigned(b) < 0 ? a : b;
      case SMAX, VECTOR_REDUCE_SMAX -> a.compareSigned(b) > 0 ? a : b;
      case UMIN, VECTOR_REDUCE_UMIN -> a.compareUnsigned(b) < 0 ? a : b;
      case UMAX, VECTOR_REDUCE_UMAX -> a.compareUnsigned(b) > 0 ? a : b;
      case SCMP -> ApInt.of(width, Integer.signum(a.compareSigned(b)));
      case UCMP -> ApInt.of(width, Integer.signum(a.compareUnsigned(b)));
      case SADD_SAT -> a.addSaturatingSigned(b);
      case UADD_SAT -> a.addSaturatingUnsigned(b);
      case SSUB_SAT -> a.subtractSaturatingSigned(b);
      case USUB_SAT -> a.subtractSaturatingUnsigned(b);
      case FSHL -> a.funnelShiftLeft(b, c);
      case FSHR -> a.funnelShiftRight(b, c);
      case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW, VECTOR_REDUCE_ADD -> a.add(b);
      case SSUB_WITH_OVERFLOW, USUB_WITH_OVERFLOW -> a.subtract(b);
      case SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW, VECTOR_REDUCE_MUL -> a.multiply(b);
      case SSHL_SAT, USHL_SAT ->
          Literals.isBelow(b, width)
              ? shiftSaturating(intrinsic == Intrinsic.SSHL_SAT, a, (int) b.word(0))
              : null;
      case CLMUL -> multiplyWithoutCarries(a, b);
      case SMUL_FIX, SMUL_FIX_SAT, UMUL_FIX, UMUL_FIX_SAT ->
          multiplyFixed(intrinsic, a, b, (int) c.word(0));
      case VECTOR_REDUCE_AND -> a.and(b);
      case VECTOR_REDUCE_OR -> a.or(b);
      case VECTOR_REDUCE_XOR -> a.xor(b);
      default -> throw new AssertionError(intrinsic);
    };
  }

  private static ApInt shiftSaturating(boolean signed, ApInt value, int amount) {
    int width = value.width();
    ApInt shifted = value.shiftLeft(amount);
    ApInt restored =
        signed ? shifted.shiftRightArithmetic(amount) : shifted.shiftRightLogical(amount);
    return restored.equals(value) ? shifted : limit(signed, value.isNegative(), width);
  }

  private static ApInt limit(boolean signed, boolean negative, int width) {
    return !signed
        ? ApInt.allOnes(width)
        : negative ? ApInt.signedMin(width) : ApInt.signedMax(width);
  }

  private static ApInt multiplyWithoutCarries(ApInt a, ApInt b) {
    ApInt product = ApInt.zero(a.width());
    for (int bit = 0; bit < b.width(); bit++) {
      product = b.testBit(bit) ? product.xor(a.shiftLeft(bit)) : product;
    }
    return product;
  }

  /** The direction of rounding is unspecified. LLVM rounds down, and wraps what does not fit. */
  private static ApInt multiplyFixed(Intrinsic intrinsic, ApInt a, ApInt b, int scale) {
    boolean signed = intrinsic == Intrinsic.SMUL_FIX || intrinsic == Intrinsic.SMUL_FIX_SAT;
    boolean saturates = intrinsic == Intrinsic.SMUL_FIX_SAT || intrinsic == Intrinsic.UMUL_FIX_SAT;
    Function<ApInt, BigInteger> value = signed ? ApInt::toBigInteger : ApInt::toUnsignedBigInteger;
    BigInteger product = value.apply(a).multiply(value.apply(b)).shiftRight(scale);
    return saturates && product.bitLength() + (signed ? 1 : 0) > a.width()
        ? limit(signed, product.signum() < 0, a.width())
        : ApInt.of(a.width(), product);
  }

  /** Returns the second result of an intrinsic that reports overflow. */
  @DontInline
  public static boolean overflows(Intrinsic intrinsic, ApInt a, ApInt b) {
    return switch (intrinsic) {
      case SADD_WITH_OVERFLOW -> a.addOverflowsSigned(b);
      case UADD_WITH_OVERFLOW -> a.addOverflowsUnsigned(b);
      case SSUB_WITH_OVERFLOW -> a.subtractOverflowsSigned(b);
      case USUB_WITH_OVERFLOW -> a.subtractOverflowsUnsigned(b);
      case SMUL_WITH_OVERFLOW -> a.multiplyOverflowsSigned(b);
      case UMUL_WITH_OVERFLOW -> a.multiplyOverflowsUnsigned(b);
      default -> throw new AssertionError(intrinsic);
    };
  }
}
