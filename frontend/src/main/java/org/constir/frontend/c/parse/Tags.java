package org.constir.frontend.c.parse;

import java.util.function.Function;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** The rules for which struct, union or enum a tag means. */
final class Tags {
  private Tags() {}

  /** Returns the tag whose name has just been read, declaring it if it is new. */
  static Scope.Tag find(
      Parser p, Token keyword, @Nullable Token name, Function<String, CType> declare) {
    if (name == null) {
      return new Scope.Tag(keyword.text(), declare.apply(""));
    }
    Scope.Tag tag = p.scope.findTag(name.text(), p.in.at("{") || p.in.at(";"));
    if (tag == null) {
      tag = new Scope.Tag(keyword.text(), declare.apply(name.text()));
      p.scope.putTag(name.text(), tag);
    } else if (!keyword.is(tag.keyword)) {
      throw name.error(name + " is already the tag of '" + tag.type + "'");
    }
    return tag;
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
