package org.constir.frontend.c.attribute;

import java.util.regex.Pattern;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.platform.Platform;

/** Apple's {@code availability}, which makes a symbol weak if an older system may lack it. */
public final class Availability {
  /** The versions of macOS up to 10.4, for which Clang compiles if the triple names none. */
  private static final Pattern ALWAYS_THERE =
      Pattern.compile("([0-9]([._].*)?|10([._][0-3]([._].*)?|[._]4([._]0)?)?)");

  private Availability() {}

  /** Looks at the attribute's arguments, and leaves them unread. */
  public static boolean mayBeMissing(Tokens in, Platform platform) {
    boolean macOs = platform.isMacOs();
    if (!in.at("(") || macOs != in.peek(1).text().matches("(?i)macosx?")) {
      return false;
    }
    boolean later = false;
    for (int i = 2; !in.peek(i).is(")") && in.peek(i).kind() != Token.Kind.END; i++) {
      if (in.peek(i).is("unavailable") || in.peek(i).is("strict")) {
        return false;
      } else if (in.peek(i).is("introduced")) {
        later = !macOs || !ALWAYS_THERE.matcher(in.peek(i + 2).text()).matches();
      }
    }
    return later;
  }
}
