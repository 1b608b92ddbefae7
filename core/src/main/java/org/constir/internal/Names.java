package org.constir.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import java.io.ByteArrayOutputStream;

/**
 * Maps between Java strings and LLVM's names, which are bytes.
 *
 * <p>A name is its UTF-8 encoding. So that every name survives, the lone surrogate {@code U+DC00 +
 * b} stands for the raw byte {@code b}. A name made of digits is a slot number, like {@code @0}.
 */
public final class Names {
  private static final char RAW_BYTE = 0xDC00;
  private static final String HEX_DIGITS = "0123456789ABCDEF";

  private Names() {}

  /** Returns whether the name is a slot number. "007" is not: LLVM would read it as slot 7. */
  public static boolean isNumber(String name) {
    int digits = endOfDigits(name, 0);
    return digits == name.length() && (digits == 1 || (digits > 1 && name.charAt(0) != '0'));
  }

  /** Orders names alphabetically, but for numbers within them: "x2" is before "x10". */
  public static int compare(String left, String right) {
    int common = 0;
    int shorter = Math.min(left.length(), right.length());
    while (common < shorter && left.charAt(common) == right.charAt(common)) {
      common++;
    }
    int leftEnd = endOfDigits(left, common);
    int rightEnd = endOfDigits(right, common);
    boolean inNumbers =
        Math.min(leftEnd, rightEnd) > common || (common > 0 && isDigit(left.charAt(common - 1)));
    return inNumbers && leftEnd != rightEnd ? leftEnd - rightEnd : left.compareTo(right);
  }

  private static int endOfDigits(String text, int start) {
    int end = start;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Returns the one string that stands for the same bytes as this name. */
  @DontInline
  public static String canonical(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (Character.isSurrogate(name.charAt(i))) {
        return fromQuoted(encode(name));
      }
    }
    return name;
  }

  /** Returns the {@link #canonical} name of something, refusing one that LLVM cannot read. */
  @DontInline
  public static String check(String name, String owner) {
    String canonical = canonical(name);
    checkArgument(!canonical.isEmpty(), "a %s's name cannot be empty", owner);
    checkArgument(canonical.indexOf(0) < 0, "a %s's name cannot hold a zero byte", owner);
    return canonical;
  }

  /** Returns the name that was written in quotes with these bytes: never a slot number. */
  public static String fromQuoted(byte[] bytes) {
    String name = decode(bytes);
    return isNumber(name) ? (char) (RAW_BYTE + name.charAt(0)) + name.substring(1) : name;
  }

  /** Returns {@code stem.suffix}, in its canonical form. */
  public static String withSuffix(String stem, long suffix) {
    return canonical(stem + "." + suffix);
  }

  /** Returns the string that {@link #encode} turns into these bytes. */
  public static String decode(byte[] bytes) {
    if (Utf8.isWellFormed(bytes)) {
      return new String(bytes, UTF_8);
    }
    StringBuilder text = new StringBuilder(bytes.length);
    for (byte b : bytes) {
      text.append((char) (b >= 0 ? b : RAW_BYTE + Byte.toUnsignedInt(b)));
    }
    return text.toString();
  }

  /** Returns the bytes that the string stands for. */
  public static byte[] encode(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
    for (int codePoint : text.codePoints().toArray()) {
      if (codePoint < 0x80 || (codePoint & ~0xFF) == RAW_BYTE) {
        bytes.write(codePoint);
      } else {
        bytes.writeBytes(Character.toString(codePoint).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  /** Spells a name after its sigil, in quotes where LLVM would quote it. */
  public static String spell(char sigil, String name) {
    return sigil + spell(name);
  }

  /** Spells a name without its sigil. */
  @DontInline
  public static String spell(String name) {
    boolean bare = !name.isEmpty() && !isDigit(name.charAt(0));
    for (int i = 0; bare && i < name.length(); i++) {
      char c = name.charAt(i);
      bare =
          isDigit(c)
              || (c >= 'a' && c <= 'z')
              || (c >= 'A' && c <= 'Z')
              || c == '-'
              || c == '.'
              || c == '_';
    }
    return bare || isNumber(name) ? name : quote(name);
  }

  /** Spells text as a quoted LLVM string. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte b : encode(text)) {
      appendEscaped(quoted, b);
    }
    return quoted.append('"').toString();
  }

  /** Appends one byte of a quoted LLVM string. */
  public static void appendEscaped(StringBuilder out, byte b) {
    if (b == '\\') {
      out.append("\\\\");
    } else if (b >= ' ' && b <= '~' && b != '"') {
      out.append((char) b);
    } else {
      out.append('\\').append(HEX_DIGITS.charAt((b >> 4) & 15)).append(HEX_DIGITS.charAt(b & 15));
    }
  }

  /**
   * Returns bytes for a message. Control characters would move a caret, or command the terminal.
   */
  public static String printable(byte[] bytes, int from, int to) {
    return CharMatcher.javaIsoControl().replaceFrom(new String(bytes, from, to - from, UTF_8), ' ');
  }
}
