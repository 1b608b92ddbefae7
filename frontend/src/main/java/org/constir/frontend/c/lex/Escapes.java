package org.constir.frontend.c.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Turns what stands between a literal's quotes into code units of 8, 16 or 32 bits. */
final class Escapes {
  private static final String LETTERS = "abefnrtvE";
  private static final String CONTROLS = "\007\b\033\f\n\r\t\013\033";

  private final Token token;
  private final int width;
  private final IntArrayList units;
  private final String body;
  private final boolean raw;
  private int at;

  private Escapes(Token token, int width, IntArrayList units) {
    this.token = token;
    this.width = width;
    this.units = units;
    String text = token.text();
    int quote = text.indexOf(text.charAt(text.length() - 1));
    this.raw = quote > 0 && text.charAt(quote - 1) == 'R';
    int fence = raw ? text.indexOf('(') - quote + 1 : 1;
    String bytes = text.substring(quote + fence, text.length() - fence).replace("\r\n", "\n");
    this.body = width == Byte.SIZE ? bytes : decoded(bytes);
  }

  /** Appends the units of a string or character token. A narrow one keeps its bytes as they are. */
  static void decode(Token token, int width, IntArrayList units) {
    new Escapes(token, width, units).run();
  }

  /** Returns the character with these hexadecimal digits, or -1 if there is none. */
  static int codePoint(String digits) {
    Long value = Longs.tryParse(digits, 16);
    return value == null
            || value < 0
            || value > Character.MAX_CODE_POINT
            || (value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE)
        ? -1
        : value.intValue();
  }

  private String decoded(String bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException e) {
      throw token.error("a wide literal must be written in UTF-8");
    }
  }

  private void run() {
    while (at < body.length()) {
      int c = body.codePointAt(at);
      at += Character.charCount(c);
      if (c == '\\' && !raw) {
        escape();
      } else if (width == Byte.SIZE) {
        units.add(c);
      } else {
        character(c);
      }
    }
  }

  private void escape() {
    char c = body.charAt(at++);
    switch (c) {
      case '0', '1', '2', '3', '4', '5', '6', '7' -> {
        at--;
        unit(digits(8, 3), 8);
      }
      case 'o' -> unit(braced(), 8);
      case 'x' -> unit(body.startsWith("{", at) ? braced() : digits(16, body.length()), 16);
      case 'u', 'U' -> universal(c == 'u' ? 4 : 8);
      case 'N' -> named(braced());
      default -> units.add(LETTERS.indexOf(c) < 0 ? c : CONTROLS.charAt(LETTERS.indexOf(c)));
    }
  }

  private void unit(String digits, int radix) {
    Long value = Longs.tryParse(digits, radix);
    if (value == null || value >>> width != 0) {
      throw token.error("an escape sequence must give a number of at most " + width + " bits");
    }
    units.add(value.intValue());
  }

  private void universal(int length) {
    boolean delimited = body.startsWith("{", at);
    String digits = delimited ? braced() : digits(16, length);
    int character = delimited || digits.length() == length ? codePoint(digits) : -1;
    if (character < 0) {
      throw token.error("invalid universal character name");
    }
    character(character);
  }

  private void named(String name) {
    try {
      character(Character.codePointOf(name));
    } catch (IllegalArgumentException e) {
      throw token.error("no character has the name in this \\N{...}");
    }
  }

  private void character(int codePoint) {
    if (width == Byte.SIZE) {
      for (byte unit : Character.toString(codePoint).getBytes(UTF_8)) {
        units.add(unit & 0xff);
      }
    } else if (width == Character.SIZE) {
      Character.toString(codePoint).chars().forEach(units::add);
    } else {
      units.add(codePoint);
    }
  }

  private String digits(int radix, int most) {
    int start = at;
    while (at < body.length()
        && at - start < most
        && Character.digit(body.charAt(at), radix) >= 0) {
      at++;
    }
    return body.substring(start, at);
  }

  private String braced() {
    int start = at + 1;
    int end = body.indexOf('}', at);
    if (!body.startsWith("{", at) || end < 0) {
      throw token.error("this escape sequence needs braces");
    }
    at = end + 1;
    return body.substring(start, end);
  }
}
