package org.constir.frontend.c.lex;

import java.util.List;
import org.constir.frontend.ast.AstException;

/** A place in a list of tokens whose last one is the end. */
public final class Tokens {
  private final List<Token> tokens;
  private int index;

  public Tokens(List<Token> tokens, int index) {
    this.tokens = tokens;
    this.index = index;
  }

  public int index() {
    return index;
  }

  public void seek(int other) {
    index = other;
  }

  public Token peek() {
    return tokens.get(index);
  }

  /** Returns a later or an earlier token, or the nearest if there is none there. */
  public Token peek(int ahead) {
    return tokens.get(Math.max(0, Math.min(index + ahead, tokens.size() - 1)));
  }

  public Token next() {
    return atEnd() ? peek() : tokens.get(index++);
  }

  public boolean atEnd() {
    return index == tokens.size() - 1;
  }

  public boolean at(String spelling) {
    return peek().is(spelling);
  }

  public boolean accept(String spelling) {
    boolean found = at(spelling);
    if (found) {
      index++;
    }
    return found;
  }

  public Token expect(String spelling) {
    if (!at(spelling)) {
      throw expected("'" + spelling + "'");
    }
    return next();
  }

  public Token identifier() {
    if (!peek().isIdentifier()) {
      throw expected("a name");
    }
    return next();
  }

  /** Passes over the bracket here, with all that it encloses. */
  public void skipBrackets() {
    Token opening = next();
    String closing = opening.is("(") ? ")" : opening.is("[") ? "]" : "}";
    for (int depth = 1; depth > 0; ) {
      if (atEnd()) {
        throw opening.error("this " + opening + " is never closed");
      }
      Token token = next();
      depth += token.is(opening.text()) ? 1 : token.is(closing) ? -1 : 0;
    }
  }

  /** Passes over parentheses, which must be here. */
  public void skipParentheses() {
    if (!at("(")) {
      throw expected("'('");
    }
    skipBrackets();
  }

  public AstException expected(String what) {
    Token found = peek();
    return found.error(
        found.kind() == Token.Kind.INVALID ? found.text() : "expected " + what + ", not " + found);
  }
}
