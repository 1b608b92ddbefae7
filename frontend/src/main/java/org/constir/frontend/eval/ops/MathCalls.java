package org.constir.frontend.eval.ops;

import static java.util.stream.Collectors.joining;
import static org.constir.number.FloatFormat.FP128;
import static org.constir.number.Rounding.NEAREST_AWAY;
import static org.constir.number.Rounding.NEAREST_EVEN;
import static org.constir.number.Rounding.TOWARD_NEGATIVE;
import static org.constir.number.Rounding.TOWARD_POSITIVE;
import static org.constir.number.Rounding.TOWARD_ZERO;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import java.util.List;
import org.constir.frontend.ast.Builtin;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.FloatOrder;
import org.constir.number.FloatStatus;
import org.constir.number.MathFunction;
import org.constir.number.Rounded;

/**
 * The functions of math.h that GCC folds in an initializer and Clang does not. As in GCC, a call
 * that could set {@code errno} is not constant.
 */
record MathCalls(EvalState state) {

  Value call(Builtin function, CType result, List<Value> arguments) {
    ApFloat x = arguments.get(0).real();
    state.meter.work(cost(function, x));
    if (result instanceof CIntegral integer) {
      Rounded<ApInt> whole = toInteger(function, x, integer.width());
      check(whole.status(), function, arguments);
      return Value.of(whole.value());
    }
    Rounded<ApFloat> real = compute(function, arguments);
    if (!real.status().isUnderflow() || !keptAllBits(real.value(), function, arguments)) {
      check(real.status(), function, arguments);
    }
    return Value.of(real.value());
  }

  private static long cost(Builtin function, ApFloat x) {
    int precision = x.format().precision();
    return switch (function) {
      case SIN, COS, TAN -> Cost.mathFunction(precision) + Cost.angleReduction(x.frexpExponent());
      case FLOOR,
          CEIL,
          TRUNC,
          ROUND,
          ROUNDEVEN,
          RINT,
          LROUND,
          LRINT,
          LDEXP,
          LOGB,
          ILOGB,
          FDIM,
          NEXTAFTER ->
          Cost.softFloat(precision);
      default -> Cost.mathFunction(precision);
    };
  }

  private static Rounded<ApInt> toInteger(Builtin function, ApFloat x, int width) {
    if (function == Builtin.ILOGB) {
      FloatStatus status = x.isFinite() && !x.isZero() ? FloatStatus.OK : FloatStatus.INVALID;
      return new Rounded<>(ApInt.of(width, x.frexpExponent() - 1), status);
    }
    return x.toSigned(width, function == Builtin.LROUND ? NEAREST_AWAY : NEAREST_EVEN);
  }

  private static Rounded<ApFloat> compute(Builtin function, List<Value> arguments) {
    ApFloat x = arguments.get(0).real();
    Value last = arguments.get(arguments.size() - 1);
    return switch (function) {
      case SQRT -> x.sqrt(NEAREST_EVEN);
      case FLOOR -> x.roundToIntegral(TOWARD_NEGATIVE);
      case CEIL -> x.roundToIntegral(TOWARD_POSITIVE);
      case TRUNC -> x.roundToIntegral(TOWARD_ZERO);
      case ROUND -> x.roundToIntegral(NEAREST_AWAY);
      case ROUNDEVEN, RINT -> x.roundToIntegral(NEAREST_EVEN);
      case FMA -> x.fusedMultiplyAdd(arguments.get(1).real(), last.real(), NEAREST_EVEN);
      case FMOD -> x.modWithStatus(last.real());
      case REMAINDER -> x.remainderWithStatus(last.real());
      case FDIM -> x.positiveDifference(last.real(), NEAREST_EVEN);
      case NEXTAFTER -> next(x, last.real());
      case LDEXP -> x.scaleB(Ints.saturatedCast(last.bits().longValueExact()), NEAREST_EVEN);
      case LOGB -> x.logB();
      default ->
          MathFunction.valueOf(function.name())
              .apply(arguments.stream().map(Value::real).toList(), NEAREST_EVEN);
    };
  }

  private static Rounded<ApFloat> next(ApFloat x, ApFloat goal) {
    if (x.format() == FloatFormat.PPC_FP128) {
      throw new Failure(Kind.INVALID_ARGUMENT, "a pair of doubles has no next value");
    }
    Rounded<ApFloat> next = x.nextAfter(goal);
    // The library does not count a step from zero as an error.
    return x.isZero() ? new Rounded<>(next.value(), FloatStatus.OK) : next;
  }

  /**
   * GCC lets a tiny result pass, such as the sine of a subnormal, if full precision would give the
   * same number. That is judged here in the widest format.
   */
  private static boolean keptAllBits(ApFloat result, Builtin function, List<Value> arguments) {
    if (result.isZero() || function == Builtin.NEXTAFTER) {
      return false;
    }
    List<Value> widened =
        arguments.stream()
            .map(
                value ->
                    value instanceof Value.Real ? Value.of(value.real().convert(FP128)) : value)
            .toList();
    int scale = -result.frexpExponent();
    ApFloat fraction = compute(function, widened).value().scaleB(scale).convert(result.format());
    return fraction.compare(result.scaleB(scale)) == FloatOrder.EQUAL;
  }

  private static void check(FloatStatus status, Builtin function, List<Value> arguments) {
    String error;
    if (status.isInvalid()) {
      error = "is a domain error";
    } else if (status.isDivisionByZero()) {
      error = "is a pole error";
    } else if (status.isOverflow() || status.isUnderflow()) {
      error = status.isOverflow() ? "overflows" : "underflows";
    } else {
      return;
    }
    String values =
        arguments.stream()
            .map(value -> String.valueOf(value instanceof Value.Real ? value.real() : value.bits()))
            .collect(joining(", "));
    throw new Failure(Kind.INVALID_ARGUMENT, "%s(%s) %s", nameOf(function), values, error);
  }

  static String nameOf(Builtin function) {
    return Ascii.toLowerCase(function.name());
  }
}
