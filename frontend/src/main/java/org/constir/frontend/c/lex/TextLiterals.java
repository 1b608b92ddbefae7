package org.constir.frontend.c.lex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.Target;

/** Reads string literals and character constants. */
public final class TextLiterals {
  private TextLiterals() {}

  /** Reads the strings that stand here in a row, as one. */
  public static Expr string(AstBuilder b, Tokens in) {
    List<Token> pieces = pieces(in);
    String encoding = "";
    for (Token piece : pieces) {
      String prefix = prefix(piece);
      if (!prefix.isEmpty() && !encoding.isEmpty() && !prefix.equals(encoding)) {
        throw piece.error("cannot join strings with the prefixes " + encoding + " and " + prefix);
      }
      encoding = prefix.isEmpty() ? encoding : prefix;
    }
    CInteger unit = unit(b.target(), encoding);
    return b.string(unit, units(pieces, unit.width()).toIntArray());
  }

  /** Reads strings that are a name or a message, rather than a value. */
  public static String text(Tokens in) {
    return new String(Bytes.toArray(units(pieces(in), Byte.SIZE)), UTF_8);
  }

  public static Expr character(AstBuilder b, Token token) {
    String prefix = prefix(token);
    CInteger unit = unit(b.target(), prefix);
    IntArrayList units = units(List.of(token), unit.width());
    if (units.isEmpty()) {
      throw token.error("empty character constant");
    } else if (units.size() == 1) {
      int value = units.getInt(0);
      return prefix.isEmpty()
          ? b.integer(unit.isSigned() ? (byte) value : value)
          : b.integer(unit, value);
    } else if (!prefix.isEmpty()
        || token.text().chars().anyMatch(c -> c > '~')
        || token.text().matches("(?i).*(?<!\\\\)\\\\u.*")) {
      throw token.error("this constant does not fit in one '" + unit + "'");
    }
    int value = 0;
    for (int i = 0; i < units.size(); i++) {
      value = value << Byte.SIZE | units.getInt(i);
    }
    return b.integer(value);
  }

  private static List<Token> pieces(Tokens in) {
    List<Token> pieces = new ArrayList<>();
    while (in.peek().kind() == Token.Kind.STRING) {
      pieces.add(in.next());
    }
    if (pieces.isEmpty()) {
      throw in.expected("a string");
    }
    return pieces;
  }

  private static IntArrayList units(List<Token> pieces, int width) {
    IntArrayList units = new IntArrayList();
    for (Token piece : pieces) {
      Escapes.decode(piece, width, units);
    }
    return units;
  }

  private static String prefix(Token token) {
    String text = token.text();
    return text.substring(0, text.indexOf(text.charAt(text.length() - 1))).replace("R", "");
  }

  private static CInteger unit(Target target, String prefix) {
    return switch (prefix) {
      case "L" -> target.wcharType();
      case "u8" -> target.integer(CInteger.Kind.UNSIGNED_CHAR);
      case "u" -> target.integer(CInteger.Kind.UNSIGNED_SHORT);
      case "U" -> target.integer(CInteger.Kind.UNSIGNED_INT);
      default -> target.charType();
    };
  }
}
