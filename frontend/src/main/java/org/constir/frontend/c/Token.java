package org.constir.frontend.c;

import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.SourcePosition;

/**
 * A word of C.
 *
 * @param text a keyword or punctuator in its standard spelling, a literal with one char for each of
 *     its bytes, or what is wrong with an invalid token
 * @param position where it was written, according to the line markers
 * @param offset where it is in the text that was read
 */
record Token(Kind kind, String text, SourcePosition position, int offset) {
  enum Kind {
    IDENTIFIER,
    KEYWORD,
    PUNCTUATOR,
    NUMBER,
    CHARACTER,
    STRING,
    INVALID,
    END
  }

  private static final int MAX_QUOTED = 40;

  boolean is(String spelling) {
    return text.equals(spelling);
  }

  boolean isIdentifier() {
    return kind == Kind.IDENTIFIER;
  }

  boolean isWord() {
    return kind == Kind.IDENTIFIER || kind == Kind.KEYWORD;
  }

  boolean opens() {
    return is("(") || is("[") || is("{");
  }

  boolean closes() {
    return is(")") || is("]") || is("}");
  }

  AstException error(String message) {
    return new AstException(position, message);
  }

  /** Returns the token as a message names it. */
  @Override
  public String toString() {
    return switch (kind) {
      case END -> "the end of the text";
      case STRING -> "a string";
      case CHARACTER -> "a character constant";
      default ->
          "'" + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text) + "'";
    };
  }
}
