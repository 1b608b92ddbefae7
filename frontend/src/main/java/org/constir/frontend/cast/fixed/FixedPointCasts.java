package org.constir.frontend.cast.fixed;

import java.math.BigInteger;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;

/** Lowers conversions to and from fixed-point formats. An integer is one with scale 0. */
public record FixedPointCasts(ConstantBuilder builder) {

  /** Rescales an integer or a fixed-point value. Bits shifted out round it down. */
  public Constant rescale(Constant value, FixedPointFormat from, FixedPointFormat to) {
    int gain = to.scale() - from.scale();
    if (to.saturating() && from.width() + gain > IntegerType.MAX_WIDTH) {
      // No type could hold it once scaled. Clamping it sooner gives the same result.
      FixedPointFormat narrow =
          new FixedPointFormat(to.width() + 1, from.scale(), from.signed(), true);
      return rescale(rescale(value, from, narrow), narrow, to);
    } else if (gain <= 0) {
      value = shiftRight(value, -gain, from);
    } else {
      // Only a value that is to be clamped needs to keep its high bits.
      int width =
          to.saturating()
              ? Math.max(from.width() + gain, to.width())
              : Math.max(to.width(), gain + 1);
      value = resize(value, from.signed(), width);
      value = builder.shl(value, integer(ApInt.of(width, gain)));
    }
    if (to.saturating()) {
      value = clamp(value, from, to);
    }
    return resize(value, from.signed(), to.width());
  }

  /** Clamps a rescaled value at each bound of {@code to} that it can pass. */
  private Constant clamp(Constant value, FixedPointFormat from, FixedPointFormat to) {
    int gain = to.scale() - from.scale();
    if (from.max().shiftLeft(gain).compareTo(to.max()) > 0) {
      value = bound(value, from.signed() ? IntPredicate.SGT : IntPredicate.UGT, to.max());
    }
    return from.min().shiftLeft(gain).compareTo(to.min()) < 0
        ? bound(value, IntPredicate.SLT, to.min())
        : value;
  }

  private Constant bound(Constant value, IntPredicate beyond, BigInteger limit) {
    Constant bound = integer(ApInt.of(((IntegerType) value.type()).width(), limit));
    return builder.select(builder.compare(beyond, value, bound), bound, value);
  }

  /** Rounds toward zero: a negative value is first raised by just under one. */
  public Constant toInteger(Constant value, FixedPointFormat from, FixedPointFormat to) {
    if (from.signed()) {
      Constant negative =
          builder.compare(IntPredicate.SLT, value, integer(ApInt.zero(from.width())));
      Constant raised = builder.add(value, integer(ApInt.lowBitsSet(from.width(), from.scale())));
      value = builder.select(negative, raised, value);
    }
    return rescale(value, from, to);
  }

  /** Rounds twice, as Clang does: to the working type, and then to the goal. */
  public Constant toFloat(Constant value, FixedPointFormat from, FloatType to) {
    FloatType working = from.workingType(to);
    Constant units =
        builder.cast(from.signed() ? CastOpcode.SI_TO_FP : CastOpcode.UI_TO_FP, value, working);
    Constant real = timesPowerOfTwo(units, -from.scale());
    return working == to ? real : builder.fpTrunc(real, to);
  }

  /** Rounds toward zero. */
  public Constant fromFloat(Constant value, FixedPointFormat to) {
    FloatType working = to.workingType((FloatType) value.type());
    Constant real = working == value.type() ? value : builder.fpExt(value, working);
    Constant units = timesPowerOfTwo(real, to.scale());
    IntegerType type = IntegerType.of(to.width());
    return to.saturating()
        ? builder.call(to.signed() ? Intrinsic.FPTOSI_SAT : Intrinsic.FPTOUI_SAT, type, units)
        : builder.cast(to.signed() ? CastOpcode.FP_TO_SI : CastOpcode.FP_TO_UI, units, type);
  }

  private Constant timesPowerOfTwo(Constant real, int exponent) {
    return builder.fmul(
        real, builder.context().floating((FloatType) real.type(), Math.scalb(1.0, exponent)));
  }

  /** An unsigned {@code _Fract} is all fraction, and IR makes a shift by the whole width poison. */
  private Constant shiftRight(Constant value, int bits, FixedPointFormat format) {
    if (bits == format.width()) {
      return integer(ApInt.zero(bits));
    }
    BinaryOpcode shift = format.signed() ? BinaryOpcode.ASHR : BinaryOpcode.LSHR;
    return bits == 0
        ? value
        : builder.binary(shift, value, integer(ApInt.of(format.width(), bits)));
  }

  private Constant resize(Constant value, boolean signed, int width) {
    IntegerType type = IntegerType.of(width);
    return signed ? builder.sextOrTrunc(value, type) : builder.zextOrTrunc(value, type);
  }

  private Constant integer(ApInt value) {
    return builder.context().integer(value);
  }
}
