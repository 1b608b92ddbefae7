package org.constir.frontend.c.parse;

import java.util.function.Function;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.attribute.Attributes.Flag;
import org.constir.frontend.c.directive.AttributePragmas;
import org.constir.frontend.c.directive.LayoutPragmas;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Declarator;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.InvalidTypeException;
import org.constir.frontend.type.Member;
import org.constir.frontend.type.RecordBuilder;

/** Reads struct and union specifiers. */
record RecordParser(Parser p, Tokens in) {

  CType read(Specifiers specifiers) {
    Token keyword = in.next();
    Attributes attributes = new Attributes();
    p.attributes.read(attributes);
    Token name = in.at("{") ? null : in.identifier();
    Function<String, CType> declare = tag -> Tags.declare(p.target, keyword, tag);
    Scope.Tag tag = Tags.find(p, keyword, name, declare);
    if (in.at("{") || in.at(";")) {
      p.attributes.addFromPragmas(keyword, AttributePragmas.rulesForRecord(keyword), attributes);
    }
    if (!in.at("{")) {
      tag.attributes.addAll(attributes);
      return tag.type;
    }
    specifiers.anonymousRecord = name == null;
    attributes.addAll(tag.attributes);
    // Microsoft's alignment before the keyword belongs to the record that is defined.
    attributes.alignTo(specifiers.attributes.declspecAlignment);
    boolean again = tag.defined;
    tag.defined = true;
    CType type = again ? declare.apply(((CRecord) tag.type).tag()) : tag.type;
    define((CRecord) type, keyword, attributes);
    if (again) {
      Tags.checkSame(name == null ? keyword : name, tag.type, type);
    }
    return tag.type;
  }

  private void define(CRecord record, Token keyword, Attributes attributes) {
    RecordBuilder body = record.body();
    LayoutPragmas.Layout layout = p.source.pragmas.layouts.at(keyword);
    body.pragmaPack(layout.pack());
    in.expect("{");
    while (!in.accept("}")) {
      if (in.at("static_assert")) {
        p.declarations.staticAssertion();
      } else if (!in.accept(";") && !in.accept("__extension__")) {
        members(body);
      }
    }
    p.attributes.readGnu(attributes);
    if (attributes.has(Flag.PACKED)) {
      body.packed();
    }
    if (!attributes.has(Flag.GCC_STRUCT)) {
      if (attributes.has(Flag.MS_STRUCT) || layout.msStruct()) {
        body.msStruct();
      }
    } else if (attributes.has(Flag.MS_STRUCT)) {
      throw keyword.error("a record cannot be both 'gcc_struct' and 'ms_struct'");
    } else {
      body.gccStruct();
    }
    if (attributes.alignment != 0) {
      body.aligned(attributes.alignment);
    }
    try {
      body.define();
    } catch (InvalidTypeException e) {
      throw keyword.error(e);
    }
    makeTransparent(keyword, record, attributes);
  }

  /** Applies {@code transparent_union}, which may also stand on a typedef. */
  void makeTransparent(Token place, CType type, Attributes attributes) {
    if (attributes.has(Flag.TRANSPARENT_UNION)
        && !(type instanceof CRecord record && record.makeTransparent())) {
      p.warn(
          place,
          "'transparent_union' is ignored, as '%s' cannot be passed as its first member"
              .formatted(type));
    }
  }

  private void members(RecordBuilder body) {
    int start = in.index();
    Specifiers specifiers = p.specifiers.read();
    if (in.index() == start) {
      throw in.expected("a member");
    } else if (!specifiers.storage.isEmpty()) {
      throw specifiers.start.error("a member cannot have a storage class");
    } else if (!in.at(";") && !in.at("}")) {
      do {
        boolean unnamed = in.at(":");
        member(
            body,
            unnamed ? new Declarator(specifiers, in.peek()) : p.declarators.named(specifiers));
      } while (in.accept(","));
    } else if (specifiers.anonymousRecord
        || (specifiers.named instanceof CRecord && p.target.has(AbiOption.MS_EXTENSIONS))) {
      member(body, new Declarator(specifiers, specifiers.start));
    }
    if (!in.at("}")) {
      in.expect(";");
    }
  }

  private void member(RecordBuilder body, Declarator declarator) {
    Attributes attributes = declarator.attributes;
    Integer width = in.accept(":") ? p.attributes.number() : null;
    p.attributes.read(attributes);
    try {
      Member member =
          width == null
              ? Member.of(declarator.name(), declarator.type())
              : Member.bitField(declarator.name(), declarator.type(), width);
      member = attributes.alignment == 0 ? member : member.aligned(attributes.alignment);
      body.member(attributes.has(Flag.PACKED) ? member.packed() : member);
    } catch (InvalidTypeException e) {
      throw declarator.place.error(e);
    }
  }
}
