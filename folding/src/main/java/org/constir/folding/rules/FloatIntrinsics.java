package org.constir.folding.rules;

import java.util.Arrays;
import org.constir.folding.arithmetic.FloatArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Intrinsics on scalar floats. */
final class FloatIntrinsics {
  private FloatIntrinsics() {}

  static @Nullable Constant fold(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    Type result = call.type();
    Constant middle = call.operand(call.operandCount() / 2);
    Constant last = call.operand(call.operandCount() - 1);
    if (!(call.operand(0) instanceof ConstantFP first
        && Literals.isNumber(middle)
        && Literals.isNumber(last))) {
      return Literals.anyOperand(call, Constant::isUndefOrPoison)
          ? withUndefOrPoison(rules, intrinsic, result, call)
          : null;
    }
    Context context = rules.context();
    ApFloat x = first.value();
    if (!x.format().hasArithmetic() && !readsOnlyBits(intrinsic)) {
      return FloatRules.declineArithmetic(rules);
    } else if (result instanceof StructType pair) {
      return split(rules, x, pair);
    } else if (result instanceof IntegerType integer) {
      return context.integer(
          FloatArithmetic.toInteger(intrinsic, integer, x, Literals.lowBits(last)));
    }
    return context.floating(
        last instanceof ConstantInt power
            ? FloatArithmetic.ldexp(x, power.value())
            : FloatArithmetic.evaluate(
                intrinsic, x, ((ConstantFP) middle).value(), ((ConstantFP) last).value()));
  }

  private static boolean readsOnlyBits(Intrinsic intrinsic) {
    return intrinsic == Intrinsic.FABS
        || intrinsic == Intrinsic.COPYSIGN
        || intrinsic == Intrinsic.IS_FPCLASS;
  }

  private static @Nullable Constant split(Rules rules, ApFloat x, StructType pair) {
    Context context = rules.context();
    IntegerType exponentType = (IntegerType) pair.fields().get(1);
    int exponent = x.frexpExponent();
    return ApInt.of(Integer.SIZE, exponent).fitsSigned(exponentType.width())
        ? context.aggregate(
            pair,
            Arrays.asList(
                context.floating(x.scaleB(-exponent)), context.integer(exponentType, exponent)))
        : rules.decline("exponent %s does not fit %s", exponent, exponentType);
  }

  /** Where LLVM has an answer it treats poison as undef; elsewhere poison spreads. */
  private static @Nullable Constant withUndefOrPoison(
      Rules rules, Intrinsic intrinsic, Type result, ConstantExprKeyType call) {
    return switch (intrinsic) {
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM ->
          call.operand(call.operand(0).isUndefOrPoison() ? 1 : 0);
      case FPTOSI_SAT, FPTOUI_SAT -> rules.context().zero(result);
      default ->
          Literals.anyOperand(call, PoisonValue.class::isInstance)
              ? rules.context().poison(result)
              : rules.decline("the result depends on the choice of undef");
    };
  }
}
