package org.constir.frontend.c;

import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.Attributes.Flag;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/** Enters what a declarator declares into its scope, and links it with earlier declarations. */
final class Definitions {
  private static final Symbol OVERLOADED =
      new Symbol.Unusable("is overloadable, which is not supported");

  private final Parser p;

  Definitions(Parser p) {
    this.p = p;
  }

  void typedef(Declarator declarator, CType declared) {
    int alignment = declarator.attributes.alignment;
    CType type = alignment == 0 ? declared : declared.aligned(alignment);
    if (!(p.scope.findHere(declarator.name()) instanceof Symbol.TypeName earlier)) {
      p.scope.declare(declarator.place, new Symbol.TypeName(type));
    } else if (!earlier.type().equals(type)) {
      throw declarator.place.error(
          declarator.place + " is already '" + earlier.type() + "', not '" + type + "'");
    } else if (alignment != 0) {
      p.scope.put(declarator.name(), new Symbol.TypeName(type));
    }
    if (type.qualifiers().isEmpty() && type instanceof CRecord record) {
      record.nameByTypedef(declarator.name());
    } else if (type.qualifiers().isEmpty() && type instanceof CEnum enumeration) {
      enumeration.nameByTypedef(declarator.name());
    }
  }

  /** Returns the function, or null if it is one of several that share a name. */
  @Nullable Function function(Declarator declarator, CFunction type) {
    if (declarator.attributes.has(Flag.OVERLOADABLE)
        || OVERLOADED.equals(p.scope.findHere(declarator.name()))) {
      p.scope.put(declarator.name(), OVERLOADED);
      return null;
    }
    return (Function) link(declarator, type);
  }

  /** Forgets a function, so that another definition can take its name. */
  void forget(Function function) {
    p.unit.linked.remove(function.name());
    p.scope.remove(function.name());
  }

  Variable variable(Declarator declarator, CType declared, boolean initialized) {
    Specifiers specifiers = declarator.specifiers;
    CType type = specifiers.is("constexpr") ? declared.qualified(Qualifiers.CONST) : declared;
    if (p.scope.kind != Scope.Kind.FILE && !specifiers.is("extern")) {
      Variable variable = unlinked(declarator, type);
      p.scope.declare(declarator.place, new Symbol.Declared(variable));
      describe(variable, declarator);
      return variable;
    }
    Variable variable = (Variable) link(declarator, type);
    boolean definedElsewhere =
        specifiers.is("extern")
            || specifiers.is("register")
            || declarator.attributes.has(Flag.ALIAS);
    if (initialized && p.scope.kind != Scope.Kind.FILE) {
      throw declarator.place.error("an extern variable cannot be initialized in a block");
    } else if (initialized || !definedElsewhere) {
      p.unit.valueNames.add(variable.name());
      p.unit.tentative.add(variable);
    }
    return variable;
  }

  /** A constexpr local is made static, so that types can depend on it. */
  private Variable unlinked(Declarator declarator, CType type) {
    AstBuilder b = p.at(declarator.place);
    if (!declarator.specifiers.is("static") && !declarator.specifiers.is("constexpr")) {
      return b.local(declarator.name(), type);
    } else if (p.function != null) {
      return b.staticLocal(p.function, declarator.name(), type);
    }
    Variable variable = b.global(declarator.name(), type);
    variable.add(Trait.INTERNAL);
    b.defineTentatively(variable);
    return variable;
  }

  private Declaration link(Declarator declarator, CType type) {
    AstBuilder b = p.at(declarator.place);
    String name = declarator.name();
    Declaration declaration = p.unit.linked.get(name);
    if (declaration != null) {
      checkLinkage(declarator, declaration);
      b.redeclare(declaration, type);
    } else {
      declaration =
          type instanceof CFunction function ? b.function(name, function) : b.global(name, type);
    }
    Symbol symbol = new Symbol.Declared(declaration);
    if (!(p.scope.findHere(name) instanceof Symbol.Declared earlier
        && earlier.declaration() == declaration)) {
      p.scope.declare(declarator.place, symbol);
    }
    p.unit.linked.put(name, declaration);
    describe(declaration, declarator);
    if (p.source.pragmas.weakNames.contains(name)) {
      declaration.add(Trait.WEAK);
    }
    String renamed = p.source.pragmas.symbols.get(name);
    if (renamed != null && declarator.attributes.symbol == null) {
      declaration.setSymbol(p.exactSymbol(renamed));
    }
    return declaration;
  }

  private void checkLinkage(Declarator declarator, Declaration earlier) {
    Specifiers specifiers = declarator.specifiers;
    boolean inherits =
        specifiers.is("extern") || (earlier instanceof Function && !specifiers.is("static"));
    boolean internal = specifiers.is("static") || specifiers.is("constexpr");
    // Microsoft's headers declare a function, and then define it as static.
    boolean tolerated =
        internal && earlier instanceof Function && p.target.abi() == Target.Abi.MICROSOFT;
    if (!inherits && !tolerated && internal != earlier.is(Trait.INTERNAL)) {
      throw declarator.place.error(declarator.place + " is static in only one of its declarations");
    }
  }

  private static void describe(Declaration declaration, Declarator declarator) {
    Attributes attributes = declarator.attributes;
    addTraits(declaration, declarator.specifiers);
    if (attributes.has(Flag.WEAK)) {
      declaration.add(Trait.WEAK);
    }
    if (attributes.alignment != 0) {
      declaration.alignTo(attributes.alignment);
    }
    if (attributes.symbol != null) {
      declaration.setSymbol(attributes.symbol);
    }
  }

  static void addTraits(Declaration declaration, Specifiers specifiers) {
    if (specifiers.is("static") || specifiers.is("constexpr")) {
      declaration.add(Trait.INTERNAL);
    }
    if (specifiers.is("constexpr")) {
      declaration.add(Trait.CONSTEXPR);
    }
    if (specifiers.is("thread_local")) {
      declaration.add(Trait.THREAD_LOCAL);
    }
  }

  /** Gives zero to the variables that got no initializer. */
  void finishFile() {
    for (Variable variable : p.unit.tentative) {
      if (!variable.isDefined() && !p.unit.refused.contains(variable)) {
        p.unit.builder.defineTentatively(variable);
      }
    }
    p.unit.tentative.clear();
  }
}
