package org.constir.frontend.c.parse;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.EnumBuilder;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.attribute.Modes;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.InvalidTypeException;
import org.jspecify.annotations.Nullable;

/** Reads enum specifiers. */
record EnumParser(Parser p, Tokens in) {

  CType read() {
    Token keyword = in.next();
    Attributes attributes = new Attributes();
    p.attributes.read(attributes);
    Token name = in.at("{") || in.at(":") ? null : in.identifier();
    CInteger fixed = underlyingType();
    Function<String, CType> declare =
        tag -> fixed == null ? p.target.declareEnum(tag) : p.target.declareEnum(tag, fixed);
    Scope.Tag tag = Tags.find(p, keyword, name, declare);
    CEnum type = (CEnum) tag.type;
    if (fixed != null && !(type.hasFixedUnderlyingType() && type.underlying().equals(fixed))) {
      throw keyword.error("'" + type + "' was declared with another underlying type");
    }
    if (name != null && !in.at("{")) {
      tag.attributes.addAll(attributes);
      return type;
    }
    attributes.addAll(tag.attributes);
    if (tag.defined) {
      CEnum again = (CEnum) declare.apply(type.tag());
      Scope outer = p.enter(Scope.Kind.BLOCK);
      Tags.checkSame(name == null ? keyword : name, type, define(again, attributes));
      p.scope = outer;
    } else {
      tag.defined = true;
      tag.type = define(type, attributes);
    }
    return tag.type;
  }

  /** A colon may also start the width of a bit-field, or a branch of {@code _Generic}. */
  private @Nullable CInteger underlyingType() {
    if (!in.at(":") || !p.specifiers.isStart(in.peek(1))) {
      return null;
    }
    in.next();
    Specifiers specifiers = p.specifiers.read();
    if (!(specifiers.named instanceof CInteger integer)) {
      throw specifiers.start.error("an enum cannot be based on '" + specifiers.named + "'");
    }
    return integer.underlying();
  }

  private CType define(CEnum type, Attributes attributes) {
    EnumBuilder body = p.at(in.expect("{")).enumeration(type);
    Map<String, Token> names = new LinkedHashMap<>();
    try {
      do {
        Token name = in.identifier();
        p.attributes.skip();
        Expr value = in.accept("=") ? p.expressions.conditional() : null;
        p.scope.declare(name, new Symbol.Value(body.at(name.position()).add(name.text(), value)));
        names.put(name.text(), name);
      } while (in.accept(",") && !in.at("}"));
      in.expect("}");
      p.attributes.readGnu(attributes);
      complete(body, attributes)
          .forEach((name, value) -> p.scope.put(name, new Symbol.Value(value)));
    } catch (AstException | InvalidTypeException e) {
      // The type of each enumerator depends on all the others.
      names.keySet().forEach(name -> p.scope.put(name, Symbol.REFUSED));
      throw e;
    }
    if (p.scope.kind == Scope.Kind.FILE) {
      p.unit.valueNames.addAll(names.keySet());
      names.values().forEach(name -> p.unit.outline.addName(name, type, Set.of()));
    }
    return attributes.alignment == 0 ? type : type.aligned(attributes.alignment);
  }

  private Map<String, Expr> complete(EnumBuilder body, Attributes attributes) {
    if (attributes.mode != null) {
      return body.defineWithWidth(
          (int) Modes.apply(attributes.mode, p.target.intType()).size() * Byte.SIZE);
    }
    return attributes.has(Attributes.Flag.PACKED) ? body.definePacked() : body.define();
  }
}
