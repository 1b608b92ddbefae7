package org.constir.ir;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.constir.type.Type;

/**
 * The intrinsics whose result is fixed bit for bit. Transcendental functions are not among them,
 * because LLVM's answer for those is whatever its host's C library gives.
 *
 * <p>Later releases may add intrinsics at the end, so a {@code switch} needs a {@code default}.
 */
public enum Intrinsic implements Opcode {
  /** The absolute value; the flag makes that of the least integer poison. */
  ABS(Signature.INT_AND_FLAG),
  /** The signed minimum. */
  SMIN(Signature.INT_BINARY),
  /** The signed maximum. */
  SMAX(Signature.INT_BINARY),
  /** The unsigned minimum. */
  UMIN(Signature.INT_BINARY),
  /** The unsigned maximum. */
  UMAX(Signature.INT_BINARY),
  /** The signed order: -1, 0 or 1. */
  SCMP(Signature.THREE_WAY),
  /** The unsigned order: -1, 0 or 1. */
  UCMP(Signature.THREE_WAY),
  /** The number of set bits. */
  CTPOP(Signature.INT_UNARY),
  /** The number of leading zeros; the flag makes that of zero poison. */
  CTLZ(Signature.INT_AND_FLAG),
  /** The number of trailing zeros; the flag makes that of zero poison. */
  CTTZ(Signature.INT_AND_FLAG),
  /** The bytes in reverse order. */
  BSWAP(Signature.WHOLE_BYTE_PAIRS),
  /** The bits in reverse order. */
  BITREVERSE(Signature.INT_UNARY),
  /** The high half of two joined integers, shifted left. */
  FSHL(Signature.INT_TERNARY),
  /** The low half of two joined integers, shifted right. */
  FSHR(Signature.INT_TERNARY),
  /** The signed sum, saturated. */
  SADD_SAT(Signature.INT_BINARY),
  /** The unsigned sum, saturated. */
  UADD_SAT(Signature.INT_BINARY),
  /** The signed difference, saturated. */
  SSUB_SAT(Signature.INT_BINARY),
  /** The unsigned difference, saturated. */
  USUB_SAT(Signature.INT_BINARY),
  /** The sum, and whether it overflowed as signed. */
  SADD_WITH_OVERFLOW(Signature.WITH_OVERFLOW),
  /** The sum, and whether it overflowed as unsigned. */
  UADD_WITH_OVERFLOW(Signature.WITH_OVERFLOW),
  /** The difference, and whether it overflowed as signed. */
  SSUB_WITH_OVERFLOW(Signature.WITH_OVERFLOW),
  /** The difference, and whether it overflowed as unsigned. */
  USUB_WITH_OVERFLOW(Signature.WITH_OVERFLOW),
  /** The product, and whether it overflowed as signed. */
  SMUL_WITH_OVERFLOW(Signature.WITH_OVERFLOW),
  /** The product, and whether it overflowed as unsigned. */
  UMUL_WITH_OVERFLOW(Signature.WITH_OVERFLOW),
  /** The absolute value. */
  FABS(Signature.FLOAT_UNARY),
  /** The first operand with the sign of the second. */
  COPYSIGN(Signature.FLOAT_BINARY),
  /** The minimum, ignoring a quiet NaN. */
  MINNUM(Signature.FLOAT_BINARY),
  /** The maximum, ignoring a quiet NaN. */
  MAXNUM(Signature.FLOAT_BINARY),
  /** The minimum, or a NaN if either operand is one. */
  MINIMUM(Signature.FLOAT_BINARY),
  /** The maximum, or a NaN if either operand is one. */
  MAXIMUM(Signature.FLOAT_BINARY),
  /** The minimum, ignoring any NaN. */
  MINIMUMNUM(Signature.FLOAT_BINARY),
  /** The maximum, ignoring any NaN. */
  MAXIMUMNUM(Signature.FLOAT_BINARY),
  /** Rounding down to an integer. */
  FLOOR(Signature.FLOAT_UNARY),
  /** Rounding up to an integer. */
  CEIL(Signature.FLOAT_UNARY),
  /** Rounding toward zero to an integer. */
  TRUNC(Signature.FLOAT_UNARY),
  /** The nearest integer, ties away from zero. */
  ROUND(Signature.FLOAT_UNARY),
  /** The nearest integer, ties to even. */
  ROUNDEVEN(Signature.FLOAT_UNARY),
  /** As {@link #ROUNDEVEN}, in the default rounding mode. */
  RINT(Signature.FLOAT_UNARY),
  /** As {@link #ROUNDEVEN}, in the default rounding mode. */
  NEARBYINT(Signature.FLOAT_UNARY),
  /** The square root. */
  SQRT(Signature.FLOAT_UNARY),
  /** {@code a * b + c}, rounded once. */
  FMA(Signature.FLOAT_TERNARY),
  /** {@code a * b + c}, which folds as {@link #FMA}. */
  FMULADD(Signature.FLOAT_TERNARY),
  /** A float times an integer power of two. */
  LDEXP(Signature.SCALE),
  /** A float's fraction and exponent. */
  FREXP(Signature.SPLIT),
  /** Whether a float is in one of the classes of a mask. */
  IS_FPCLASS(Signature.CLASSIFY),
  /** A float as a signed integer, saturated, with 0 for a NaN. */
  FPTOSI_SAT(Signature.SATURATE),
  /** A float as an unsigned integer, saturated, with 0 for a NaN. */
  FPTOUI_SAT(Signature.SATURATE),
  /** The sum of all lanes. */
  VECTOR_REDUCE_ADD(Signature.REDUCE),
  /** The product of all lanes. */
  VECTOR_REDUCE_MUL(Signature.REDUCE),
  /** The bitwise and of all lanes. */
  VECTOR_REDUCE_AND(Signature.REDUCE),
  /** The bitwise or of all lanes. */
  VECTOR_REDUCE_OR(Signature.REDUCE),
  /** The bitwise exclusive or of all lanes. */
  VECTOR_REDUCE_XOR(Signature.REDUCE),
  /** The signed minimum of all lanes. */
  VECTOR_REDUCE_SMIN(Signature.REDUCE),
  /** The signed maximum of all lanes. */
  VECTOR_REDUCE_SMAX(Signature.REDUCE),
  /** The unsigned minimum of all lanes. */
  VECTOR_REDUCE_UMIN(Signature.REDUCE),
  /** The unsigned maximum of all lanes. */
  VECTOR_REDUCE_UMAX(Signature.REDUCE);

  private static final Map<String, Intrinsic> BY_MNEMONIC =
      Maps.uniqueIndex(Arrays.asList(values()), Intrinsic::mnemonic);
  private static final int LONGEST_MNEMONIC = 32;

  final Signature signature;
  private final String mnemonic;

  Intrinsic(Signature signature) {
    this.signature = signature;
    this.mnemonic = "llvm." + Ascii.toLowerCase(name()).replace('_', '.');
  }

  /**
   * Returns the intrinsic that a function such as {@code llvm.ctpop.i32} names, if it is here. As
   * in LLVM, the suffixes may be missing or wrong.
   */
  public static Optional<Intrinsic> forFunction(String name) {
    Intrinsic found = BY_MNEMONIC.get(name);
    int dot = name.lastIndexOf('.', LONGEST_MNEMONIC);
    for (; found == null && dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
      found = BY_MNEMONIC.get(name.substring(0, dot));
    }
    return Optional.ofNullable(found);
  }

  /** Returns the number of arguments. */
  public int arity() {
    return signature.arity;
  }

  /**
   * Returns whether swapping the first two arguments leaves the result alone, NaN payloads aside.
   */
  public boolean isCommutative() {
    return switch (this) {
      case SMIN, SMAX, UMIN, UMAX, SADD_SAT, UADD_SAT -> true;
      case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW, SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW -> true;
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM, FMA, FMULADD -> true;
      default -> false;
    };
  }

  String functionName(Type result, List<Constant> arguments) {
    return mnemonic + signature.suffixes(result, arguments);
  }

  @Override
  public String mnemonic() {
    return mnemonic;
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.INTRINSIC;
  }
}
