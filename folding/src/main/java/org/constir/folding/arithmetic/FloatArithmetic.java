package org.constir.folding.arithmetic;

import java.util.EnumSet;
import java.util.Set;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Intrinsic;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.Rounding;
import org.constir.type.IntegerType;

/** The values of the operations on floats, in the default environment. */
public final class FloatArithmetic {
  private static final Set<Intrinsic> COVERED = EnumSet.range(Intrinsic.FABS, Intrinsic.FPTOUI_SAT);

  private FloatArithmetic() {}

  /**
   * Returns whether an intrinsic on scalars is computed here. {@link RoundedArithmetic} has the
   * rest.
   */
  public static boolean covers(Intrinsic intrinsic) {
    return COVERED.contains(intrinsic);
  }

  @DontInline
  public static ApFloat evaluate(BinaryOpcode opcode, ApFloat a, ApFloat b) {
    return switch (opcode) {
      case FADD -> a.add(b);
      case FSUB -> a.subtract(b);
      case FMUL -> a.multiply(b);
      case FDIV -> a.divide(b);
      case FREM -> a.mod(b);
      default -> throw new AssertionError(opcode);
    };
  }

  /** Returns the result of an intrinsic that gives an integer. The mask is that of is.fpclass. */
  public static ApInt toInteger(Intrinsic intrinsic, IntegerType result, ApFloat x, long mask) {
    return intrinsic == Intrinsic.IS_FPCLASS
        ? ApInt.ofUnsigned(1, (x.classify().mask() & mask) != 0 ? 1 : 0)
        : Conversions.saturate(x, result, intrinsic == Intrinsic.FPTOSI_SAT).value();
  }

  public static ApFloat ldexp(ApFloat x, ApInt power) {
    return x.scaleB(clamp(power));
  }

  static int clamp(ApInt power) {
    int beyond = power.isNegative() ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    return power.fitsSigned(Integer.SIZE) ? power.intValueExact() : beyond;
  }

  /**
   * Returns the result of an intrinsic on floats alone. For a reduction, that is the result on two
   * lanes. It ignores arguments past its arity.
   */
  @DontInline
  public static ApFloat evaluate(Intrinsic intrinsic, ApFloat x, ApFloat y, ApFloat z) {
    return switch (intrinsic) {
      case FABS -> x.abs();
      case SQRT -> x.sqrt();
      case FLOOR -> x.roundToIntegral(Rounding.TOWARD_NEGATIVE).value();
      case CEIL -> x.roundToIntegral(Rounding.TOWARD_POSITIVE).value();
      case TRUNC -> x.roundToIntegral(Rounding.TOWARD_ZERO).value();
      case ROUND -> x.roundToIntegral(Rounding.NEAREST_AWAY).value();
      case ROUNDEVEN, RINT, NEARBYINT -> x.roundToIntegral(Rounding.NEAREST_EVEN).value();
      case COPYSIGN -> x.copySign(y);
      case MINNUM, VECTOR_REDUCE_FMIN -> x.minNum(y);
      case MAXNUM, VECTOR_REDUCE_FMAX -> x.maxNum(y);
      case MINIMUM, VECTOR_REDUCE_FMINIMUM -> x.minimum(y);
      case MAXIMUM, VECTOR_REDUCE_FMAXIMUM -> x.maximum(y);
      case MINIMUMNUM -> x.minimumNumber(y);
      case MAXIMUMNUM -> x.maximumNumber(y);
      case VECTOR_REDUCE_FADD -> x.add(y);
      case VECTOR_REDUCE_FMUL -> x.multiply(y);
      case FMA, FMULADD -> x.fusedMultiplyAdd(y, z);
      default -> throw new AssertionError(intrinsic);
    };
  }
}
