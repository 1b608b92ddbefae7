package org.constir.ir;

import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import org.constir.number.ApFloat;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/** Spells numbers as LLVM 22 prints them. */
final class NumberSpelling {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final MathContext SIX_DIGITS = new MathContext(6, RoundingMode.HALF_UP);
  private static final int BITS_IN_SIX_DIGITS = 20;

  private NumberSpelling() {}

  static String of(ConstantInt n) {
    int width = n.type().width();
    return width <= Long.SIZE ? of(n.type(), n.lowBits()) : n.value().toString();
  }

  static String of(ConstantFP x) {
    ApFloat value = x.value();
    String low = HEX.toHexDigits(value.word(0));
    return switch (value.format()) {
      case X86_FP80 -> "0xK" + HEX.toHexDigits((short) value.word(1)) + low;
      case FP128 -> "0xL" + low + HEX.toHexDigits(value.word(1));
      case PPC_FP128 -> "0xM" + low + HEX.toHexDigits(value.word(1));
      default -> of(x.type(), x.lowBits());
    };
  }

  /** Spells a number of at most 64 bits. */
  static String of(Type type, long bits) {
    if (type instanceof IntegerType integer) {
      int spare = Long.SIZE - integer.width();
      return integer.width() == 1
          ? String.valueOf(bits != 0)
          : Long.toString(bits << spare >> spare);
    } else if (type == FloatType.HALF || type == FloatType.BFLOAT) {
      return (type == FloatType.HALF ? "0xH" : "0xR") + HEX.toHexDigits((short) bits);
    }
    return ofDouble(type == FloatType.FLOAT ? widen((int) bits) : bits);
  }

  /** A float is spelled as the double of the same value. A NaN keeps its payload and quiet bit. */
  private static long widen(int bits) {
    float value = Float.intBitsToFloat(bits);
    return Float.isNaN(value)
        ? (bits & Long.MIN_VALUE) | 0x7FFL << 52 | (bits & 0x7FFFFFL) << 29
        : Double.doubleToRawLongBits(value);
  }

  private static String ofDouble(long bits) {
    double value = Double.longBitsToDouble(bits);
    if (value == 0) {
      return bits == 0 ? "0.000000e+00" : "-0.000000e+00";
    }
    if (Double.isFinite(value)) {
      String decimal = scientific(sixDigits(value));
      if (Double.parseDouble(decimal) == value) {
        return decimal;
      }
    }
    return "0x" + Long.toHexString(bits).toUpperCase(Locale.ROOT);
  }

  /** Spells a number as the format {@code %e} does, which takes several times as long. */
  private static String scientific(BigDecimal number) {
    String digits = Strings.padEnd(number.unscaledValue().abs().toString(), 7, '0');
    int exponent = number.precision() - number.scale() - 1;
    return (number.signum() < 0 ? "-" : "")
        + digits.charAt(0)
        + "."
        + digits.substring(1)
        + (exponent < 0 ? "e-" : "e+")
        + Strings.padStart(Integer.toString(Math.abs(exponent)), 2, '0');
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
