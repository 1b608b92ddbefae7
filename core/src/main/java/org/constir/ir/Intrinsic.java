package org.constir.ir;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/**
 * The pure operations that LLVM spells as calls: its intrinsics for no particular target, and
 * {@linkplain #CALL a call of any other pure function}.
 *
 * <p>Later releases may add intrinsics at the end, so a {@code switch} needs a {@code default}.
 */
public enum Intrinsic implements Opcode {
  /** The absolute value; the flag makes that of the least integer poison. */
  ABS(LaneSignature.INT_AND_FLAG),
  /** The signed minimum. */
  SMIN(LaneSignature.INT_BINARY),
  /** The signed maximum. */
  SMAX(LaneSignature.INT_BINARY),
  /** The unsigned minimum. */
  UMIN(LaneSignature.INT_BINARY),
  /** The unsigned maximum. */
  UMAX(LaneSignature.INT_BINARY),
  /** The signed order: -1, 0 or 1. */
  SCMP(LaneSignature.THREE_WAY),
  /** The unsigned order: -1, 0 or 1. */
  UCMP(LaneSignature.THREE_WAY),
  /** The number of set bits. */
  CTPOP(LaneSignature.INT_UNARY),
  /** The number of leading zeros; the flag makes that of zero poison. */
  CTLZ(LaneSignature.INT_AND_FLAG),
  /** The number of trailing zeros; the flag makes that of zero poison. */
  CTTZ(LaneSignature.INT_AND_FLAG),
  /** The bytes in reverse order. */
  BSWAP(LaneSignature.WHOLE_BYTE_PAIRS),
  /** The bits in reverse order. */
  BITREVERSE(LaneSignature.INT_UNARY),
  /** The high half of two joined integers, shifted left. */
  FSHL(LaneSignature.INT_TERNARY),
  /** The low half of two joined integers, shifted right. */
  FSHR(LaneSignature.INT_TERNARY),
  /** The signed sum, saturated. */
  SADD_SAT(LaneSignature.INT_BINARY),
  /** The unsigned sum, saturated. */
  UADD_SAT(LaneSignature.INT_BINARY),
  /** The signed difference, saturated. */
  SSUB_SAT(LaneSignature.INT_BINARY),
  /** The unsigned difference, saturated. */
  USUB_SAT(LaneSignature.INT_BINARY),
  /** The sum, and whether it overflowed as signed. */
  SADD_WITH_OVERFLOW(LaneSignature.WITH_OVERFLOW),
  /** The sum, and whether it overflowed as unsigned. */
  UADD_WITH_OVERFLOW(LaneSignature.WITH_OVERFLOW),
  /** The difference, and whether it overflowed as signed. */
  SSUB_WITH_OVERFLOW(LaneSignature.WITH_OVERFLOW),
  /** The difference, and whether it overflowed as unsigned. */
  USUB_WITH_OVERFLOW(LaneSignature.WITH_OVERFLOW),
  /** The product, and whether it overflowed as signed. */
  SMUL_WITH_OVERFLOW(LaneSignature.WITH_OVERFLOW),
  /** The product, and whether it overflowed as unsigned. */
  UMUL_WITH_OVERFLOW(LaneSignature.WITH_OVERFLOW),
  /** The absolute value. */
  FABS(LaneSignature.FLOAT_UNARY),
  /** The first operand with the sign of the second. */
  COPYSIGN(LaneSignature.FLOAT_BINARY),
  /** The minimum, ignoring a quiet NaN. */
  MINNUM(LaneSignature.FLOAT_BINARY),
  /** The maximum, ignoring a quiet NaN. */
  MAXNUM(LaneSignature.FLOAT_BINARY),
  /** The minimum, or a NaN if either operand is one. */
  MINIMUM(LaneSignature.FLOAT_BINARY),
  /** The maximum, or a NaN if either operand is one. */
  MAXIMUM(LaneSignature.FLOAT_BINARY),
  /** The minimum, ignoring any NaN. */
  MINIMUMNUM(LaneSignature.FLOAT_BINARY),
  /** The maximum, ignoring any NaN. */
  MAXIMUMNUM(LaneSignature.FLOAT_BINARY),
  /** Rounding down to an integer. */
  FLOOR(LaneSignature.FLOAT_UNARY),
  /** Rounding up to an integer. */
  CEIL(LaneSignature.FLOAT_UNARY),
  /** Rounding toward zero to an integer. */
  TRUNC(LaneSignature.FLOAT_UNARY),
  /** The nearest integer, ties away from zero. */
  ROUND(LaneSignature.FLOAT_UNARY),
  /** The nearest integer, ties to even. */
  ROUNDEVEN(LaneSignature.FLOAT_UNARY),
  /** As {@link #ROUNDEVEN}, in the default rounding mode. */
  RINT(LaneSignature.FLOAT_UNARY),
  /** As {@link #ROUNDEVEN}, in the default rounding mode. */
  NEARBYINT(LaneSignature.FLOAT_UNARY),
  /** The square root. */
  SQRT(LaneSignature.FLOAT_UNARY),
  /** {@code a * b + c}, rounded once. */
  FMA(LaneSignature.FLOAT_TERNARY),
  /** {@code a * b + c}, which folds as {@link #FMA}. */
  FMULADD(LaneSignature.FLOAT_TERNARY),
  /** A float times an integer power of two. */
  LDEXP(LaneSignature.SCALE),
  /** A float's fraction and exponent. */
  FREXP(LaneSignature.SPLIT),
  /** Whether a float is in one of the classes of a mask. */
  IS_FPCLASS(LaneSignature.CLASSIFY),
  /** A float as a signed integer, saturated, with 0 for a NaN. */
  FPTOSI_SAT(LaneSignature.TO_INTEGER),
  /** A float as an unsigned integer, saturated, with 0 for a NaN. */
  FPTOUI_SAT(LaneSignature.TO_INTEGER),
  /** The sum of all lanes. */
  VECTOR_REDUCE_ADD(VectorSignature.REDUCE_INTEGERS),
  /** The product of all lanes. */
  VECTOR_REDUCE_MUL(VectorSignature.REDUCE_INTEGERS),
  /** The bitwise and of all lanes. */
  VECTOR_REDUCE_AND(VectorSignature.REDUCE_INTEGERS),
  /** The bitwise or of all lanes. */
  VECTOR_REDUCE_OR(VectorSignature.REDUCE_INTEGERS),
  /** The bitwise exclusive or of all lanes. */
  VECTOR_REDUCE_XOR(VectorSignature.REDUCE_INTEGERS),
  /** The signed minimum of all lanes. */
  VECTOR_REDUCE_SMIN(VectorSignature.REDUCE_INTEGERS),
  /** The signed maximum of all lanes. */
  VECTOR_REDUCE_SMAX(VectorSignature.REDUCE_INTEGERS),
  /** The unsigned minimum of all lanes. */
  VECTOR_REDUCE_UMIN(VectorSignature.REDUCE_INTEGERS),
  /** The unsigned maximum of all lanes. */
  VECTOR_REDUCE_UMAX(VectorSignature.REDUCE_INTEGERS),
  /** The sine. */
  SIN(LaneSignature.FLOAT_UNARY),
  /** The cosine. */
  COS(LaneSignature.FLOAT_UNARY),
  /** The tangent. */
  TAN(LaneSignature.FLOAT_UNARY),
  /** The arc sine. */
  ASIN(LaneSignature.FLOAT_UNARY),
  /** The arc cosine. */
  ACOS(LaneSignature.FLOAT_UNARY),
  /** The arc tangent. */
  ATAN(LaneSignature.FLOAT_UNARY),
  /** The angle of the point whose y and x are given. */
  ATAN2(LaneSignature.FLOAT_BINARY),
  /** The hyperbolic sine. */
  SINH(LaneSignature.FLOAT_UNARY),
  /** The hyperbolic cosine. */
  COSH(LaneSignature.FLOAT_UNARY),
  /** The hyperbolic tangent. */
  TANH(LaneSignature.FLOAT_UNARY),
  /** A power of e. */
  EXP(LaneSignature.FLOAT_UNARY),
  /** A power of two. */
  EXP2(LaneSignature.FLOAT_UNARY),
  /** A power of ten. */
  EXP10(LaneSignature.FLOAT_UNARY),
  /** The natural logarithm. */
  LOG(LaneSignature.FLOAT_UNARY),
  /** The binary logarithm. */
  LOG2(LaneSignature.FLOAT_UNARY),
  /** The decimal logarithm. */
  LOG10(LaneSignature.FLOAT_UNARY),
  /** A float to the power of another. */
  POW(LaneSignature.FLOAT_BINARY),
  /** A float to the power of an integer. */
  POWI(LaneSignature.POWER),
  /** The sine and the cosine. */
  SINCOS(LaneSignature.FLOAT_PAIR),
  /** A float's fractional and integral parts. */
  MODF(LaneSignature.FLOAT_PAIR),
  /** {@link #RINT} as an integer, which is unspecified if it does not fit. */
  LRINT(LaneSignature.TO_INTEGER),
  /** As {@link #LRINT}. */
  LLRINT(LaneSignature.TO_INTEGER),
  /** {@link #ROUND} as an integer, which is unspecified if it does not fit. */
  LROUND(LaneSignature.TO_INTEGER),
  /** As {@link #LROUND}. */
  LLROUND(LaneSignature.TO_INTEGER),
  /** A float in the target's canonical encoding. */
  CANONICALIZE(LaneSignature.FLOAT_UNARY),
  /** Its operand, which fast-math rules may not look into. */
  ARITHMETIC_FENCE(LaneSignature.FLOAT_UNARY),
  /** The bits of the nearest half. */
  CONVERT_TO_FP16(LaneSignature.TO_HALF_BITS),
  /** The half with these bits, as another float. */
  CONVERT_FROM_FP16(LaneSignature.FROM_HALF_BITS),
  /** A signed left shift, saturated. A shift by the width or more is poison. */
  SSHL_SAT(LaneSignature.INT_BINARY),
  /** An unsigned left shift, saturated. A shift by the width or more is poison. */
  USHL_SAT(LaneSignature.INT_BINARY),
  /** The low half of the carry-less product. */
  CLMUL(LaneSignature.INT_BINARY),
  /** The signed product of two fixed-point numbers, given their number of fraction bits. */
  SMUL_FIX(LaneSignature.SIGNED_FIXED),
  /** As {@link #SMUL_FIX}, unsigned. */
  UMUL_FIX(LaneSignature.UNSIGNED_FIXED),
  /** As {@link #SMUL_FIX}, saturated. */
  SMUL_FIX_SAT(LaneSignature.SIGNED_FIXED),
  /** As {@link #UMUL_FIX}, saturated. */
  UMUL_FIX_SAT(LaneSignature.UNSIGNED_FIXED),
  /** A pointer with only those bits of its address that a mask has. */
  PTRMASK(LaneSignature.MASK_POINTER),
  /** A float plus each lane in turn. */
  VECTOR_REDUCE_FADD(VectorSignature.ACCUMULATE_FLOATS),
  /** A float times each lane in turn. */
  VECTOR_REDUCE_FMUL(VectorSignature.ACCUMULATE_FLOATS),
  /** The {@link #MINNUM} of all lanes. */
  VECTOR_REDUCE_FMIN(VectorSignature.REDUCE_FLOATS),
  /** The {@link #MAXNUM} of all lanes. */
  VECTOR_REDUCE_FMAX(VectorSignature.REDUCE_FLOATS),
  /** The {@link #MINIMUM} of all lanes. */
  VECTOR_REDUCE_FMINIMUM(VectorSignature.REDUCE_FLOATS),
  /** The {@link #MAXIMUM} of all lanes. */
  VECTOR_REDUCE_FMAXIMUM(VectorSignature.REDUCE_FLOATS),
  /** The number of zero lanes at the start; the flag makes that of a zero vector poison. */
  EXPERIMENTAL_CTTZ_ELTS(VectorSignature.COUNT_LANES),
  /** The factor by which scalable vectors are longer at run time. */
  VSCALE(OtherSignature.TARGET_NUMBER),
  /** The vector 0, 1, 2 and so on. */
  STEPVECTOR(VectorSignature.STEPS),
  /** For each lane, whether a base plus the lane's index is below a limit. */
  GET_ACTIVE_LANE_MASK(VectorSignature.LANE_MASK),
  /** A run of lanes, given the index of the first. */
  VECTOR_EXTRACT(VectorSignature.EXTRACT),
  /** A vector with a run of lanes replaced, given the index of the first. */
  VECTOR_INSERT(VectorSignature.INSERT),
  /** The lanes in reverse order. */
  VECTOR_REVERSE(VectorSignature.PERMUTE),
  /** The leading lanes in reverse order, given a mask and their number. The rest is poison. */
  EXPERIMENTAL_VP_REVERSE(VectorSignature.PERMUTE_ACTIVE),
  /** The first half of two joined vectors, after dropping some lanes at the start. */
  VECTOR_SPLICE_LEFT(VectorSignature.SPLICE_LEFT),
  /** The last half of two joined vectors, after dropping some lanes at the end. */
  VECTOR_SPLICE_RIGHT(VectorSignature.SPLICE_RIGHT),
  /** A lane of each of two vectors in turn. */
  VECTOR_INTERLEAVE2(Interleaving.merging(2)),
  /** A lane of each of three vectors in turn. */
  VECTOR_INTERLEAVE3(Interleaving.merging(3)),
  /** A lane of each of four vectors in turn. */
  VECTOR_INTERLEAVE4(Interleaving.merging(4)),
  /** A lane of each of five vectors in turn. */
  VECTOR_INTERLEAVE5(Interleaving.merging(5)),
  /** A lane of each of six vectors in turn. */
  VECTOR_INTERLEAVE6(Interleaving.merging(6)),
  /** A lane of each of seven vectors in turn. */
  VECTOR_INTERLEAVE7(Interleaving.merging(7)),
  /** A lane of each of eight vectors in turn. */
  VECTOR_INTERLEAVE8(Interleaving.merging(8)),
  /** The inverse of {@link #VECTOR_INTERLEAVE2}. */
  VECTOR_DEINTERLEAVE2(Interleaving.splitting(2)),
  /** The inverse of {@link #VECTOR_INTERLEAVE3}. */
  VECTOR_DEINTERLEAVE3(Interleaving.splitting(3)),
  /** The inverse of {@link #VECTOR_INTERLEAVE4}. */
  VECTOR_DEINTERLEAVE4(Interleaving.splitting(4)),
  /** The inverse of {@link #VECTOR_INTERLEAVE5}. */
  VECTOR_DEINTERLEAVE5(Interleaving.splitting(5)),
  /** The inverse of {@link #VECTOR_INTERLEAVE6}. */
  VECTOR_DEINTERLEAVE6(Interleaving.splitting(6)),
  /** The inverse of {@link #VECTOR_INTERLEAVE7}. */
  VECTOR_DEINTERLEAVE7(Interleaving.splitting(7)),
  /** The inverse of {@link #VECTOR_INTERLEAVE8}. */
  VECTOR_DEINTERLEAVE8(Interleaving.splitting(8)),
  /** The lanes that a mask picks from memory that never changes, and the others from a vector. */
  MASKED_LOAD(VectorSignature.MASKED_LOAD),
  /** A pointer plus the {@code i32} at an offset from it, in memory that never changes. */
  LOAD_RELATIVE(OtherSignature.RELATIVE_POINTER),
  /** The same address, in a new invariant group. */
  LAUNDER_INVARIANT_GROUP(OtherSignature.SAME_POINTER),
  /** The same address, in no invariant group. */
  STRIP_INVARIANT_GROUP(OtherSignature.SAME_POINTER),
  /** True for a value that is made of literals; for any other, not yet decided. */
  IS_CONSTANT(OtherSignature.TEST),
  /** Any of the constrained float intrinsics. Its {@link Constraint} says which. */
  EXPERIMENTAL_CONSTRAINED(OtherSignature.CONSTRAINED),
  /** An {@code fptrunc} in the rounding mode of its {@link Constraint}. */
  FPTRUNC_ROUND(OtherSignature.CONSTRAINED),
  /** A call of a pure function, which is the first operand. The arguments follow. */
  CALL(OtherSignature.FUNCTION);

  private static final Map<String, Intrinsic> BY_MNEMONIC =
      Maps.uniqueIndex(Arrays.asList(values()), Intrinsic::mnemonic);
  private static final int LONGEST_MNEMONIC = 32;

  @SuppressWarnings("ImmutableEnumChecker") // Every signature is an enum or a record of numbers.
  final Signature signature;

  private final String mnemonic;

  Intrinsic(Signature signature) {
    this.signature = signature;
    String words = Ascii.toLowerCase(name()).replace('_', '.');
    this.mnemonic = signature == OtherSignature.FUNCTION ? words : "llvm." + words;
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
    return found == CALL ? Optional.empty() : Optional.ofNullable(found);
  }

  /** Returns the number of operands, or -1 if a callee or a {@link Constraint} decides it. */
  public int arity() {
    return signature.arity();
  }

  /** Returns whether a call on vectors is the same call on each lane. */
  public boolean isLanewise() {
    return signature instanceof LaneSignature || signature == OtherSignature.CONSTRAINED;
  }

  /**
   * Returns whether swapping the first two arguments leaves the result alone, NaN payloads aside.
   */
  public boolean isCommutative() {
    return switch (this) {
      case SMIN, SMAX, UMIN, UMAX, SADD_SAT, UADD_SAT -> true;
      case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW, SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW -> true;
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM, FMA, FMULADD -> true;
      case CLMUL, SMUL_FIX, UMUL_FIX, SMUL_FIX_SAT, UMUL_FIX_SAT -> true;
      default -> false;
    };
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
