package org.constir.folding.arithmetic;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.FloatPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.FloatStatus;
import org.constir.number.MathFunction;
import org.constir.number.Rounded;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The bits and the IEEE flags that an operation on floats gives, in any rounding mode. */
public final class RoundedArithmetic {
  private static final Map<Intrinsic, MathFunction> FUNCTIONS =
      Maps.toMap(
          EnumSet.range(Intrinsic.SIN, Intrinsic.POW),
          intrinsic -> MathFunction.valueOf(intrinsic.name()));

  private RoundedArithmetic() {}

  /** Returns whether the rounding mode can change what an operation gives. */
  public static boolean rounds(Opcode opcode) {
    if (opcode instanceof Intrinsic intrinsic) {
      return switch (intrinsic) {
        case SQRT, FMA, FMULADD, LDEXP, POWI, RINT, NEARBYINT, LRINT, LLRINT -> true;
        case CONVERT_TO_FP16, CONVERT_FROM_FP16 -> true;
        default -> FUNCTIONS.containsKey(intrinsic);
      };
    } else if (opcode instanceof BinaryOpcode binary) {
      return binary.isFloatingPoint() && binary != BinaryOpcode.FREM;
    }
    return opcode == CastOpcode.FP_TRUNC
        || opcode == CastOpcode.SI_TO_FP
        || opcode == CastOpcode.UI_TO_FP;
  }

  /**
   * Returns what is computed in a rounding mode. For an unknown one that is what all modes agree
   * on, with the flags that any of them raises, or null if they disagree.
   */
  public static @Nullable Rounded<ApInt> inMode(
      Optional<Rounding> mode, Function<Rounding, @Nullable Rounded<ApInt>> computation) {
    if (mode.isPresent()) {
      return computation.apply(mode.get());
    }
    // Every other mode gives one of these two.
    Rounded<ApInt> low = computation.apply(Rounding.TOWARD_NEGATIVE);
    Rounded<ApInt> high = computation.apply(Rounding.TOWARD_POSITIVE);
    return low != null && high != null && low.value().equals(high.value())
        ? new Rounded<>(low.value(), low.status().union(high.status()))
        : null;
  }

  /** The operands are scalar numbers. Returns null if the result is not certain. */
  public static @Nullable Rounded<ApInt> evaluate(
      Opcode opcode, Type result, List<Constant> operands, Rounding rounding) {
    boolean onPairs =
        result == FloatType.PPC_FP128 || operands.get(0).type() == FloatType.PPC_FP128;
    if (onPairs && rounding != Rounding.NEAREST_EVEN && rounds(opcode)) {
      return null; // The target's library promises nothing for pairs of doubles in other modes.
    } else if (operands.get(0) instanceof ConstantInt integer) {
      return bits(fromInteger(opcode, integer.value(), ((FloatType) result).format(), rounding));
    }
    ApFloat x = ((ConstantFP) operands.get(0)).value();
    if (opcode instanceof FloatPredicate predicate) {
      ApFloat y = ((ConstantFP) operands.get(1)).value();
      return new Rounded<>(ApInt.of(1, predicate.holdsFor(x.compare(y)) ? 1 : 0), quiet(x, y));
    } else if (opcode == Intrinsic.CONVERT_TO_FP16) {
      return bits(x.convert(FloatFormat.HALF, rounding));
    } else if (result instanceof IntegerType integer) {
      return toInteger(opcode, x, integer.width(), rounding);
    } else if (opcode instanceof CastOpcode) {
      return bits(x.convert(((FloatType) result).format(), rounding));
    }
    Constant last = operands.get(operands.size() - 1);
    if (last instanceof ConstantInt n) {
      return opcode == Intrinsic.POWI
          ? power(x, n.value(), rounding)
          : bits(x.scaleB(FloatArithmetic.clamp(n.value()), rounding));
    }
    List<ApFloat> values = Lists.transform(operands, operand -> ((ConstantFP) operand).value());
    return bits(
        opcode instanceof BinaryOpcode binary
            ? binary(binary, x, values.get(1), rounding)
            : call((Intrinsic) opcode, values, rounding));
  }

  static Rounded<ApInt> bits(Rounded<ApFloat> number) {
    return new Rounded<>(number.value().toBits(), number.status());
  }

  /** Returns the flags of an operation that only a signaling NaN can upset. */
  private static FloatStatus quiet(ApFloat x, ApFloat y) {
    return x.isSignaling() || y.isSignaling() ? FloatStatus.INVALID : FloatStatus.OK;
  }

  private static Rounded<ApFloat> fromInteger(
      Opcode opcode, ApInt value, FloatFormat format, Rounding rounding) {
    if (opcode == Intrinsic.CONVERT_FROM_FP16) {
      return ApFloat.fromBits(FloatFormat.HALF, value).convert(format, rounding);
    }
    return opcode == CastOpcode.SI_TO_FP
        ? ApFloat.fromSigned(format, value, rounding)
        : ApFloat.fromUnsigned(format, value, rounding);
  }

  /** What does not fit gives the target's own answer. */
  private static @Nullable Rounded<ApInt> toInteger(
      Opcode opcode, ApFloat x, int width, Rounding current) {
    boolean away = opcode == Intrinsic.LROUND || opcode == Intrinsic.LLROUND;
    Rounding rounding =
        opcode instanceof CastOpcode
            ? Rounding.TOWARD_ZERO
            : away ? Rounding.NEAREST_AWAY : current;
    Rounded<ApInt> whole =
        opcode == CastOpcode.FP_TO_UI ? x.toUnsigned(width, rounding) : x.toSigned(width, rounding);
    return whole.status().isInvalid() ? null : whole;
  }

  private static Rounded<ApFloat> binary(
      BinaryOpcode opcode, ApFloat x, ApFloat y, Rounding rounding) {
    return switch (opcode) {
      case FADD -> x.add(y, rounding);
      case FSUB -> x.subtract(y, rounding);
      case FMUL -> x.multiply(y, rounding);
      case FDIV -> x.divide(y, rounding);
      case FREM -> x.modWithStatus(y);
      default -> throw new AssertionError(opcode);
    };
  }

  private static Rounded<ApFloat> call(
      Intrinsic intrinsic, List<ApFloat> values, Rounding rounding) {
    MathFunction function = FUNCTIONS.get(intrinsic);
    if (function != null) {
      return function.apply(values, rounding);
    }
    ApFloat x = values.get(0);
    ApFloat y = values.get(values.size() / 2);
    return switch (intrinsic) {
      case SQRT -> x.sqrt(rounding);
      case FMA, FMULADD -> x.fusedMultiplyAdd(y, values.get(2), rounding);
      case RINT -> x.roundToIntegral(rounding);
      case NEARBYINT -> new Rounded<>(x.roundToIntegral(rounding).value(), quiet(x, x));
      default -> new Rounded<>(FloatArithmetic.evaluate(intrinsic, x, y, y), quiet(x, y));
    };
  }

  /**
   * A narrow format cannot hold every exponent, so the power is taken in fp128. Rounding that to
   * odd leaves the second rounding as right as a single one.
   */
  private static @Nullable Rounded<ApInt> power(ApFloat x, ApInt n, Rounding rounding) {
    Rounded<ApFloat> exponent = ApFloat.fromSigned(FloatFormat.FP128, n, rounding);
    if (!exponent.status().isOk()) {
      return null;
    } else if (x.format().width() == FloatFormat.FP128.width()) {
      Rounded<ApFloat> y = exponent.value().convert(x.format(), rounding);
      return y.status().isOk() ? bits(x.pow(y.value(), rounding)) : null;
    }
    Rounded<ApFloat> wide =
        MathFunction.POW.apply(
            List.of(x.convert(FloatFormat.FP128), exponent.value()), Rounding.TOWARD_ZERO);
    ApInt sticky = ApInt.of(FloatFormat.FP128.width(), wide.status().isInexact() ? 1 : 0);
    Rounded<ApFloat> narrow =
        ApFloat.fromBits(FloatFormat.FP128, wide.value().toBits().or(sticky))
            .convert(x.format(), rounding);
    return new Rounded<>(
        narrow.value().toBits(), narrow.status().union(wide.status()).union(quiet(x, x)));
  }
}
