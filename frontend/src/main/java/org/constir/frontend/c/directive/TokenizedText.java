package org.constir.frontend.c.directive;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.lex.Lexer;
import org.constir.frontend.c.lex.Lines;
import org.constir.frontend.c.lex.Reports;
import org.constir.frontend.c.lex.TextLiterals;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.TokenList;
import org.constir.frontend.c.lex.Tokens;
import org.constir.text.SourceText;

/** The tokens of a text, with the directives that a preprocessor leaves in it carried out. */
public final class TokenizedText {
  public final Lines lines;
  public final TokenList tokens;
  public final Pragmas pragmas;

  private boolean warnedOfMacros;

  public TokenizedText(SourceText text, Map<String, String> keywords, Reports reports) {
    this.pragmas = new Pragmas(reports);
    this.lines = new Lines(text);
    this.tokens = new TokenList(lines, keywords);
    Lexer lexer = new Lexer(lines, 0);
    while (lexer.findLine()) {
      int start = lexer.index();
      boolean isDirective = lexer.next().is("#");
      lexer.seek(start);
      if (!isDirective) {
        addLine(lexer, reports);
        continue;
      }
      List<Token> line = lexer.line();
      line.add(lines.token(Token.Kind.END, "", lexer.index()));
      tokens.leaveGap();
      try {
        if (!directive(new Tokens(line, 1), lexer.index(), reports)) {
          break;
        }
      } catch (AstException e) {
        reports.error(e);
      }
    }
  }

  /** Adds the tokens of a line, and carries out its {@code _Pragma} operators. */
  private void addLine(Lexer lexer, Reports reports) {
    while (lexer.findToken()) {
      int start = lexer.index();
      Token token = lexer.next();
      if (token.is("_Pragma") && pragmaOperator(token, lexer, reports)) {
        tokens.leaveGap();
      } else {
        tokens.append(start);
      }
    }
    // The end is placed on the last line with a token, which is where something is missing.
    tokens.endAt(lexer.index());
  }

  /** Carries out a {@code _Pragma}, and returns whether its parentheses were there. */
  private boolean pragmaOperator(Token word, Lexer lexer, Reports reports) {
    int start = lexer.index();
    List<Token> rest = lexer.restOfLine(3);
    if (rest.size() < 3 || !rest.get(2).is(")")) {
      lexer.seek(start);
      return false;
    }
    try {
      pragmas.read(operand(word, new Tokens(rest, 1)));
    } catch (AstException e) {
      reports.error(e);
    }
    return true;
  }

  /** Returns the tokens within the string of a {@code _Pragma}, all placed at that word. */
  private static Tokens operand(Token place, Tokens in) {
    List<Token> words = new ArrayList<>();
    for (Token word : new Lexer(new Lines(SourceText.of("", TextLiterals.text(in))), 0).line()) {
      words.add(new Token(word.kind(), word.text(), place.position(), place.offset()));
    }
    words.add(new Token(Token.Kind.END, "", place.position(), place.offset()));
    return new Tokens(words, 0);
  }

  /** Carries out a directive, and returns whether the text after it can be read. */
  private boolean directive(Tokens in, int end, Reports reports) {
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
}
