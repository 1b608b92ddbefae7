package org.constir.number;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import java.math.BigInteger;

/** Reads decimal and hexadecimal floating-point text, in time linear in its length. */
final class FloatParser {
  /** An exponent that no number of digits in a string can bring back into range. */
  private static final long HUGE_EXPONENT = 1L << 40;

  private final FloatFormat format;
  private final CharSequence text;
  private int position;

  // The significand read so far is digits × radix^scale.
  private final StringBuilder digits = new StringBuilder();
  private long scale;

  private FloatParser(FloatFormat format, CharSequence text) {
    this.format = format;
    this.text = text;
  }

  static Rounded<ApFloat> parse(FloatFormat format, CharSequence text, Rounding rounding) {
    return new FloatParser(format, text).read(rounding);
  }

  private Rounded<ApFloat> read(Rounding rounding) {
    boolean negative = readSign();
    Rounded<ApFloat> result;
    if (accept("infinity") || accept("inf")) {
      result = ApFloat.infinity(FloatFormat.DOUBLE, negative).convert(format, rounding);
    } else if (accept("nan")) {
      result =
          ApFloat.nan(FloatFormat.DOUBLE, negative, /* signaling= */ false, 0)
              .convert(format, rounding);
    } else {
      Dyadic value = accept("0x") ? readHexadecimal(negative) : readDecimal(negative);
      result = value.round(format, rounding);
    }
    require(position == text.length());
    return result;
  }

  private Dyadic readHexadecimal(boolean negative) {
    BigInteger magnitude = readSignificand(16);
    require(accept("p"));
    long exponent = 4 * scale + readExponent();
    return new Dyadic(negative, magnitude, bounded(exponent, magnitude.bitLength(), 1));
  }

  private Dyadic readDecimal(boolean negative) {
    BigInteger magnitude = readSignificand(10);
    long exponent = scale + (accept("e") ? readExponent() : 0);
    return Dyadic.ofDecimal(
        negative, magnitude, bounded(exponent, digits.length(), 3), format.precision());
  }

  /**
   * Moves an exponent that is far out of range to just out of range, which rounds alike. The
   * significand has {@code length} places, each worth at least {@code bitsPerPlace} bits.
   */
  private int bounded(long exponent, int length, int bitsPerPlace) {
    int limit = Math.max(-format.minUnitExponent(), format.maxExponent() + 1) / bitsPerPlace + 2;
    return (int) Longs.constrainToRange(exponent + length, -limit, limit) - length;
  }

  private BigInteger readSignificand(int radix) {
    // No midpoint between two values has more digits, so later ones matter only as "not zero".
    int limit = 2 - format.minUnitExponent();
    boolean sawDigit = false;
    boolean sawPoint = false;
    boolean lostDigit = false;
    for (; position < text.length(); position++) {
      char c = text.charAt(position);
      if (c == '.' && !sawPoint) {
        sawPoint = true;
        continue;
      }
      if (!Digits.isDigit(c, radix)) {
        break;
      }
      sawDigit = true;
      scale -= sawPoint ? 1 : 0;
      if (digits.length() == limit) {
        scale++;
        lostDigit |= c != '0';
      } else if (c != '0' || !digits.isEmpty()) {
        digits.append(c);
      }
    }
    require(sawDigit);
    if (lostDigit) {
      digits.append('1');
      scale--;
    }
    return digits.isEmpty() ? BigInteger.ZERO : Digits.value(digits, 0, digits.length(), radix);
  }

  private long readExponent() {
    boolean negative = readSign();
    int start = position;
    long value = 0;
    for (; position < text.length() && Digits.isDigit(text.charAt(position), 10); position++) {
      value = Math.min(value * 10 + (text.charAt(position) - '0'), HUGE_EXPONENT);
    }
    require(position > start);
    return negative ? -value : value;
  }

  private boolean readSign() {
    return !accept("+") && accept("-");
  }

  private boolean accept(String word) {
    int end = position + word.length();
    boolean found =
        end <= text.length() && Ascii.equalsIgnoreCase(word, text.subSequence(position, end));
    position = found ? end : position;
    return found;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw Digits.malformed("a floating-point number", text);
    }
  }
}
