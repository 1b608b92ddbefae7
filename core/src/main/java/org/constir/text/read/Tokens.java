package org.constir.text.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.constir.internal.DontInline;
import org.constir.internal.Names;
import org.constir.text.Diagnostic;
import org.constir.text.SourceException;
import org.constir.text.SourceText;

/** What a parser asks of the lexer: tests, expectations, the values of tokens, and diagnostics. */
final class Tokens extends Lexer {
  private static final int SHOWN_LENGTH = 40;

  private final Consumer<Diagnostic> warnings;
  // Some text is read twice.
  private final IntSet warnedAt = new IntOpenHashSet();

  Tokens(SourceText source, byte[] bytes, Consumer<Diagnostic> warnings) {
    super(source, bytes);
    this.warnings = warnings;
  }

  boolean at(Token kind) {
    return token() == kind;
  }

  /** The keyword must be a literal: words are interned, so this compares references. */
  boolean at(String keyword) {
    return keyword == word();
  }

  boolean accept(Token kind) {
    return advanceIf(at(kind));
  }

  boolean accept(String keyword) {
    return advanceIf(at(keyword));
  }

  boolean acceptAny(Set<String> keywords) {
    return advanceIf(at(Token.WORD) && keywords.contains(word()));
  }

  private boolean advanceIf(boolean condition) {
    if (condition) {
      advance();
    }
    return condition;
  }

  /** Accepts a comma that continues a list of operands, rather than one before an attachment. */
  boolean acceptOperandComma() {
    int comma = offset();
    if (!accept(Token.COMMA)) {
      return false;
    } else if (at(Token.METADATA_NAME) || at("align") || at("addrspace")) {
      seek(comma);
      return false;
    }
    return true;
  }

  void require(Token kind) {
    if (!at(kind)) {
      throw expected(kind.description);
    }
  }

  void expect(Token kind) {
    require(kind);
    advance();
  }

  void expect(String keyword) {
    if (!accept(keyword)) {
      throw expected("'" + keyword + "'");
    }
  }

  /** Reads items that commas separate, perhaps none, and the brackets around them. */
  void list(Token open, Runnable item, Token close) {
    expect(open);
    if (!accept(close)) {
      do {
        item.run();
      } while (accept(Token.COMMA));
      expect(close);
    }
  }

  void skipGroup(Token open) {
    require(open);
    skipGroup();
  }

  /** Reads an integer that has no sign and is at most {@code most}. */
  long readUnsigned(String what, long most) {
    Long value =
        at(Token.HEX_INTEGER) && byteAt(offset()) == 'u'
            ? Longs.tryParse(text().substring(3), 16)
            : at(Token.INTEGER) ? Longs.tryParse(text()) : null;
    if (value == null || value < 0 || value > most) {
      throw expected(what + " from 0 to " + most);
    }
    advance();
    return value;
  }

  long readSigned() {
    Long value = at(Token.INTEGER) ? Longs.tryParse(text()) : null;
    if (value == null) {
      throw expected("an integer of at most 64 bits");
    }
    advance();
    return value;
  }

  /** Returns the number after the token's first byte, as in {@code i32} or {@code !7}. */
  int suffixNumber() {
    return number(offset() + 1, offset() + length());
  }

  private int number(int from, int to) {
    long value = 0;
    for (int at = from; at < to; at++) {
      value = value * 10 + (byteAt(at) - '0');
      if (value >= Integer.MAX_VALUE) {
        throw error("the number in " + shown() + " is too large");
      }
    }
    return (int) value;
  }

  /** Reads a name or a label, in the form that {@link Names} describes. */
  @DontInline
  String readName(Token kind) {
    require(kind);
    int from = offset() + (kind == Token.LABEL ? 0 : 1);
    int to = offset() + length() - (kind == Token.LABEL ? 1 : 0);
    String name;
    if (byteAt(from) == '"') {
      name = Names.fromQuoted(unescape(from + 1, to - 1));
      if (name.indexOf(0) >= 0) {
        throw error("a name cannot hold a zero byte");
      }
    } else {
      name = new String(bytes, from, to - from, ISO_8859_1);
      boolean numeric = isDigit(byteAt(from)) && name.chars().allMatch(Lexer::isDigit);
      name = numeric ? Integer.toString(number(from, to)) : name;
    }
    advance();
    return name;
  }

  byte[] readBytes() {
    require(Token.STRING);
    byte[] value = unescape(offset() + 1, offset() + length() - 1);
    advance();
    return value;
  }

  String readString() {
    return Names.decode(readBytes());
  }

  /** A backslash that starts no escape stands for itself. */
  private byte[] unescape(int from, int to) {
    byte[] value = new byte[to - from];
    int count = 0;
    int at = from;
    while (at < to) {
      int b = byteAt(at++);
      if (b == '\\' && byteAt(at) == '\\') {
        at++;
      } else if (b == '\\'
          && HexFormat.isHexDigit(byteAt(at))
          && HexFormat.isHexDigit(byteAt(at + 1))) {
        b = HexFormat.fromHexDigit(byteAt(at)) << 4 | HexFormat.fromHexDigit(byteAt(at + 1));
        at += 2;
      }
      value[count++] = (byte) b;
    }
    return count == value.length ? value : Arrays.copyOf(value, count);
  }

  /** Returns the result of a call into the IR, reporting its refusal as an error at an offset. */
  <T> T checked(int offset, Supplier<T> call) {
    try {
      return call.get();
    } catch (IllegalArgumentException e) {
      throw error(offset, e);
    }
  }

  SourceException error(int offset, IllegalArgumentException refusal) {
    return error(offset, String.valueOf(refusal.getMessage()));
  }

  SourceException expected(String what) {
    return error("expected " + what + ", found " + shown());
  }

  SourceException error(String message) {
    return error(offset(), message);
  }

  SourceException error(int offset, String message) {
    return source.error(offset, message);
  }

  /** Returns an error whose message starts with the name at an offset. */
  SourceException errorAboutName(int offset, String predicate) {
    seek(offset);
    return error(shown() + " " + predicate);
  }

  void warn(int offset, String message) {
    if (warnedAt.add(offset)) {
      warnings.accept(source.diagnostic(Diagnostic.Severity.WARNING, offset, message));
    }
  }

  /** Returns the token as a message shows it. */
  String shown() {
    if (at(Token.END)) {
      return Token.END.description;
    }
    String text = Names.printable(bytes, offset(), offset() + Math.min(length(), SHOWN_LENGTH));
    return "'" + text + (length() > SHOWN_LENGTH ? "...'" : "'");
  }
}
