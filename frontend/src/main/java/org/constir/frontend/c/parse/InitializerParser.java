package org.constir.frontend.c.parse;

import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Designator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.InitializerBuilder;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;

/** Reads initializers. What each part initializes is the builder's business. */
record InitializerParser(Parser p, Tokens in) {

  Expr read(CType type) {
    return in.at("{") ? braced(type) : p.expressions.assignment();
  }

  /** Reads the braces after {@code (type)}. */
  Expr compoundLiteral(Specifiers specifiers, CType type) {
    AstBuilder b = p.at(specifiers.start);
    boolean constant = specifiers.is("constexpr");
    if (!constant && !specifiers.is("static")) {
      return b.compoundLiteral(type, braced(type));
    }
    Variable object = b.global(".literal", constant ? type.qualified(Qualifiers.CONST) : type);
    object.add(Declaration.Trait.INTERNAL);
    specifiers.addTraitsTo(object);
    b.define(object, braced(type));
    return b.name(object);
  }

  private Expr braced(CType type) {
    InitializerBuilder list = p.at(in.peek()).initializer(type).packLiterals();
    elements(list);
    return list.build();
  }

  private void elements(InitializerBuilder list) {
    p.descend();
    in.expect("{");
    while (!in.at("}")) {
      designation(list);
      list.at(in.peek().position());
      if (in.at("{")) {
        elements(list.open());
        list.close();
      } else {
        list.add(p.expressions.assignment());
      }
      if (!in.accept(",")) {
        break;
      }
    }
    in.expect("}");
    p.ascend();
  }

  /** GNU C also has {@code name: value}, and {@code [index] value} without the equals sign. */
  private void designation(InitializerBuilder list) {
    if (in.peek().isIdentifier() && in.peek(1).is(":")) {
      list.at(in.peek().position()).field(in.next().text());
      in.next();
    } else if (in.at(".") || in.at("[")) {
      while (in.at(".") || in.at("[")) {
        list.at(in.peek().position()).designate(designator());
      }
      if (!in.peek(-1).is("]") || in.at("=")) {
        in.expect("=");
      }
    }
  }

  Designator designator() {
    if (in.accept(".")) {
      return new Designator.Field(in.identifier().text());
    }
    in.expect("[");
    Expr first = p.expressions.conditional();
    Designator designator =
        in.accept("...")
            ? new Designator.Range(first, p.expressions.conditional())
            : new Designator.Index(first);
    in.expect("]");
    return designator;
  }
}
