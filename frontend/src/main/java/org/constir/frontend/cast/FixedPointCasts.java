package org.constir.frontend.cast;

import java.math.BigInteger;
import org.constir.frontend.cast.fixed.FixedPointFormat;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;

/** Lowers conversions to and from fixed-point types. An integer is one with scale 0. */
final class FixedPointCasts {

  private final Representations values;
  private final NumberCasts numbers;
  private final ConstantBuilder builder;
  private final Context context;

  FixedPointCasts(Representations values, NumberCasts numbers) {
    this.values = values;
    this.numbers = numbers;
    this.builder = values.builder;
    this.context = builder.context();
  }

  /** Rescales an integer or a fixed-point value. Bits shifted out round it down. */
  Constant rescale(Constant value, CType source, CFixedPoint target) {
    FixedPointFormat from = FixedPointFormat.of(source);
    FixedPointFormat to = FixedPointFormat.of(target);
    int gain = to.scale() - from.scale();
    if (gain <= 0) {
      value = shiftRight(value, -gain, from.signed());
    } else {
      // Only a value that is to be clamped needs to keep its high bits.
      int width =
          target.isSaturating()
              ? Math.max(from.width() + gain, to.width())
              : Math.max(to.width(), gain + 1);
      value = values.resize(value, from.signed(), IntegerType.of(width));
      value = builder.shl(value, context.integer(IntegerType.of(width), gain));
    }
    if (target.isSaturating()) {
      value = clamp(value, from, to);
    }
    return values.resize(value, from.signed(), target.irType());
  }

  /** Clamps a rescaled value at each bound of {@code to} that it can pass. */
  private Constant clamp(Constant value, FixedPointFormat from, FixedPointFormat to) {
    if (from.rescale(from.max(), to).compareTo(to.max()) > 0) {
      value = bound(value, from.signed() ? IntPredicate.SGT : IntPredicate.UGT, to.max());
    }
    return from.rescale(from.min(), to).compareTo(to.min()) < 0
        ? bound(value, IntPredicate.SLT, to.min())
        : value;
  }

  private Constant bound(Constant value, IntPredicate beyond, BigInteger limit) {
    Constant bound = context.integer(ApInt.of(((IntegerType) value.type()).width(), limit));
    return builder.select(builder.compare(beyond, value, bound), bound, value);
  }

  /** Rounds toward zero: a negative value is first raised by just under one. */
  Constant toInteger(Constant value, CFixedPoint from, CIntegral to) {
    if (from.isSigned()) {
      Constant negative = builder.compare(IntPredicate.SLT, value, context.zero(value.type()));
      Constant raised =
          builder.add(value, context.integer(ApInt.lowBitsSet(from.width(), from.scale())));
      value = builder.select(negative, raised, value);
    }
    return values.resize(
        shiftRight(value, from.scale(), from.isSigned()), from.isSigned(), to.irType());
  }

  Constant toFloat(Constant value, CFixedPoint from, CFloat to) {
    FloatType working = workingType(to, from);
    Constant raw =
        builder.cast(from.isSigned() ? CastOpcode.SI_TO_FP : CastOpcode.UI_TO_FP, value, working);
    return numbers.resizeFloat(builder.fmul(raw, powerOfTwo(working, -from.scale())), to.irType());
  }

  Constant fromFloat(Constant value, CFloat from, CFixedPoint to) {
    FloatType working = workingType(from, to);
    Constant scaled =
        builder.fmul(numbers.resizeFloat(value, working), powerOfTwo(working, to.scale()));
    return to.isSaturating()
        ? builder.call(
            to.isSigned() ? Intrinsic.FPTOSI_SAT : Intrinsic.FPTOUI_SAT, to.irType(), scaled)
        : builder.cast(
            to.isSigned() ? CastOpcode.FP_TO_SI : CastOpcode.FP_TO_UI, scaled, to.irType());
  }

  private static FloatType workingType(CFloat real, CFixedPoint fixed) {
    return FloatType.of(FixedPointFormat.of(fixed).workingFormat(real.format()));
  }

  private Constant powerOfTwo(FloatType type, int exponent) {
    return context.floating(type, Math.scalb(1.0, exponent));
  }

  /** An unsigned {@code _Fract} is all fraction, and IR makes a shift by the whole width poison. */
  private Constant shiftRight(Constant value, int bits, boolean signed) {
    IntegerType type = (IntegerType) value.type();
    if (bits == type.width()) {
      return context.zero(type);
    }
    return bits == 0
        ? value
        : builder.binary(
            signed ? BinaryOpcode.ASHR : BinaryOpcode.LSHR, value, context.integer(type, bits));
  }
}
