package org.constir.folding.rules;

import java.util.Arrays;
import java.util.List;
import org.constir.folding.arithmetic.FloatArithmetic;
import org.constir.folding.arithmetic.RoundedArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.Rounded;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Intrinsics on scalar floats. */
final class FloatIntrinsics {
  private FloatIntrinsics() {}

  @DontInline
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
    ApFloat x = first.value();
    return switch (intrinsic) {
      case CANONICALIZE -> canonical(rules, first);
      case ARITHMETIC_FENCE -> first;
      case SINCOS -> sineAndCosine(rules, first, result);
      case MODF -> fractionAndWhole(rules, x, result);
      default ->
          FloatArithmetic.covers(intrinsic)
              ? exact(rules, intrinsic, result, x, middle, last)
              : rounded(rules, intrinsic, call);
    };
  }

  /** Folds one of the intrinsics that {@link FloatArithmetic} lacks. */
  static @Nullable Constant rounded(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    if (!Literals.isNumber(call.operand(0))) {
      return null;
    }
    Rounded<ApInt> result =
        RoundedArithmetic.evaluate(intrinsic, call.type(), call.operands(), Rounding.NEAREST_EVEN);
    return result == null
        ? rules.decline("the result depends on the target")
        : Literals.number(rules.context(), call.type(), result.value());
  }

  /** The target chooses its canonical NaN, and which pair of doubles stands for a number. */
  private static @Nullable Constant canonical(Rules rules, ConstantFP number) {
    ApFloat x = number.value();
    if (x.isZero()) {
      return rules.context().floating(ApFloat.zero(x.format(), x.isNegative()));
    }
    return x.isNaN() || number.type() == FloatType.PPC_FP128 || number.type() == FloatType.X86_FP80
        ? rules.decline("the target decides the canonical form of %s", number)
        : number;
  }

  private static @Nullable Constant sineAndCosine(Rules rules, Constant angle, Type pair) {
    List<Constant> parts =
        List.of(rules.call(Intrinsic.SIN, angle), rules.call(Intrinsic.COS, angle));
    return parts.stream().allMatch(Literals::isNumber)
        ? rules.context().aggregate(pair, parts)
        : null;
  }

  private static @Nullable Constant fractionAndWhole(Rules rules, ApFloat x, Type pair) {
    Context context = rules.context();
    ApFloat whole = x.roundToIntegral(Rounding.TOWARD_ZERO).value();
    Rounded<ApFloat> rest = x.subtract(whole, Rounding.NEAREST_EVEN);
    if (rest.status().isInexact()) {
      return rules.decline("the fraction of this pair of doubles depends on the target's library");
    }
    ApFloat fraction = x.isInfinite() ? ApFloat.zero(x.format(), false) : rest.value();
    return context.aggregate(
        pair, List.of(context.floating(fraction.copySign(x)), context.floating(whole)));
  }

  private static @Nullable Constant exact(
      Rules rules, Intrinsic intrinsic, Type result, ApFloat x, Constant middle, Constant last) {
    Context context = rules.context();
    if (result instanceof StructType pair) {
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

  @DontInline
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
  @DontInline
  private static @Nullable Constant withUndefOrPoison(
      Rules rules, Intrinsic intrinsic, Type result, ConstantExprKeyType call) {
    return switch (intrinsic) {
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> {
        Constant other = call.operand(call.operand(0).isUndefOrPoison() ? 1 : 0);
        yield FloatRules.mayBeFlushed(rules, other) ? null : other;
      }
      case FPTOSI_SAT, FPTOUI_SAT -> rules.context().zero(result);
      default -> {
        if (Literals.anyOperand(call, PoisonValue.class::isInstance)) {
          yield rules.context().poison(result);
        }
        yield intrinsic == Intrinsic.COS || intrinsic == Intrinsic.CANONICALIZE
            ? rules.context().zero(result)
            : rules.decline("the result depends on the choice of undef");
      }
    };
  }
}
