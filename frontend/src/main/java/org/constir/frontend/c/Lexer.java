package org.constir.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.constir.frontend.c.Token.Kind;

/** Cuts text into tokens. What is no token becomes an invalid one, which only fails if parsed. */
final class Lexer {
  private static final int LONGEST_PUNCTUATOR = 3;
  private static final int LONGEST_RAW_DELIMITER = 16;
  private static final ImmutableMap<String, String> PUNCTUATORS = punctuators();
  private static final ImmutableSet<String> ENCODINGS = ImmutableSet.of("", "L", "u", "U", "u8");

  private final Lines lines;
  private final String text;
  private final Map<String, String> spellings = new HashMap<>();
  private int at;

  Lexer(Lines lines) {
    this.lines = lines;
    this.text = lines.text;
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

  /** Returns the tokens of the next line that has any, or none at the end of the text. */
  List<Token> line() {
    List<Token> tokens = new ArrayList<>();
    while (at < text.length()) {
      char c = text.charAt(at);
      if (isLineEnd(c) && !tokens.isEmpty()) {
        break;
      } else if (c == ' ' || (c >= '\t' && c <= '\r')) {
        at++;
      } else if (text.startsWith("//", at)) {
        skipToLineEnd();
      } else if (text.startsWith("/*", at)) {
        int end = text.indexOf("*/", at + 2);
        if (end < 0) {
          tokens.add(lines.token(Kind.INVALID, "this comment has no end", at));
        }
        at = end < 0 ? text.length() : end + 2;
      } else {
        tokens.add(token(c));
      }
    }
    return tokens;
  }

  /** Returns the index at which the last line ended. */
  int index() {
    return at;
  }

  private Token token(char first) {
    int start = at;
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      return number();
    }
    while (isInWord(peek(0)) || (peek(0) == '\\' && (peek(1) == 'u' || peek(1) == 'U'))) {
      at++;
    }
    String word = text.substring(start, at);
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
    return lines.token(Kind.IDENTIFIER, shared(written), start);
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
    return lines.token(Kind.NUMBER, shared(text.substring(start, at)), start);
  }

  private Token quoted(int start) {
    char quote = text.charAt(at++);
    while (at < text.length() && peek(0) != quote && !isLineEnd(peek(0))) {
      at += peek(0) == '\\' && at + 1 < text.length() ? 2 : 1;
    }
    if (peek(0) != quote) {
      return lines.token(Kind.INVALID, "missing closing " + quote, start);
    }
    return lines.token(
        quote == '"' ? Kind.STRING : Kind.CHARACTER, text.substring(start, ++at), start);
  }

  private Token raw(int start) {
    int delimiter = ++at;
    while (at < text.length() && peek(0) != '(' && at - delimiter < LONGEST_RAW_DELIMITER) {
      at++;
    }
    String closing = ")" + text.substring(delimiter, at) + "\"";
    int end = peek(0) == '(' ? text.indexOf(closing, at) : -1;
    if (end < 0) {
      at = text.length();
      return lines.token(Kind.INVALID, "this raw string has no end", start);
    }
    at = end + closing.length();
    return lines.token(Kind.STRING, text.substring(start, at), start);
  }

  private Token punctuator() {
    int start = at;
    for (int end = Math.min(start + LONGEST_PUNCTUATOR, text.length()); end > start; end--) {
      String punctuator = PUNCTUATORS.get(text.substring(start, end));
      if (punctuator != null) {
        at = end;
        return lines.token(Kind.PUNCTUATOR, punctuator, start);
      }
    }
    return stray(text.charAt(at++), start);
  }

  private Token stray(int character, int start) {
    String name =
        character > ' ' && character <= '~'
            ? "'" + (char) character + "'"
            : String.format(Locale.ROOT, "U+%04X (%s)", character, Character.getName(character));
    return lines.token(Kind.INVALID, "stray character " + name, start);
  }

  private String shared(String spelling) {
    String earlier = spellings.putIfAbsent(spelling, spelling);
    return earlier == null ? spelling : earlier;
  }

  private void skipToLineEnd() {
    while (at < text.length() && !isLineEnd(peek(0))) {
      at++;
    }
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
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
