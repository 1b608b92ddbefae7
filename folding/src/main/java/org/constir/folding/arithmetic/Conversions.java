package org.constir.folding.arithmetic;

import org.constir.internal.DontInline;
import org.constir.ir.CastOpcode;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.Rounded;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** Casts between numbers. */
public final class Conversions {
  private Conversions() {}

  public static ApInt resize(CastOpcode opcode, ApInt value, IntegerType to) {
    return opcode == CastOpcode.SEXT
        ? value.signExtendOrTruncate(to.width())
        : value.zeroExtendOrTruncate(to.width());
  }

  @DontInline
  public static ApFloat toFloat(CastOpcode opcode, ApInt value, FloatType to) {
    return opcode == CastOpcode.SI_TO_FP
        ? ApFloat.fromSigned(to.format(), value)
        : ApFloat.fromUnsigned(to.format(), value);
  }

  /** Returns the whole part, or null for poison. */
  public static @Nullable ApInt toInteger(CastOpcode opcode, ApFloat value, IntegerType to) {
    Rounded<ApInt> whole = saturate(value, to, opcode == CastOpcode.FP_TO_SI);
    return whole.status().isInvalid() ? null : whole.value();
  }

  static Rounded<ApInt> saturate(ApFloat value, IntegerType to, boolean signed) {
    return signed
        ? value.toSigned(to.width(), Rounding.TOWARD_ZERO)
        : value.toUnsigned(to.width(), Rounding.TOWARD_ZERO);
  }
}
