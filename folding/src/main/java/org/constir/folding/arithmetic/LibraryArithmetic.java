package org.constir.folding.arithmetic;

import com.google.common.base.Enums;
import com.google.common.collect.Lists;
import java.util.List;
import org.constir.folding.value.Literals;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.Intrinsic;
import org.constir.ir.LibraryFunction;
import org.constir.ir.Opcode;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.FloatOrder;
import org.constir.number.FloatStatus;
import org.constir.number.MathFunction;
import org.constir.number.Rounded;
import org.constir.number.Rounding;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The bits and the IEEE flags that the C library's mathematical functions give. */
public final class LibraryArithmetic {
  private LibraryArithmetic() {}

  /** The arguments are numbers, and no ppc_fp128. Returns null if the result is not certain. */
  public static @Nullable Rounded<ApInt> evaluate(
      LibraryFunction function, Type result, List<Constant> arguments, Rounding rounding) {
    Opcode same = sameOperation(function);
    if (same != null) {
      return RoundedArithmetic.evaluate(same, result, arguments, rounding);
    }
    List<ApFloat> values = Lists.transform(arguments, argument -> ((ConstantFP) argument).value());
    ApFloat x = values.get(0);
    ApFloat y = values.get(values.size() - 1);
    if (function == LibraryFunction.ILOGB) {
      return x.isFinite() && !x.isZero()
          ? new Rounded<>(ApInt.of(Literals.width(result), x.frexpExponent() - 1), FloatStatus.OK)
          : null;
    }
    return RoundedArithmetic.bits(
        switch (function) {
          case LOGB -> exponent(x);
          case REMAINDER -> x.remainderWithStatus(y);
          case FDIM -> positiveDifference(x, y, rounding);
          case NEXTAFTER, NEXTTOWARD -> next(x, y);
          default -> MathFunction.valueOf(function.name()).apply(values, rounding);
        });
  }

  private static @Nullable Opcode sameOperation(LibraryFunction function) {
    return switch (function) {
      case FMOD -> BinaryOpcode.FREM;
      case FMIN -> Intrinsic.MINNUM;
      case FMAX -> Intrinsic.MAXNUM;
      case SCALBN, SCALBLN -> Intrinsic.LDEXP;
      default -> Enums.getIfPresent(Intrinsic.class, function.name()).orNull();
    };
  }

  private static Rounded<ApFloat> exponent(ApFloat x) {
    if (x.isZero()) {
      return new Rounded<>(ApFloat.infinity(x.format(), true), FloatStatus.DIVISION_BY_ZERO);
    }
    return x.isFinite()
        ? ApFloat.fromSigned(
            x.format(), ApInt.of(Integer.SIZE, x.frexpExponent() - 1), Rounding.NEAREST_EVEN)
        : x.multiply(x, Rounding.NEAREST_EVEN);
  }

  private static Rounded<ApFloat> positiveDifference(ApFloat x, ApFloat y, Rounding rounding) {
    FloatOrder order = x.compare(y);
    return order == FloatOrder.LESS || order == FloatOrder.EQUAL
        ? new Rounded<>(ApFloat.zero(x.format(), false), FloatStatus.OK)
        : x.subtract(y, rounding);
  }

  /** The goal may have a wider format. */
  private static Rounded<ApFloat> next(ApFloat x, ApFloat goal) {
    FloatFormat format = x.format();
    FloatOrder order = x.convert(FloatFormat.FP128).compare(goal.convert(FloatFormat.FP128));
    if (order == FloatOrder.UNORDERED) {
      return x.add(goal.convert(format), Rounding.NEAREST_EVEN);
    } else if (order == FloatOrder.EQUAL) {
      return new Rounded<>(goal.convert(format), FloatStatus.OK);
    }
    boolean down = order == FloatOrder.GREATER;
    // Adding the least of all numbers, and rounding its way, moves by one place.
    ApFloat next =
        x.isInfinite()
            ? ApFloat.largest(format, x.isNegative())
            : x.add(
                    ApFloat.smallest(format, down),
                    down ? Rounding.TOWARD_NEGATIVE : Rounding.TOWARD_POSITIVE)
                .value();
    FloatStatus status =
        next.isNormal()
            ? FloatStatus.OK
            : next.isFinite() ? FloatStatus.UNDERFLOW : FloatStatus.OVERFLOW;
    return new Rounded<>(next.isZero() ? next.copySign(x) : next, status);
  }
}
