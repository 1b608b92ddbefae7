package org.constir.frontend.c;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.SourcePosition;
import org.constir.text.Diagnostic;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/** The tokens of a text, with the directives that a preprocessor leaves in it carried out. */
final class Source {
  /** The last token is the end. */
  final List<Token> tokens = new ArrayList<>();

  final Pragmas pragmas;

  private final SourceText text;
  private final List<Token> directives = new ArrayList<>();
  private final IdentityHashMap<SourcePosition, Token> byPosition = new IdentityHashMap<>();
  private boolean warnedOfMacros;

  Source(SourceText text, Reports reports) {
    this.text = text;
    this.pragmas = new Pragmas(reports);
    Lines lines = new Lines(text);
    Lexer lexer = new Lexer(lines);
    Token end = lines.token(Token.Kind.END, "", 0);
    for (List<Token> line = lexer.line(); !line.isEmpty(); line = lexer.line()) {
      // The end is placed on the last line with a token, which is where something is missing.
      Token lineEnd = lines.token(Token.Kind.END, "", lexer.index());
      if (!line.get(0).is("#")) {
        add(line, reports);
        end = lineEnd;
        continue;
      }
      line.add(lineEnd);
      if (line.get(1).kind() != Token.Kind.NUMBER) {
        directives.addAll(line);
      }
      try {
        if (!directive(new Tokens(line, 1), lines, lexer.index(), reports)) {
          break;
        }
      } catch (AstException e) {
        directives.addAll(line);
        reports.error(e);
      }
    }
    tokens.add(end);
  }

  /** Adds the tokens of a line, and carries out its {@code _Pragma} operators. */
  private void add(List<Token> line, Reports reports) {
    for (int i = 0; i < line.size(); i++) {
      Token token = line.get(i);
      if (token.is("_Pragma") && i + 3 < line.size() && line.get(i + 3).is(")")) {
        try {
          pragmas.read(operand(token, new Tokens(line, i + 2)));
        } catch (AstException e) {
          directives.addAll(line.subList(i, i + 3));
          reports.error(e);
        }
        i += 3;
      } else {
        tokens.add(token);
      }
    }
  }

  /** Returns the tokens within the string of a {@code _Pragma}, all placed at that word. */
  private static Tokens operand(Token place, Tokens in) {
    List<Token> words = new ArrayList<>();
    for (Token word : new Lexer(new Lines(SourceText.of("", TextLiterals.text(in)))).line()) {
      words.add(new Token(word.kind(), word.text(), place.position(), place.offset()));
    }
    words.add(new Token(Token.Kind.END, "", place.position(), place.offset()));
    return new Tokens(words, 0);
  }

  /** Carries out a directive, and returns whether the text after it can be read. */
  private boolean directive(Tokens in, Lines lines, int end, Reports reports) {
    Token name = in.peek();
    if (in.accept("line") || name.kind() == Token.Kind.NUMBER) {
      Integer number = Ints.tryParse(in.peek().text());
      if (number == null) {
        throw in.expected("a line number");
      }
      in.next();
      boolean named = in.peek().kind() == Token.Kind.STRING;
      lines.renumber(end, named ? TextLiterals.text(in) : lines.file(), number);
    } else if (in.accept("pragma")) {
      pragmas.read(in);
    } else if (name.is("define") || name.is("undef")) {
      if (!warnedOfMacros) {
        warnedOfMacros = true;

        reports.warn(name.position(), "macros are ignored, as this text is taken as preprocessed");
      }
    } else if (!in.atEnd() && !name.is("ident") && !name.is("sccs")) {
      reports.error(
          name.error(
              "this directive needs the preprocessor, but the text is taken as preprocessed"));
      return false;
    }
    return true;
  }

  /** Returns a diagnostic with its excerpt, or null if the position is in another text. */
  @Nullable Diagnostic locate(Diagnostic.Severity severity, SourcePosition at, String message) {
    if (byPosition.isEmpty()) {
      // By identity: a header that is included twice has two tokens at one position.
      tokens.forEach(token -> byPosition.put(token.position(), token));
      directives.forEach(token -> byPosition.put(token.position(), token));
    }
    Token token = byPosition.get(at);
    if (token == null) {
      return null;
    }
    String excerpt = text.diagnostic(severity, token.offset(), message).excerpt();
    return new Diagnostic(severity, at.file(), at.line(), at.column(), message, excerpt);
  }
}
