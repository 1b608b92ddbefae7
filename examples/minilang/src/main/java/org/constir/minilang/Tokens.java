package org.constir.minilang;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.SourcePosition;

/** The tokens of a file, and the steps that a parser takes through them. */
final class Tokens {
  record Token(String text, SourcePosition position) {
    AstException error(String message) {
      return new AstException(position, message);
    }
  }

  private static final Pattern TOKEN = Pattern.compile("#.*|\"[^\"]*\"|\\w+|[<>=!]=|\\S");
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final String END = "end of file";

  private final Deque<Token> rest = new ArrayDeque<>();

  Tokens(String file, String source) {
    int line = 0;
    for (String text : source.replaceFirst("^" + BYTE_ORDER_MARK, "").lines().toList()) {
      line++;
      for (Matcher token = TOKEN.matcher(text); token.find(); ) {
        if (!token.group().startsWith("#")) {
          rest.add(new Token(token.group(), new SourcePosition(file, line, token.start() + 1)));
        }
      }
    }
    rest.add(new Token(END, new SourcePosition(file, line + 1, 1)));
  }

  boolean atEnd() {
    return peek().text().equals(END);
  }

  Token peek() {
    return rest.element();
  }

  Token next() {
    return atEnd() ? peek() : rest.remove();
  }

  boolean nextMatches(String regex) {
    return peek().text().matches(regex);
  }

  boolean accept(String text) {
    boolean found = peek().text().equals(text);
    if (found) {
      next();
    }
    return found;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw expected("'" + text + "'");
    }
  }

  Token name() {
    if (!nextMatches("[a-zA-Z_]\\w*")) {
      throw expected("a name");
    }
    return next();
  }

  /** Parses items that commas separate, and then the closing bracket. */
  <T> List<T> listUntil(String closing, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!accept(closing)) {
      if (!items.isEmpty()) {
        expect(",");
      }
      items.add(item.get());
    }
    return items;
  }

  AstException expected(String what) {
    return peek().error("expected " + what + ", found '" + peek().text() + "'");
  }
}
