package org.constir.frontend.c.parse;

import java.util.function.Function;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/** The rules for which struct, union or enum a tag means. */
final class Tags {
  private Tags() {}

  /** Returns the tag whose name has just been read, declaring it if it is new. */
  static Scope.Tag find(
      Parser p, Token keyword, @Nullable Token name, Function<String, CType> declare) {
    if (name == null) {
      return noted(p, keyword, new Scope.Tag(keyword.text(), declare.apply("")));
    }
    Scope.Tag tag = p.scope.findTag(name.text(), p.in.at("{") || p.in.at(";"));
    if (tag == null) {
      tag = new Scope.Tag(keyword.text(), declare.apply(name.text()));
      p.scope.putTag(name.text(), tag);
      return noted(p, name, tag);
    } else if (!keyword.is(tag.keyword)) {
      throw name.error(name + " is already the tag of '" + tag.type + "'");
    }
    return p.in.at("{") && !tag.defined ? noted(p, name, tag) : tag;
  }

  private static Scope.Tag noted(Parser p, Token place, Scope.Tag tag) {
    if (p.scope.kind == Scope.Kind.FILE) {
      p.unit.outline.addTag(place, tag);
    }
    return tag;
  }

  /**
   * Blames an error for the tags that the tokens from an index up to here were to define, whether
   * or not the parser reached them.
   */
  static void blame(Parser p, int start, AstException failure) {
    Tokens in = p.in;
    int end = in.index();
    for (in.seek(start); in.index() < end; ) {
      if (in.at("{") && Recovery.isBody(in, start)) {
        break;
      }
      Token keyword = in.next();
      Token name =
          keyword.is("struct") || keyword.is("union") || keyword.is("enum") ? definedName(p) : null;
      if (name != null) {
        Scope.Tag tag = p.scope.findTag(name.text(), true);
        if (tag == null) {
          tag = new Scope.Tag(keyword.text(), declare(p.target, keyword, name.text()));
          p.scope.putTag(name.text(), tag);
        }
        if (!tag.defined) {
          noted(p, name, tag);
        }
        tag.failure = tag.failure == null ? failure : tag.failure;
      }
    }
    in.seek(end);
  }

  /** Reads what follows a keyword, and returns the tag if a definition starts there. */
  private static @Nullable Token definedName(Parser p) {
    try {
      p.attributes.skip();
    } catch (AstException unclosed) {
      return null;
    }
    boolean defines = p.in.peek(1).is("{") || (p.in.peek(1).is(":") && p.in.peek(2).isWord());
    return p.in.peek().isIdentifier() && defines ? p.in.next() : null;
  }

  /** Declares a type as a keyword and a tag alone do. */
  static CType declare(Target target, Token keyword, String tag) {
    return switch (keyword.text()) {
      case "struct" -> target.declareStruct(tag);
      case "union" -> target.declareUnion(tag);
      default -> target.declareEnum(tag);
    };
  }

  /** C23 lets a type be defined again, with the same contents. */
  static void checkSame(Token name, CType first, CType second) {
    if (!first.isComplete()
        || !first.isCompatibleWith(second)
        || first.alignment() != second.alignment()) {
      throw name.error("redefinition of '" + first + "'");
    }
  }
}
