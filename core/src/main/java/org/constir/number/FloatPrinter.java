package org.constir.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes floating-point values as text that reads back to the same value. */
final class FloatPrinter {
  private static final int MIN_PLAIN_EXPONENT = -4;
  private static final int MAX_PLAIN_EXPONENT = 15;

  /** Next to a power of two, the nearer decimal may not read back while the farther one does. */
  private static final List<RoundingMode> CANDIDATES =
      List.of(RoundingMode.HALF_EVEN, RoundingMode.UP);

  private FloatPrinter() {}

  static String decimal(ApFloat value) {
    return print(value, magnitude -> magnitude.isZero() ? "0.0" : layOut(shortest(magnitude)));
  }

  static String hexadecimal(ApFloat value) {
    return print(value, magnitude -> magnitude.isZero() ? "0x0p+0" : hexDigits(magnitude));
  }

  private static String print(ApFloat value, Function<ApFloat, String> finite) {
    if (value.format() == FloatFormat.PPC_FP128) {
      String head = print(DoubleDouble.head(value), finite);
      ApFloat tail = DoubleDouble.tail(value);
      return tail.isZero() ? head : head + " + " + print(tail, finite);
    }
    String magnitude =
        value.isNaN() ? "nan" : value.isInfinite() ? "inf" : finite.apply(value.abs());
    return value.isNegative() ? "-" + magnitude : magnitude;
  }

  /** Searches for the fewest digits: if some count reads back, every greater count does. */
  private static BigDecimal shortest(ApFloat value) {
    BigDecimal exact = value.toBigDecimal();
    BigDecimal best = exact;
    int fewest = 1;
    int most = value.format().precision() / 3 + 2;
    while (fewest <= most) {
      int count = (fewest + most) / 2;
      BigDecimal candidate = readingBack(value, exact, count);
      if (candidate == null) {
        fewest = count + 1;
      } else {
        best = candidate;
        most = count - 1;
      }
    }
    return best.stripTrailingZeros();
  }

  private static @Nullable BigDecimal readingBack(ApFloat value, BigDecimal exact, int digitCount) {
    FloatFormat format = value.format();
    for (RoundingMode mode : CANDIDATES) {
      BigDecimal candidate = exact.round(new MathContext(digitCount, mode));
      Dyadic read =
          Dyadic.ofDecimal(
              /* negative= */ false,
              candidate.unscaledValue(),
              -candidate.scale(),
              format.precision());
      Rounded<ApFloat> nearest = read.round(format, Rounding.NEAREST_EVEN);
      if (nearest.value().equals(value) && !nearest.status().isOverflow()) {
        return candidate;
      }
    }
    return null;
  }

  private static String layOut(BigDecimal value) {
    int exponent = value.precision() - value.scale() - 1;
    if (exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT) {
      return value.setScale(Math.max(1, value.scale()), RoundingMode.UNNECESSARY).toPlainString();
    }
    return scientific(value.unscaledValue().toString(), 'e', exponent);
  }

  private static String hexDigits(ApFloat value) {
    Dyadic exact = Dyadic.of(value);
    BigInteger odd = exact.magnitude().shiftRight(exact.magnitude().getLowestSetBit());
    // Pad on the right until the leading one is a digit of its own.
    BigInteger padded = odd.shiftLeft(Math.floorMod(1 - odd.bitLength(), 4));
    return "0x" + scientific(padded.toString(16), 'p', exact.leadingExponent());
  }

  private static String scientific(String digits, char marker, int exponent) {
    String fraction = digits.length() == 1 ? "" : "." + digits.substring(1);
    return digits.charAt(0) + fraction + marker + (exponent < 0 ? "" : "+") + exponent;
  }
}
