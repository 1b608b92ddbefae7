package org.constir.frontend.c.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.constir.frontend.c.lex.Token.Kind;

/** Cuts text into tokens. What is no token becomes an invalid one, which only fails if parsed. */
public final class Lexer {
  private static final int LONGEST_PUNCTUATOR = 3;
  private static final int LONGEST_RAW_DELIMITER = 16;
  private static final ImmutableMap<String, String> PUNCTUATORS = punctuators();
  private static final ImmutableSet<String> ENCODINGS = ImmutableSet.of("", "L", "u", "U", "u8");

  private final Lines lines;
  private int at;

  /** Starts at an index of the text that is not within a token or a comment. */
  public Lexer(Lines lines, int index) {
    this.lines = lines;
    this.at = index;
  }

  private static ImmutableMap<String, String> punctuators() {
    ImmutableMap.Builder<String, String> table = ImmutableMap.builder();
    String all =
        "[ ] ( ) { } . -> ++ -- & * + - ~ ! / % << >> < > <= >= == != ^ | && || ? : ; ... = *= /="
            + " %= += -= <<= >>= &= ^= |= , #";
    for (String punctuator : Splitter.on(' ').split(all)) {
      table.put(punctuator, punctuator);
    }
    return table.put("<:", "[").put(":>", "]").put("<%", "{").put("%>", "}").put("%:", "#").build();
  }

  /** Moves to the next token, on whichever line, and returns whether there is one. */
  public boolean findLine() {
    while (!findToken() && at < lines.length()) {
      at++;
    }
    return at < lines.length();
  }

  /** Moves to the next token of this line and returns true, or else to the line's end. */
  public boolean findToken() {
    while (at < lines.length() && !isLineEnd(peek(0))) {
      char c = peek(0);
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        at++;
      } else if (c == '/' && peek(1) == '/') {
        skipToLineEnd();
      } else {
        int end = c == '/' && peek(1) == '*' ? find("*/", at + 2) : -1;
        if (end < 0) {
          return true;
        }
        at = end + 2;
      }
    }
    return false;
  }

  /** Returns the tokens that are left on this line, up to some number. */
  public List<Token> restOfLine(int most) {
    List<Token> tokens = new ArrayList<>();
    while (tokens.size() < most && findToken()) {
      tokens.add(next());
    }
    return tokens;
  }

  /** Returns the tokens of the next line that has any, or none at the end of the text. */
  public List<Token> line() {
    findLine();
    return restOfLine(Integer.MAX_VALUE);
  }

  /** Returns the index that has been reached. */
  public int index() {
    return at;
  }

  public void seek(int index) {
    at = index;
  }

  /** Reads the token that has been found. */
  public Token next() {
    int start = at;
    char first = peek(0);
    if (first == '/' && peek(1) == '*') {
      at = lines.length();
      return lines.token(Kind.INVALID, "this comment has no end", start);
    } else if (first == ',' || first == '{' || first == '}') {
      // These are most of a table, and start no longer token.
      return lines.token(Kind.PUNCTUATOR, first == ',' ? "," : first == '{' ? "{" : "}", at++);
    } else if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      return number();
    }
    while (isInWord(peek(0)) || (peek(0) == '\\' && (peek(1) == 'u' || peek(1) == 'U'))) {
      at++;
    }
    String word = lines.text(start, at);
    if ((peek(0) == '"' || peek(0) == '\'') && ENCODINGS.contains(word)) {
      return quoted(start);
    } else if (peek(0) == '"'
        && word.endsWith("R")
        && ENCODINGS.contains(word.substring(0, word.length() - 1))) {
      return raw(start);
    }
    return word.isEmpty() ? punctuator() : word(word, start);
  }

  private Token word(String written, int start) {
    String keyword = Keywords.find(written);
    if (keyword != null) {
      return lines.token(Kind.KEYWORD, keyword, start);
    }
    for (int i = 0; i < written.length(); i++) {
      if (written.charAt(i) == '\\' || written.charAt(i) > '~') {
        return extendedWord(written, start);
      }
    }
    return lines.token(Kind.IDENTIFIER, written, start);
  }

  /** A letter beyond ASCII is written in UTF-8, or as a universal character name. */
  private Token extendedWord(String written, int start) {
    String word = new String(written.getBytes(ISO_8859_1), UTF_8);
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < word.length(); ) {
      int letter = word.codePointAt(i);
      int end = i + Character.charCount(letter);
      if (letter == '\\') {
        end = i + (word.charAt(i + 1) == 'u' ? 6 : 10);
        letter = end <= word.length() ? Escapes.codePoint(word.substring(i + 2, end)) : -1;
        if (letter < 0) {
          return lines.token(Kind.INVALID, "invalid universal character name", start);
        }
      }
      if (letter == 0xFFFD) {
        return lines.token(Kind.INVALID, "bytes that are not UTF-8 in a name", start);
      } else if (letter != '$'
          && (!Character.isUnicodeIdentifierPart(letter)
              || Character.isIdentifierIgnorable(letter))) {
        return stray(letter, start);
      }
      name.appendCodePoint(letter);
      i = end;
    }
    return lines.token(Kind.IDENTIFIER, name.toString(), start);
  }

  private Token number() {
    int start = at++;
    while (isInWord(peek(0))
        || peek(0) == '.'
        || (peek(0) == '\'' && isInWord(peek(1)))
        || ((peek(0) == '+' || peek(0) == '-') && "eEpP".indexOf(peek(-1)) >= 0)) {
      at++;
    }
    return lines.token(Kind.NUMBER, lines.text(start, at), start);
  }

  private Token quoted(int start) {
    char quote = lines.charAt(at++);
    while (at < lines.length() && peek(0) != quote && !isLineEnd(peek(0))) {
      at += peek(0) == '\\' && at + 1 < lines.length() ? 2 : 1;
    }
    if (peek(0) != quote) {
      return lines.token(Kind.INVALID, "missing closing " + quote, start);
    }
    return lines.token(quote == '"' ? Kind.STRING : Kind.CHARACTER, lines.text(start, ++at), start);
  }

  private Token raw(int start) {
    int delimiter = ++at;
    while (at < lines.length() && peek(0) != '(' && at - delimiter < LONGEST_RAW_DELIMITER) {
      at++;
    }
    String closing = ")" + lines.text(delimiter, at) + "\"";
    int end = peek(0) == '(' ? find(closing, at) : -1;
    if (end < 0) {
      at = lines.length();
      return lines.token(Kind.INVALID, "this raw string has no end", start);
    }
    at = end + closing.length();
    return lines.token(Kind.STRING, lines.text(start, at), start);
  }

  private Token punctuator() {
    int start = at;
    for (int end = Math.min(start + LONGEST_PUNCTUATOR, lines.length()); end > start; end--) {
      String punctuator = PUNCTUATORS.get(lines.text(start, end));
      if (punctuator != null) {
        at = end;
        return lines.token(Kind.PUNCTUATOR, punctuator, start);
      }
    }
    return stray(lines.charAt(at++), start);
  }

  private Token stray(int character, int start) {
    String name =
        character > ' ' && character <= '~'
            ? "'" + (char) character + "'"
            : String.format(Locale.ROOT, "U+%04X (%s)", character, Character.getName(character));
    return lines.token(Kind.INVALID, "stray character " + name, start);
  }

  /** Returns the next index at which some text stands, or -1. */
  private int find(String wanted, int from) {
    int matched = 0;
    int start = from;
    while (matched < wanted.length() && start + wanted.length() <= lines.length()) {
      if (lines.charAt(start + matched) == wanted.charAt(matched)) {
        matched++;
      } else {
        matched = 0;
        start++;
      }
    }
    return matched == wanted.length() ? start : -1;
  }

  private void skipToLineEnd() {
    while (at < lines.length() && !isLineEnd(peek(0))) {
      at++;
    }
  }

  private char peek(int ahead) {
    return lines.charAt(at + ahead);
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isInWord(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || isDigit(c)
        || c == '_'
        || c == '$'
        || c >= 0x80;
  }
}
