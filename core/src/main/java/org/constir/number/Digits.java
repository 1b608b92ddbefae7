package org.constir.number;

import java.math.BigInteger;

/** Reads runs of ASCII digits. */
final class Digits {
  private static final int SHORT_RUN = 400;
  private static final int QUOTED_LENGTH = 40;

  private Digits() {}

  static boolean isDigit(char c, int radix) {
    return c < 0x80 && Character.digit(c, radix) >= 0;
  }

  /** Returns the value of valid digits. Halving avoids BigInteger's quadratic time. */
  static BigInteger value(CharSequence text, int start, int end, int radix) {
    if (end - start <= SHORT_RUN) {
      return new BigInteger(text.subSequence(start, end).toString(), radix);
    }
    int lowCount = (end - start) / 2;
    BigInteger high = value(text, start, end - lowCount, radix);
    BigInteger scaled =
        Integer.bitCount(radix) == 1
            ? high.shiftLeft(lowCount * Integer.numberOfTrailingZeros(radix))
            : high.multiply(BigInteger.valueOf(radix).pow(lowCount));
    return scaled.add(value(text, end - lowCount, end, radix));
  }

  static NumberFormatException malformed(String expected, CharSequence text) {
    String shown =
        text.length() <= QUOTED_LENGTH
            ? text.toString()
            : text.subSequence(0, QUOTED_LENGTH) + "...";
    return new NumberFormatException("not " + expected + ": \"" + shown + "\"");
  }
}
