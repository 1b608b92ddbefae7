package org.constir.text.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HexFormat;
import org.constir.internal.DontInline;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * Splits LLVM's text into tokens. It holds one token at a time, as a range of bytes, and can be
 * moved to any token's offset.
 */
class Lexer {
  /** How deeply brackets may nest. */
  static final int MAX_NESTING = 10_000;

  private static final int LONGEST_KEYWORD = 48;
  private static final boolean[] NAME_BYTES = new boolean[256];

  /** The bytes that bear on where a bracket closes. */
  private static final boolean[] GROUP_BYTES = new boolean[256];

  static {
    for (int c = 0; c < 0x80; c++) {
      NAME_BYTES[c] = Character.isLetterOrDigit(c) || "-$._".indexOf(c) >= 0;
      GROUP_BYTES[c] = "()[]{}<>\";/".indexOf(c) >= 0;
    }
  }

  final SourceText source;
  final byte[] bytes;
  // Words seen lately, by hash, so that a keyword is not made into a string each time.
  private final @Nullable String[] words = new String[2048];
  private final IntArrayList open = new IntArrayList();
  private Token token = Token.END;
  private int start;
  private int end;
  private String word = "";

  /** The bytes are those of the source, and are not changed. */
  Lexer(SourceText source, byte[] bytes) {
    this.source = source;
    this.bytes = bytes;
    advance();
  }

  final Token token() {
    return token;
  }

  /** Returns the offset of the token. */
  final int offset() {
    return start;
  }

  final int length() {
    return end - start;
  }

  /** Returns the token if it is a keyword, and otherwise the empty string. */
  final String word() {
    return word;
  }

  /** Returns the token as it is written. */
  @DontInline
  final String text() {
    return new String(bytes, start, end - start, ISO_8859_1);
  }

  /** Returns the byte at an offset, unsigned, or -1 past the end. */
  final int byteAt(int offset) {
    return offset < bytes.length ? bytes[offset] & 0xFF : -1;
  }

  /** Moves to the first token at or after an offset. */
  final void seek(int offset) {
    end = offset;
    advance();
  }

  /** Moves to the next token. */
  @DontInline
  final void advance() {
    int at = end;
    while (at < bytes.length) {
      byte b = bytes[at];
      if (b == ' ' || b == '\n' || b == '\t' || b == '\r') {
        at++;
      } else if (startsComment(at)) {
        at = endOfComment(at);
      } else {
        break;
      }
    }
    start = at;
    end = Math.min(at + 1, bytes.length);
    word = "";

    int first = byteAt(at);
    token =
        switch (first) {
          case -1 -> Token.END;
          case ',' -> Token.COMMA;
          case '=' -> Token.EQUALS;
          case '*' -> Token.STAR;
          case '|' -> Token.BAR;
          case ':' -> Token.COLON;
          case '(' -> Token.LEFT_PAREN;
          case ')' -> Token.RIGHT_PAREN;
          case '[' -> Token.LEFT_BRACKET;
          case ']' -> Token.RIGHT_BRACKET;
          case '{' -> Token.LEFT_BRACE;
          case '}' -> Token.RIGHT_BRACE;
          case '<' -> Token.LESS;
          case '>' -> Token.GREATER;
          case '@' -> scanName(Token.GLOBAL);
          case '%' -> scanName(Token.LOCAL);
          case '!' -> scanMetadata();
          case '#' -> scanDigits() ? Token.ATTRIBUTE_GROUP : Token.HASH;
          case '^' -> scanDigits() ? Token.SUMMARY_ID : stray();
          case '+' -> scanDigits() && scanFraction() ? Token.FLOAT : stray();
          case '"' -> {
            end = endOfString(start);
            yield scanByte(':') ? Token.LABEL : Token.STRING;
          }
          default -> NAME_BYTES[first] ? scanBare(first) : stray();
        };
  }

  private Token scanName(Token kind) {
    if (byteAt(end) == '"') {
      end = endOfString(end);
    } else if (!scanDigits()) {
      end = endOfName(end);
    }
    return length() > 1 ? kind : stray();
  }

  private Token scanMetadata() {
    if (scanDigits()) {
      return Token.METADATA_ID;
    }
    do {
      end = endOfName(end);
    } while (scanByte('\\'));
    return length() > 1 ? Token.METADATA_NAME : Token.EXCLAMATION;
  }

  @DontInline
  private Token scanBare(int first) {
    int nameEnd = endOfName(end);
    if (byteAt(nameEnd) == ':') {
      end = nameEnd + 1;
      return Token.LABEL;
    } else if (first == 'i' && scanDigits()) {
      return Token.INTEGER_TYPE;
    } else if (first == '0' && scanByte('x')) {
      end += "KLMHR".indexOf(byteAt(end)) >= 0 ? 1 : 0;
      return scanHexDigits() ? Token.HEX_FLOAT : stray();
    } else if (isDigit(first) || first == '-') {
      boolean hasDigits = scanDigits() || first != '-';
      return !hasDigits ? stray() : scanFraction() ? Token.FLOAT : Token.INTEGER;
    } else if (first == '$') {
      return scanName(Token.COMDAT);
    } else if (first == '.') {
      end += 2;
      return byteAt(start + 1) == '.' && byteAt(start + 2) == '.' ? Token.ELLIPSIS : stray();
    } else if ((first == 'u' || first == 's') && byteAt(end) == '0' && byteAt(end + 1) == 'x') {
      end += 2;
      return scanHexDigits() ? Token.HEX_INTEGER : stray();
    }
    return scanWord(nameEnd);
  }

  private Token scanWord(int limit) {
    int hash = 0;
    int at = start;
    // Of the bytes of a name, only "$-." come before the digits, and no keyword has those.
    for (; at < limit && bytes[at] >= '0'; at++) {
      hash = 31 * hash + bytes[at];
    }
    end = at;
    int slot = hash & (words.length - 1);
    String known = words[slot];
    if (known == null || !spells(known)) {
      // An interned word is the same object as the literal that the parser compares it with.
      known = length() <= LONGEST_KEYWORD ? text().intern() : text();
      words[slot] = known;
    }
    word = known;
    return Token.WORD;
  }

  private boolean spells(String known) {
    if (known.length() != length()) {
      return false;
    }
    for (int i = 0; i < known.length(); i++) {
      if (known.charAt(i) != bytes[start + i]) {
        return false;
      }
    }
    return true;
  }

  private boolean scanFraction() {
    if (!scanByte('.')) {
      return false;
    }
    scanDigits();
    int beforeExponent = end;
    if (scanByte('e') || scanByte('E')) {
      end += byteAt(end) == '-' || byteAt(end) == '+' ? 1 : 0;
      if (!scanDigits()) {
        end = beforeExponent;
      }
    }
    return true;
  }

  private boolean scanByte(char expected) {
    boolean found = byteAt(end) == expected;
    end += found ? 1 : 0;
    return found;
  }

  @DontInline
  private boolean scanDigits() {
    int before = end;
    while (isDigit(byteAt(end))) {
      end++;
    }
    return end > before;
  }

  private boolean scanHexDigits() {
    int before = end;
    while (HexFormat.isHexDigit(byteAt(end))) {
      end++;
    }
    return end > before;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private Token stray() {
    int b = byteAt(start);
    if (b == Ascii.ESC) {
      throw source.error(start, "unexpected terminal colour code; save the text without colours");
    }
    throw source.error(
        start,
        b > ' ' && b <= '~'
            ? "unexpected '" + (char) b + "'"
            : String.format("unexpected byte 0x%02X", b));
  }

  @DontInline
  private int endOfName(int from) {
    int at = from;
    while (at < bytes.length && NAME_BYTES[bytes[at] & 0xFF]) {
      at++;
    }
    return at;
  }

  private int endOfString(int quote) {
    for (int at = quote + 1; at < bytes.length; at++) {
      if (bytes[at] == '"') {
        return at + 1;
      }
    }
    throw source.error(quote, "this string is never closed");
  }

  private boolean startsComment(int at) {
    return bytes[at] == ';' || (bytes[at] == '/' && byteAt(at + 1) == '*');
  }

  private int endOfComment(int from) {
    if (bytes[from] == ';') {
      int at = from;
      while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
        at++;
      }
      return at;
    }
    for (int at = from + 3; at < bytes.length; at++) {
      if (bytes[at] == '/' && bytes[at - 1] == '*') {
        return at + 1;
      }
    }
    throw source.error(from, "this comment is never closed");
  }

  /** Moves from an opening bracket to the token after its partner, making no tokens on the way. */
  @DontInline
  final void skipGroup() {
    open.clear();
    int at = start;
    do {
      while (at < bytes.length && !GROUP_BYTES[bytes[at] & 0xFF]) {
        at++;
      }
      int b = byteAt(at);
      int next = at + 1;
      switch (b) {
        case -1 ->
            throw source.error(
                open.topInt(), "this '" + (char) bytes[open.topInt()] + "' is never closed");
        case '"' -> next = endOfString(at);
        case ';', '/' -> next = startsComment(at) ? endOfComment(at) : next;
        case '(', '[', '{', '<' -> {
          open.push(at);
          checkNesting(open.size(), at);
        }
        case ')', ']', '}', '>' -> {
          char partner = ")]}>".charAt("([{<".indexOf(bytes[open.popInt()]));
          if (b != partner) {
            throw source.error(at, "expected '" + partner + "', found '" + (char) b + "'");
          }
        }
        default -> {}
      }
      at = next;
    } while (!open.isEmpty());
    seek(at);
  }

  final void checkNesting(int depth, int offset) {
    if (depth > MAX_NESTING) {
      throw source.error(offset, "brackets nest more than " + MAX_NESTING + " deep");
    }
  }
}
