package org.constir.frontend.c.scope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/** The objects that Apple's {@code CFSTR} points to. A unit has one for each text. */
public final class CfStrings {
  private static final int ASCII_FLAGS = 0x7c8;
  private static final int UTF16_FLAGS = 0x7d0;

  /** The struct of every string, and the class that each points to. */
  private record Shared(CType type, Variable stringClass) {}

  private final Map<String, Variable> objects = new HashMap<>();
  private @Nullable Shared shared;

  /** Returns the address of the object for the builtin's argument. */
  public Expr address(AstBuilder b, Token at, Expr argument) {
    if (!(argument instanceof Expr.StringLiteral literal)
        || !((CArray) literal.type()).elementType().equals(b.target().charType())) {
      throw at.error("a CFString needs a plain string literal");
    }
    byte[] bytes = Bytes.toArray(Ints.asList(literal.units()));
    if (!Utf8.isWellFormed(bytes)) {
      throw at.error("a CFString must be UTF-8");
    }
    Variable object = objects.computeIfAbsent(new String(bytes, UTF_8), text -> define(b, text));
    return b.cast(
        object.type().qualified(Qualifiers.CONST).pointer(),
        b.unary(UnaryOperator.ADDRESS_OF, b.name(object)));
  }

  private Variable define(AstBuilder b, String text) {
    Target target = b.target();
    CType characters = target.charType().qualified(Qualifiers.CONST).pointer();
    if (shared == null) {
      shared =
          new Shared(
              target
                  .declareStruct("__NSConstantString_tag")
                  .body()
                  .field("isa", target.intType().qualified(Qualifiers.CONST).pointer())
                  .field("flags", target.intType())
                  .field("str", characters)
                  .field("length", target.longType())
                  .define(),
              b.global("__CFConstantStringClassReference", target.intType().unsizedArray()));
    }
    boolean ascii = text.chars().allMatch(c -> c > 0 && c < 0x80);
    CInteger unit = ascii ? target.charType() : target.integer(CInteger.Kind.UNSIGNED_SHORT);
    Variable units =
        hidden(
            b,
            ".str",
            unit.qualified(Qualifiers.CONST).unsizedArray(),
            ascii ? "__TEXT,__cstring,cstring_literals" : "__TEXT,__ustring");
    units.alignTo(unit.alignment());
    b.define(units, b.string(unit, text.chars().toArray()));
    Variable object = hidden(b, "_unnamed_cfstring_", shared.type, "__DATA,__cfstring");
    b.define(
        object,
        b.initializer(shared.type)
            .add(b.name(shared.stringClass))
            .add(b.integer(ascii ? ASCII_FLAGS : UTF16_FLAGS))
            .add(b.cast(characters, b.name(units)))
            .add(b.integer(text.length()))
            .build());
    return object;
  }

  private static Variable hidden(AstBuilder b, String name, CType type, String section) {
    Variable variable = b.global(name, type);
    variable.add(Trait.INTERNAL);
    variable.add(Trait.PRIVATE);
    variable.setSection(section);
    return variable;
  }
}
