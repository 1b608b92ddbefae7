package org.constir.frontend.c.lex;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.math.BigInteger;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.number.ApFloat;

/** Reads one integer, floating or imaginary literal. */
public final class NumberLiteral {
  /** Converting digits takes quadratic time. */
  static final int MAX_INTEGER_DIGITS = 20_000;

  private static final CharMatcher IMAGINARY = CharMatcher.anyOf("ij");

  private final Token token;
  private final String text;
  private final Reports reports;
  private int at;

  private NumberLiteral(Token token, Reports reports) {
    this.token = token;
    this.text = Ascii.toLowerCase(token.text());
    this.reports = reports;
  }

  public static Expr read(AstBuilder b, Token token, Reports reports) {
    return new NumberLiteral(token, reports).read(b);
  }

  private Expr read(AstBuilder b) {
    int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : 10;
    radix = text.startsWith("0o") ? 8 : radix;
    at = radix == 10 ? 0 : 2;
    int start = at;
    skipDigits(Math.max(radix, 10));
    boolean real = (radix == 10 || radix == 16) && skipFractionAndExponent(radix);
    String digits = text.substring(real ? 0 : start, at).replace("'", "");
    String suffix = text.substring(at);
    boolean imaginary =
        IMAGINARY.countIn(suffix) == 1
            && (real || !CharMatcher.inRange('0', '9').matchesAnyOf(suffix));
    if (imaginary) {
      suffix = IMAGINARY.removeFrom(suffix);
    }
    Expr value =
        real
            ? floating(b, digits, suffix)
            : integer(b, digits, radix == 10 && digits.startsWith("0") ? 8 : radix, suffix);
    return imaginary ? b.imaginary(value) : value;
  }

  private boolean skipFractionAndExponent(int radix) {
    boolean fraction = accept(".");
    if (fraction) {
      skipDigits(radix);
    }
    if (!accept(radix == 16 ? "p" : "e")) {
      if (fraction && radix == 16) {
        throw token.error("a hexadecimal floating literal needs an exponent");
      }
      return fraction;
    }
    accept("+-");
    skipDigits(10);
    return true;
  }

  private Expr integer(AstBuilder b, String digits, int radix, String suffix) {
    if (digits.length() > MAX_INTEGER_DIGITS) {
      throw token.error("an integer literal may have at most " + MAX_INTEGER_DIGITS + " digits");
    }
    BigInteger value;
    try {
      value = new BigInteger(digits, radix);
    } catch (NumberFormatException e) {
      throw token.error(token + " is not a number in base " + radix);
    }
    if (token.text().contains("lL") || token.text().contains("Ll")) {
      throw invalidSuffix();
    }
    boolean unsigned = suffix.startsWith("u") || suffix.endsWith("u");
    String size =
        suffix.startsWith("u")
            ? suffix.substring(1)
            : suffix.substring(0, suffix.length() - (unsigned ? 1 : 0));
    return switch (size) {
      case "", "l", "ll" -> b.integerLiteral(value, radix == 10, unsigned, size.length());
      case "wb" -> b.bitPreciseLiteral(value, unsigned);
      case "i8" -> microsoft(b, value, CInteger.Kind.CHAR, unsigned);
      case "i16" -> microsoft(b, value, CInteger.Kind.SHORT, unsigned);
      case "i32" -> microsoft(b, value, CInteger.Kind.INT, unsigned);
      case "i64" -> microsoft(b, value, CInteger.Kind.LONG_LONG, unsigned);
      default -> throw invalidSuffix();
    };
  }

  private Expr microsoft(AstBuilder b, BigInteger value, CInteger.Kind kind, boolean unsigned) {
    if (!b.target().has(AbiOption.MS_EXTENSIONS) || value.bitLength() > Long.SIZE) {
      throw invalidSuffix();
    }
    CInteger type = b.target().integer(kind);
    return b.integer(unsigned ? type.toUnsigned() : type, value);
  }

  private Expr floating(AstBuilder b, String digits, String suffix) {
    CFloat type =
        b.target()
            .floatingWithSuffix(suffix)
            .orElseThrow(
                () -> token.error(token + " has a suffix that " + b.target() + " does not have"));
    ApFloat value;
    try {
      value = ApFloat.parse(type.format(), digits);
    } catch (NumberFormatException e) {
      throw token.error(token + " is not a number");
    }
    if (value.isInfinite()) {
      reports.warn(token.position(), token + " is too large for '" + type + "'");
    }
    return b.floating(type, value);
  }

  private AstException invalidSuffix() {
    return token.error(token + " has an invalid suffix");
  }

  /** A separator must stand between two digits. */
  private void skipDigits(int radix) {
    int start = at;
    while (isDigit(at, radix)
        || (at > start && text.startsWith("'", at) && isDigit(at + 1, radix))) {
      at++;
    }
  }

  private boolean isDigit(int index, int radix) {
    return index < text.length() && Character.digit(text.charAt(index), radix) >= 0;
  }

  private boolean accept(String characters) {
    boolean found = at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
    at += found ? 1 : 0;
    return found;
  }
}
