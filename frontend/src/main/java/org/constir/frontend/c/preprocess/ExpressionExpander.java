package org.constir.frontend.c.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.constir.frontend.c.lex.Lexer;
import org.constir.frontend.c.lex.Lines;
import org.constir.frontend.c.lex.Token;
import org.constir.text.SourceText;

/** Some expressions as a preprocessor's input, and the way back from its output. */
public final class ExpressionExpander {
  private static final String SEPARATOR = "#pragma constir expression";

  private final List<SourceText> expressions;
  private final StringBuilder input = new StringBuilder();

  /** Refuses an expression that could act on what follows it. */
  public ExpressionExpander(List<SourceText> expressions) {
    this.expressions = expressions;
    for (SourceText expression : expressions) {
      Lines lines = new Lines(expression);
      for (Lexer lexer = new Lexer(lines, 0); lexer.findLine(); ) {
        Token token = lexer.next();
        if (token.kind() == Token.Kind.INVALID || token.is("#")) {
          throw expression.error(
              token.offset(), token.is("#") ? "an expression cannot hold '#'" : token.text());
        }
      }
      input.append(SEPARATOR).append("\n#line 1 \"");
      for (byte unit : expression.name().getBytes(UTF_8)) {
        input.append('\\').append(Integer.toOctalString(0x200 | (unit & 0xff)).substring(1));
      }
      input.append("\"\n").append(lines.text(0, lines.length())).append("\n\n");
    }
  }

  /** Returns the input, with one char for each byte. */
  public String input() {
    return input.toString();
  }

  /** Returns the expressions in the output, without what stands before them. */
  public List<SourceText> results(byte[] output, String program) throws IOException {
    String[] parts =
        Pattern.compile("^" + SEPARATOR + "[ \r]*\n", Pattern.MULTILINE)
            .split(new String(output, ISO_8859_1), -1);
    if (parts.length != expressions.size() + 1) {
      throw new IOException("the preprocessor '" + program + "' did not give the expressions back");
    }
    List<SourceText> expanded = new ArrayList<>();
    for (int i = 1; i < parts.length; i++) {
      expanded.add(SourceText.of(expressions.get(i - 1).name(), parts[i].getBytes(ISO_8859_1)));
    }
    return expanded;
  }
}
