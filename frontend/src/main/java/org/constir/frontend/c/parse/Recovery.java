package org.constir.frontend.c.parse;

import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;

/** Finds where reading can go on after an error, by the brackets and semicolons alone. */
final class Recovery {
  private Recovery() {}

  /** Moves past the end of the file-scope declaration that starts at an index. */
  static void skipDeclaration(Tokens in, int start) {
    int fault = in.index();
    in.seek(start);
    while (!in.atEnd()) {
      boolean ends;
      if (in.accept("=")) {
        skipInitializer(in, in.index());
        ends = false;
      } else if (in.at("{")) {
        ends = isBody(in, start);
        skipBraces(in);
      } else {
        Token token = in.next();
        ends = token.is(";") || token.is("}") || hidesRestOfLine(token);
      }
      if (ends && in.index() >= fault) {
        return;
      }
    }
  }

  /** Moves to the comma or semicolon after the initializer that starts at an index. */
  static void skipInitializer(Tokens in, int start) {
    in.seek(start);
    int depth = 0;
    while (!in.atEnd() && !in.at(";") && !(in.at(",") && depth <= 0)) {
      if (in.at("{") && holdsSemicolons(in)) {
        skipBraces(in);
      } else if (hidesRestOfLine(in.peek())) {
        return;
      } else {
        Token token = in.next();
        depth += token.opens() ? 1 : token.closes() ? -1 : 0;
      }
    }
  }

  /** A quote that is never closed takes the semicolon with it. */
  static boolean hidesRestOfLine(Token token) {
    return token.kind() == Token.Kind.INVALID && token.text().startsWith("missing");
  }

  /** Returns whether the brace here starts a statement expression, a struct or a union. */
  private static boolean holdsSemicolons(Tokens in) {
    Token before = in.peek(in.peek(-1).isIdentifier() ? -2 : -1);
    return in.peek(-1).is("(") || before.is("struct") || before.is("union");
  }

  /** A body follows parentheses other than an attribute's, or old-style parameters. */
  static boolean isBody(Tokens in, int start) {
    if (in.index() == start || in.peek(-1).is(";")) {
      return true;
    }
    int back = 0;
    int depth = 0;
    do {
      Token token = in.peek(--back);
      depth += token.is(")") ? 1 : token.is("(") ? -1 : 0;
    } while (depth > 0 && in.index() + back > start);
    return in.peek(-1).is(")") && !in.peek(back - 1).is("__attribute__");
  }

  private static void skipBraces(Tokens in) {
    int depth = 0;
    do {
      Token token = in.next();
      depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
    } while (depth > 0 && !in.atEnd());
  }
}
