package org.constir.frontend.c.directive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Pattern;
import org.constir.frontend.c.lex.Lexer;
import org.constir.frontend.c.lex.Lines;
import org.constir.frontend.c.lex.Reports;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.text.SourceText;

/**
 * {@code #pragma constir macro "NAME" "expansion"}, which stands in preprocessed text where an
 * object-like macro was defined. The quotes keep any expansion within its line. A macro that was
 * too large to expand has only its name.
 *
 * @param expansion its text, with one char for each byte
 */
public record MacroPragma(Token place, String name, String expansion) {
  /** The most tokens that a listed macro may expand to. */
  public static final int MAX_TOKENS = 1 << 18;

  private static final String START = "#pragma constir macro ";
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  /** Returns the pragma's line. All three have one char for each byte. */
  public static String line(String name, String expansion) {
    return START + quote(name) + " " + quote(expansion);
  }

  /** Returns the line for a macro that may expand to more than {@link #MAX_TOKENS}. */
  public static String tooLarge(String name) {
    return START + quote(name);
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Reads the operands, and warns of a macro that was not expanded. */
  static Optional<MacroPragma> read(Token place, Tokens in, Reports reports) {
    String name = identifier(unquote(in));
    if (in.atEnd()) {
      reports.warn(
          place.position(),
          "the macro '%s' is not listed, as it may expand to more than %d tokens"
              .formatted(name, MAX_TOKENS));
      return Optional.empty();
    }
    return Optional.of(new MacroPragma(place, name, unquote(in)));
  }

  /** GCC spells a letter beyond ASCII as a universal character name. */
  private static String identifier(String written) {
    if (!written.contains("\\")) {
      return decoded(written);
    }
    Token word = new Lexer(new Lines(SourceText.of("", written.getBytes(ISO_8859_1))), 0).next();
    return word.isIdentifier() ? word.text() : decoded(written);
  }

  private static String unquote(Tokens in) {
    if (in.peek().kind() != Token.Kind.STRING) {
      throw in.expected("a string");
    }
    String quoted = in.next().text();
    return ESCAPE.matcher(quoted.substring(1, quoted.length() - 1)).replaceAll("$1");
  }

  private static String decoded(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  /** Returns the expansion for people. */
  public String readable() {
    return decoded(expansion);
  }

  /** Returns the expansion for a parser, on the macro's own line. No directive is an expression. */
  public SourceText source() {
    String text = expansion.startsWith("#") || expansion.startsWith("%:") ? "" : expansion;
    return SourceText.of(
        place.position().file(),
        ("#line " + place.position().line() + "\n" + text).getBytes(ISO_8859_1));
  }
}
