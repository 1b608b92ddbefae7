package org.constir.folding.arithmetic;

import java.util.function.BinaryOperator;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Intrinsic;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.Rounding;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/** The values of the operations on floats, in the default environment. */
public final class FloatArithmetic {
  private FloatArithmetic() {}

  public static ApFloat evaluate(BinaryOpcode opcode, ApFloat a, ApFloat b) {
    return operation(opcode).apply(a, b);
  }

  private static BinaryOperator<ApFloat> operation(BinaryOpcode opcode) {
    return switch (opcode) {
      case FADD -> ApFloat::add;
      case FSUB -> ApFloat::subtract;
      case FMUL -> ApFloat::multiply;
      case FDIV -> ApFloat::divide;
      case FREM -> ApFloat::mod;
      default -> throw new AssertionError(opcode);
    };
  }

  /** Returns the bits of an intrinsic's result. The arguments are bits too, and x is the first. */
  public static ApInt evaluate(Intrinsic intrinsic, Type result, ApFloat x, ApInt[] arguments) {
    return switch (intrinsic) {
      case IS_FPCLASS -> ApInt.of(1, (x.classify().mask() & arguments[1].word(0)) != 0 ? 1 : 0);
      case FPTOSI_SAT -> Conversions.saturate(x, (IntegerType) result, /* signed= */ true).value();
      case FPTOUI_SAT -> Conversions.saturate(x, (IntegerType) result, /* signed= */ false).value();
      default -> real(intrinsic, x, arguments).toBits();
    };
  }

  private static ApFloat real(Intrinsic intrinsic, ApFloat x, ApInt[] arguments) {
    return switch (intrinsic) {
      case FABS -> x.abs();
      case SQRT -> x.sqrt();
      case FLOOR -> x.roundToIntegral(Rounding.TOWARD_NEGATIVE).value();
      case CEIL -> x.roundToIntegral(Rounding.TOWARD_POSITIVE).value();
      case TRUNC -> x.roundToIntegral(Rounding.TOWARD_ZERO).value();
      case ROUND -> x.roundToIntegral(Rounding.NEAREST_AWAY).value();
      case ROUNDEVEN, RINT, NEARBYINT -> x.roundToIntegral(Rounding.NEAREST_EVEN).value();
      case COPYSIGN -> x.copySign(like(x, arguments[1]));
      case MINNUM -> x.minNum(like(x, arguments[1]));
      case MAXNUM -> x.maxNum(like(x, arguments[1]));
      case MINIMUM -> x.minimum(like(x, arguments[1]));
      case MAXIMUM -> x.maximum(like(x, arguments[1]));
      case MINIMUMNUM -> x.minimumNumber(like(x, arguments[1]));
      case MAXIMUMNUM -> x.maximumNumber(like(x, arguments[1]));
      case FMA, FMULADD -> x.fusedMultiplyAdd(like(x, arguments[1]), like(x, arguments[2]));
      case LDEXP -> x.scaleB(saturated(arguments[1]));
      default -> throw new AssertionError(intrinsic);
    };
  }

  private static int saturated(ApInt n) {
    if (n.fitsSigned(Integer.SIZE)) {
      return n.intValueExact();
    }
    return n.isNegative() ? Integer.MIN_VALUE : Integer.MAX_VALUE;
  }

  private static ApFloat like(ApFloat x, ApInt bits) {
    return ApFloat.fromBits(x.format(), bits);
  }
}
