package org.constir.folding;

import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.Rounding;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Intrinsics on scalar floats. */
final class FloatIntrinsics {
  private FloatIntrinsics() {}

  static @Nullable Constant fold(
      Rules rules, Intrinsic intrinsic, Type result, List<Constant> arguments) {
    if (arguments.stream().anyMatch(Constant::isUndefOrPoison)) {
      return withUndefOrPoison(rules, intrinsic, result, arguments);
    } else if (arguments.stream().anyMatch(Literals::isSymbolic)) {
      return null;
    }
    Context context = rules.context();
    ApFloat x = real(arguments, 0);
    if (!x.format().hasArithmetic() && !readsOnlyBits(intrinsic)) {
      return FloatRules.declineArithmetic(rules);
    }
    return switch (intrinsic) {
      case IS_FPCLASS ->
          context.bool((x.classify().mask() & ((ConstantInt) arguments.get(1)).lowBits()) != 0);
      case FPTOSI_SAT, FPTOUI_SAT ->
          context.integer(
              CastRules.truncate(x, (IntegerType) result, intrinsic == Intrinsic.FPTOSI_SAT)
                  .value());
      case FREXP -> split(rules, x, (IntegerType) result.parts().get(1));
      default -> context.floating(evaluate(intrinsic, x, arguments));
    };
  }

  private static boolean readsOnlyBits(Intrinsic intrinsic) {
    return intrinsic == Intrinsic.FABS
        || intrinsic == Intrinsic.COPYSIGN
        || intrinsic == Intrinsic.IS_FPCLASS;
  }

  private static ApFloat evaluate(Intrinsic intrinsic, ApFloat x, List<Constant> arguments) {
    return switch (intrinsic) {
      case FABS -> x.abs();
      case SQRT -> x.sqrt();
      case FLOOR -> x.roundToIntegral(Rounding.TOWARD_NEGATIVE).value();
      case CEIL -> x.roundToIntegral(Rounding.TOWARD_POSITIVE).value();
      case TRUNC -> x.roundToIntegral(Rounding.TOWARD_ZERO).value();
      case ROUND -> x.roundToIntegral(Rounding.NEAREST_AWAY).value();
      case ROUNDEVEN, RINT, NEARBYINT -> x.roundToIntegral(Rounding.NEAREST_EVEN).value();
      case COPYSIGN -> x.copySign(real(arguments, 1));
      case MINNUM -> x.minNum(real(arguments, 1));
      case MAXNUM -> x.maxNum(real(arguments, 1));
      case MINIMUM -> x.minimum(real(arguments, 1));
      case MAXIMUM -> x.maximum(real(arguments, 1));
      case MINIMUMNUM -> x.minimumNumber(real(arguments, 1));
      case MAXIMUMNUM -> x.maximumNumber(real(arguments, 1));
      case FMA, FMULADD -> x.fusedMultiplyAdd(real(arguments, 1), real(arguments, 2));
      case LDEXP -> x.scaleB(saturated(((ConstantInt) arguments.get(1)).value()));
      default -> throw new AssertionError(intrinsic);
    };
  }

  private static @Nullable Constant split(Rules rules, ApFloat x, IntegerType exponentType) {
    Context context = rules.context();
    int exponent = x.frexpExponent();
    return ApInt.of(Integer.SIZE, exponent).fitsSigned(exponentType.width())
        ? context.struct(
            context.floating(x.frexpFraction()), context.integer(exponentType, exponent))
        : rules.decline("exponent %s does not fit %s", exponent, exponentType);
  }

  /** Where LLVM has an answer it treats poison as undef; elsewhere poison spreads. */
  private static @Nullable Constant withUndefOrPoison(
      Rules rules, Intrinsic intrinsic, Type result, List<Constant> arguments) {
    return switch (intrinsic) {
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM ->
          arguments.get(arguments.get(0).isUndefOrPoison() ? 1 : 0);
      case FPTOSI_SAT, FPTOUI_SAT -> rules.context().zero(result);
      default ->
          arguments.stream().anyMatch(PoisonValue.class::isInstance)
              ? rules.context().poison(result)
              : rules.decline("the result depends on the choice of undef");
    };
  }

  private static int saturated(ApInt n) {
    if (n.fitsSigned(Integer.SIZE)) {
      return n.intValueExact();
    }
    return n.isNegative() ? Integer.MIN_VALUE : Integer.MAX_VALUE;
  }

  private static ApFloat real(List<Constant> arguments, int index) {
    return ((ConstantFP) arguments.get(index)).value();
  }
}
