package org.constir.frontend.c.lex;

import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.type.InvalidTypeException;

/**
 * A word of C.
 *
 * @param text a keyword or punctuator in its standard spelling, a literal with one char for each of
 *     its bytes, or what is wrong with an invalid token
 * @param position where it was written, according to the line markers
 * @param offset where it is in the text that was read
 */
public record Token(Kind kind, String text, SourcePosition position, int offset) {
  public enum Kind {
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

  public boolean is(String spelling) {
    return text.equals(spelling);
  }

  public boolean isIdentifier() {
    return kind == Kind.IDENTIFIER;
  }

  public boolean isWord() {
    return kind == Kind.IDENTIFIER || kind == Kind.KEYWORD;
  }

  public boolean opens() {
    return is("(") || is("[") || is("{");
  }

  public boolean closes() {
    return is(")") || is("]") || is("}");
  }

  public AstException error(String message) {
    return new AstException(position, message);
  }

  /** Gives a position to a fault that a type found. */
  public AstException error(InvalidTypeException fault) {
    return error(String.valueOf(fault.getMessage()));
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
