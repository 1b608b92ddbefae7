package org.constir.frontend.cast;

import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.constir.type.FloatType;
import org.constir.type.Type;

/**
 * Lowers conversions among integers and floats, lane by lane on vectors, and their complex forms.
 */
final class NumberCasts {
  private final Representations values;
  private final ConstantBuilder builder;
  private final Context context;

  NumberCasts(Representations values) {
    this.values = values;
    this.builder = values.builder;
    this.context = builder.context();
  }

  /** Converts a value, or each lane of one, between two integer, enum or floating types. */
  Constant convert(Constant value, CType from, CType to) {
    if (from.unqualified().equals(to.unqualified())) {
      return value;
    }
    if (ArithmeticRules.holdsTruth(to)) {
      return isNonZero(value);
    }
    Type result = value.type().withScalarType(to.irType());
    Type single = value.type().withScalarType(FloatType.FLOAT);
    if (from instanceof CIntegral source) {
      if (to instanceof CIntegral) {
        return values.resize(value, source.isSigned(), result);
      }
      CastOpcode opcode = source.isSigned() ? CastOpcode.SI_TO_FP : CastOpcode.UI_TO_FP;
      return resizeFloat(builder.cast(opcode, value, isStorageOnly(to) ? single : result), result);
    }
    if (to instanceof CIntegral target) {
      CastOpcode opcode = target.isSigned() ? CastOpcode.FP_TO_SI : CastOpcode.FP_TO_UI;
      return builder.cast(opcode, isStorageOnly(from) ? resizeFloat(value, single) : value, result);
    }
    return resizeFloat(value, result);
  }

  /** A NaN is not zero, and -0.0 is. */
  Constant isNonZero(Constant value) {
    boolean floating = value.type().scalarType() instanceof FloatType;
    return builder.compare(
        floating ? FloatPredicate.UNE : IntPredicate.NE, value, context.zero(value.type()));
  }

  /** Rounds at most once. The two 16-bit formats meet in {@code float}, which holds both. */
  private Constant resizeFloat(Constant value, Type type) {
    if (value.type() == type) {
      return value;
    }
    int from = ((FloatType) value.type().scalarType()).width();
    int to = ((FloatType) type.scalarType()).width();
    if (from == to) {
      return builder.fpTrunc(builder.fpExt(value, type.withScalarType(FloatType.FLOAT)), type);
    }
    return from < to ? builder.fpExt(value, type) : builder.fpTrunc(value, type);
  }

  Constant convertComplex(Constant value, CComplex from, CComplex to) {
    return context.struct(
        convert(builder.extractValue(value, 0), from.elementType(), to.elementType()),
        convert(builder.extractValue(value, 1), from.elementType(), to.elementType()));
  }

  Constant isComplexNonZero(Constant value) {
    return builder.or(
        isNonZero(builder.extractValue(value, 0)), isNonZero(builder.extractValue(value, 1)));
  }

  private static boolean isStorageOnly(CType type) {
    return type instanceof CFloat real && real.kind() == CFloat.Kind.FP16;
  }
}
