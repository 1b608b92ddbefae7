package org.constir.frontend.c.directive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.text.SourceText;

/**
 * {@code #pragma constir macro "NAME" "expansion"}, which stands in preprocessed text where an
 * object-like macro was defined. The quotes keep any expansion within its line.
 *
 * @param expansion its text, with one char for each byte
 */
public record MacroPragma(Token place, String name, String expansion) {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  /** Returns the pragma's line. All three have one char for each byte. */
  public static String line(String name, String expansion) {
    return "#pragma constir macro " + quote(name) + " " + quote(expansion);
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  static MacroPragma read(Token place, Tokens in) {
    return new MacroPragma(place, decoded(unquote(in)), unquote(in));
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
