package org.constir.ir;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import org.constir.internal.DontInline;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/** Spells numbers as LLVM 22 prints them. */
final class NumberSpelling {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final MathContext SIX_DIGITS = new MathContext(6, RoundingMode.HALF_UP);
  private static final int BITS_IN_SIX_DIGITS = 20;

  private NumberSpelling() {}

  static void append(StringBuilder out, ConstantInt n) {
    if (n.type().width() <= Long.SIZE) {
      append(out, n.type(), n.lowBits());
    } else {
      out.append(n.value());
    }
  }

  static void append(StringBuilder out, ConstantFP x) {
    FloatType type = x.type();
    if (type.width() <= Long.SIZE) {
      append(out, type, x.lowBits());
      return;
    }
    String low = HEX.toHexDigits(x.lowBits());
    long high = x.value().word(1);
    if (type == FloatType.X86_FP80) {
      out.append("0xK").append(HEX.toHexDigits((short) high)).append(low);
    } else {
      out.append(type == FloatType.FP128 ? "0xL" : "0xM").append(low).append(HEX.toHexDigits(high));
    }
  }

  /** Spells a number of at most 64 bits. */
  @DontInline
  static void append(StringBuilder out, Type type, long bits) {
    if (type == IntegerType.I1) {
      out.append(bits != 0);
    } else if (type instanceof IntegerType integer) {
      int spare = Long.SIZE - integer.width();
      out.append(bits << spare >> spare);
    } else if (type == FloatType.HALF || type == FloatType.BFLOAT) {
      out.append(type == FloatType.HALF ? "0xH" : "0xR").append(HEX.toHexDigits((short) bits));
    } else {
      appendDouble(out, type == FloatType.FLOAT ? widen((int) bits) : bits);
    }
  }

  /** A float is spelled as the double of the same value. A NaN keeps its payload and quiet bit. */
  private static long widen(int bits) {
    float value = Float.intBitsToFloat(bits);
    return Float.isNaN(value)
        ? (bits & Long.MIN_VALUE) | 0x7FFL << 52 | (bits & 0x7FFFFFL) << 29
        : Double.doubleToRawLongBits(value);
  }

  @DontInline
  private static void appendDouble(StringBuilder out, long bits) {
    double value = Double.longBitsToDouble(bits);
    BigDecimal decimal = Double.isFinite(value) ? sixDigits(value) : null;
    if (decimal != null && decimal.doubleValue() == value) {
      appendScientific(out.append(bits < 0 ? "-" : ""), decimal.abs());
    } else {
      out.append("0x").append(Long.toHexString(bits).toUpperCase(Locale.ROOT));
    }
  }

  /** Spells a number as the format {@code %e} does, which takes several times as long. */
  private static void appendScientific(StringBuilder out, BigDecimal number) {
    int point = out.length() + 1;
    int exponent = number.precision() - number.scale() - 1;
    out.append(number.unscaledValue().intValueExact())
        .append("000000", 0, 7 - number.precision())
        .insert(point, '.')
        .append(exponent < 0 ? "e-" : "e+")
        .append(Math.abs(exponent) < 10 ? "0" : "")
        .append(Math.abs(exponent));
  }

  /**
   * Returns the six digits that LLVM tries before it falls back on hex. It chops the exact digits
   * down to about 20 bits and only then rounds, so 0.3 is spelled in decimal and 0.7 is not.
   */
  private static BigDecimal sixDigits(double value) {
    BigDecimal exact = new BigDecimal(value);
    BigInteger digits = exact.unscaledValue();
    int chopped = Math.max(0, digits.abs().bitLength() - BITS_IN_SIX_DIGITS) * 59 / 196;
    return exact.setScale(exact.scale() - chopped, RoundingMode.DOWN).round(SIX_DIGITS);
  }
}
