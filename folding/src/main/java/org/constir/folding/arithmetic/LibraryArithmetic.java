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
import org.constir.number.FloatStatus;
import org.constir.number.MathFunction;
import org.constir.number.Rounded;
import org.constir.number.Rounding;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The bits and the IEEE flags that the C library's mathematical functions give. */
public final class LibraryArithmetic {
  private LibraryArithmetic() {}

  /** The arguments are numbers. Returns null if the result is not certain. */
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
    boolean steps = function == LibraryFunction.NEXTAFTER || function == LibraryFunction.NEXTTOWARD;
    if (x.format() == FloatFormat.PPC_FP128 && (steps || rounding != Rounding.NEAREST_EVEN)) {
      return null; // A pair of doubles has no fixed last place.
    }
    return RoundedArithmetic.bits(
        switch (function) {
          case LOGB -> x.logB();
          case REMAINDER -> x.remainderWithStatus(y);
          case FDIM -> x.positiveDifference(y, rounding);
          case NEXTAFTER, NEXTTOWARD -> x.nextAfter(y);
          default -> MathFunction.valueOf(function.name()).apply(values, rounding);
        });
  }

  /** Most functions that have an intrinsic have its name. */
  private static @Nullable Opcode sameOperation(LibraryFunction function) {
    return switch (function) {
      case FMOD -> BinaryOpcode.FREM;
      case FMIN -> Intrinsic.MINNUM;
      case FMAX -> Intrinsic.MAXNUM;
      case SCALBN, SCALBLN -> Intrinsic.LDEXP;
      default -> Enums.getIfPresent(Intrinsic.class, function.name()).orNull();
    };
  }
}
