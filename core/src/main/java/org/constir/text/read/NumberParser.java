package org.constir.text.read;

import com.google.common.base.CharMatcher;
import java.math.BigInteger;
import java.util.HexFormat;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/** Gives integer and float literals the values that LLVM gives them. */
final class NumberParser {
  /** No literal of fewer digits than this overflows a {@code long}. */
  private static final int LONG_DIGITS = 19;

  /** A little over the number of decimal digits in the widest integer. */
  private static final int LONGEST_INTEGER = 2_600_000;

  private static final int WORD_DIGITS = 16;
  private static final int DOUBLE_FRACTION = 52;

  private final Tokens in;

  NumberParser(Tokens in) {
    this.in = in;
  }

  /** Returns whether the next token is a literal for a type. */
  boolean atNumberOf(Type type) {
    return type instanceof IntegerType
        ? in.at(Token.INTEGER) || in.at(Token.HEX_INTEGER)
        : type instanceof FloatType && (in.at(Token.FLOAT) || in.at(Token.HEX_FLOAT));
  }

  /** Reads a literal for which {@link #atNumberOf} holds. */
  @DontInline
  Constant read(Context context, Type type) {
    if (type instanceof IntegerType integer) {
      return atShortInteger()
          ? context.integer(integer, readShortInteger(integer))
          : context.integer(readLongInteger(integer));
    }
    return context.floating(readFloat((FloatType) type));
  }

  /** Like {@link #read}, for a type of at most 64 bits, without making a node. */
  long readBits(Type type) {
    if (type instanceof IntegerType integer) {
      return atShortInteger() ? readShortInteger(integer) : readLongInteger(integer).word(0);
    }
    return readFloat((FloatType) type).word(0);
  }

  /** Reads an integer without making a node. */
  ApInt readInteger(IntegerType type) {
    if (!atNumberOf(type)) {
      throw in.expected("an integer");
    }
    return atShortInteger()
        ? ApInt.of(type.width(), readShortInteger(type))
        : readLongInteger(type);
  }

  /** Returns true only for a decimal literal that a {@code long} holds. */
  private boolean atShortInteger() {
    int first = in.offset() + (in.byteAt(in.offset()) == '-' ? 1 : 0);
    int digits = in.offset() + in.length() - first;
    return in.at(Token.INTEGER)
        && (digits < LONG_DIGITS || (digits == LONG_DIGITS && in.byteAt(first) < '9'));
  }

  @DontInline
  private long readShortInteger(IntegerType type) {
    boolean negative = in.byteAt(in.offset()) == '-';
    long magnitude = 0;
    for (int i = negative ? 1 : 0; i < in.length(); i++) {
      magnitude = magnitude * 10 + (in.byteAt(in.offset() + i) - '0');
    }
    long value = negative ? -magnitude : magnitude;
    int width = type.width();
    if (width < Long.SIZE && (value >> width > 0 || value >> (width - 1) < -1)) {
      warnTooWide(type, ApInt.of(width, value));
    }
    in.advance();
    return value;
  }

  private ApInt readLongInteger(IntegerType type) {
    if (in.length() > LONGEST_INTEGER) {
      throw in.error("an integer cannot have more than " + LONGEST_INTEGER + " digits");
    }
    String text = in.text();
    boolean hex = in.at(Token.HEX_INTEGER);
    int ample = Math.min(ApInt.MAX_WIDTH, 4 * text.length());
    ApInt parsed = ApInt.parse(ample, hex ? text.substring(3) : text, hex ? 16 : 10);
    BigInteger exact = text.startsWith("-") ? parsed.toBigInteger() : parsed.toUnsignedBigInteger();
    if (text.startsWith("s") && exact.signum() != 0) {
      // The highest bit that is set is the sign, however many zeros precede it.
      exact = exact.subtract(BigInteger.ONE.shiftLeft(exact.bitLength()));
    }
    ApInt value = ApInt.of(type.width(), exact);
    if (exact.bitLength() + (exact.signum() < 0 ? 1 : 0) > type.width()) {
      warnTooWide(type, value);
    }
    in.advance();
    return value;
  }

  private void warnTooWide(IntegerType type, ApInt value) {
    String outcome = type.width() <= 128 ? "becomes " + value : "loses its high bits";
    in.warn(in.offset(), in.shown() + " does not fit in " + type + " and " + outcome);
  }

  @DontInline
  private ApFloat readFloat(FloatType type) {
    String text = in.text();
    ApFloat value;
    if (in.at(Token.FLOAT)) {
      value = narrow(ApFloat.of(Double.parseDouble(text)), type);
    } else if (HexFormat.isHexDigit(text.charAt(2))) {
      value = narrow(ApFloat.fromBits(FloatFormat.DOUBLE, word(text.substring(2))), type);
    } else {
      value = lettered(text.charAt(2), text.substring(3));
      if (value.format() != type.format()) {
        throw in.error(in.shown() + " has type " + FloatType.of(value.format()) + ", not " + type);
      }
    }
    in.advance();
    return value;
  }

  private ApFloat lettered(char letter, String digits) {
    if (letter == 'H' || letter == 'R') {
      long bits = word(digits);
      if (bits >>> Short.SIZE != 0) {
        throw in.error(in.shown() + " has more than 16 bits");
      }
      return ApFloat.fromBits(letter == 'H' ? FloatFormat.HALF : FloatFormat.BFLOAT, bits);
    } else if (letter == 'K') {
      int split = Math.min(4, digits.length());
      ApInt high = ApInt.of(Short.SIZE, word(digits.substring(0, split)));
      ApInt low = ApInt.of(Long.SIZE, word(digits.substring(split)));
      return ApFloat.fromBits(FloatFormat.X86_FP80, high.concat(low));
    }
    // The low word comes first, unless there are too few digits for a whole one.
    int split = digits.length() < WORD_DIGITS ? 0 : WORD_DIGITS;
    ApInt low = ApInt.of(Long.SIZE, word(digits.substring(0, split)));
    ApInt high = ApInt.of(Long.SIZE, word(digits.substring(split)));
    return ApFloat.fromBits(
        letter == 'L' ? FloatFormat.FP128 : FloatFormat.PPC_FP128, high.concat(low));
  }

  private long word(String digits) {
    int excess = Math.max(0, digits.length() - WORD_DIGITS);
    if (excess > 0 && !CharMatcher.is('0').matchesAllOf(digits.substring(0, excess))) {
      throw in.error(in.shown() + " has too many digits");
    }
    return HexFormat.fromHexDigitsToLong(digits, excess, digits.length());
  }

  /** A literal without a letter is a double, and suits a narrower type that holds it exactly. */
  private ApFloat narrow(ApFloat value, FloatType type) {
    FloatFormat format = type.format();
    if (format == FloatFormat.DOUBLE) {
      return value;
    } else if (type.width() > Long.SIZE) {
      String prefix = type == FloatType.X86_FP80 ? "0xK" : type == FloatType.FP128 ? "0xL" : "0xM";
      throw in.error("a literal of type " + type + " is written in hex, after " + prefix);
    } else if (value.isNaN()) {
      return narrowNaN(value.word(0), type);
    }
    ApFloat nearest = value.convert(format);
    ApFloat widened = nearest.convert(FloatFormat.DOUBLE);
    if (!widened.equals(value)) {
      throw in.error(
          String.format(
              "%s cannot hold %s exactly; the nearest value is 0x%016X",
              type, in.shown(), widened.word(0)));
    }
    return nearest;
  }

  /** Unlike a conversion, this leaves a signaling NaN as it is. */
  private ApFloat narrowNaN(long bits, FloatType type) {
    int dropped = DOUBLE_FRACTION - (type.format().precision() - 1);
    if (Long.numberOfTrailingZeros(bits) < dropped) {
      throw in.error(type + " cannot hold the payload of " + in.shown());
    }
    long fraction = (bits & ((1L << DOUBLE_FRACTION) - 1)) >>> dropped;
    long signAndExponent = ApFloat.infinity(type.format(), bits < 0).word(0);
    return ApFloat.fromBits(type.format(), signAndExponent | fraction);
  }
}
