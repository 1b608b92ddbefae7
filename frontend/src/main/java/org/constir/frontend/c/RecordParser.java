package org.constir.frontend.c;

import java.util.function.Function;
import org.constir.frontend.c.Attributes.Flag;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Member;
import org.constir.frontend.type.RecordBuilder;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/** Reads struct and union specifiers. */
final class RecordParser {
  private final Parser p;
  private final Tokens in;

  RecordParser(Parser p, Tokens in) {
    this.p = p;
    this.in = in;
  }

  CType read(Specifiers specifiers) {
    Token keyword = in.next();
    Attributes attributes = new Attributes();
    p.attributes.read(attributes);
    Token name = in.at("{") ? null : in.identifier();
    Function<String, CType> declare =
        tag -> keyword.is("union") ? p.target.declareUnion(tag) : p.target.declareStruct(tag);
    Scope.Tag tag = Tags.find(p, keyword, name, declare);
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
    p.source.pragmas.applyTo(body, keyword);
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
    if (attributes.has(Flag.MS_STRUCT)) {
      body.msStruct();
    }
    if (attributes.alignment != 0) {
      body.aligned(attributes.alignment);
    }
    try {
      body.define();
    } catch (IllegalArgumentException e) {
      throw Parser.placed(e, keyword);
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
        || (specifiers.named instanceof CRecord && p.target.abi() == Target.Abi.MICROSOFT)) {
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
      Member member = declared(declarator.name(), declarator.type(), width);
      member = attributes.alignment == 0 ? member : member.aligned(attributes.alignment);
      body.member(attributes.has(Flag.PACKED) ? member.packed() : member);
    } catch (IllegalArgumentException e) {
      throw Parser.placed(e, declarator.place);
    }
  }

  private static Member declared(String name, CType type, @Nullable Integer width) {
    return width == null ? Member.of(name, type) : Member.bitField(name, type, width);
  }
}
