package org.constir.frontend.c.parse;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.attribute.Attributes.Flag;
import org.constir.frontend.c.directive.AttributePragmas;
import org.constir.frontend.c.directive.SymbolPragmas;
import org.constir.frontend.c.directive.SymbolPragmas.Naming;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.scope.Declarator;
import org.constir.frontend.c.scope.LinkerSymbols.Role;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.jspecify.annotations.Nullable;

/** Enters what a declarator declares into its scope, and links it with earlier declarations. */
record Definitions(Parser p) {

  void typedef(Declarator declarator, CType declared) {
    p.records.makeTransparent(declarator.place, declared, declarator.attributes);
    int alignment = declarator.attributes.alignment;
    CType type = alignment == 0 ? declared : declared.aligned(alignment);
    if (!(p.scope.findHere(declarator.name()) instanceof Symbol.TypeName earlier)) {
      p.scope.declare(declarator.place, new Symbol.TypeName(type.named(declarator.name())));
      note(declarator, type);
    } else if (!earlier.type().equals(type)) {
      throw declarator.place.error(
          declarator.place + " is already '" + earlier.type() + "', not '" + type + "'");
    } else if (alignment != 0) {
      p.scope.put(declarator.name(), new Symbol.TypeName(type.named(declarator.name())));
    }
    if (type.qualifiers().isEmpty() && type instanceof CRecord record) {
      record.nameByTypedef(declarator.name());
    } else if (type.qualifiers().isEmpty() && type instanceof CEnum enumeration) {
      enumeration.nameByTypedef(declarator.name());
    }
  }

  /** Returns the function, or null if it has an attribute that makes it unusable. */
  @Nullable Function function(Declarator declarator, CFunction type, boolean defines) {
    p.attributes.addFromPragmas(declarator.place, Set.of("function"), declarator.attributes);
    Token unsupported = declarator.attributes.unsupported;
    if (unsupported != null) {
      p.scope.put(
          declarator.name(),
          new Symbol.Unusable("has the attribute " + unsupported + ", which is not supported"));
    }
    if (p.scope.findHere(declarator.name()) instanceof Symbol.Unusable unusable) {
      if (p.scope.kind == Scope.Kind.FILE && !unusable.equals(Symbol.REFUSED)) {
        p.unit.outline.addUnusable(declarator, type);
      }
      return null;
    }
    // A declaration keeps the convention of those before it.
    CType merged =
        p.unit.linked.get(declarator.name()) instanceof Function earlier
            ? type.withConvention(earlier.type().convention().with(type.convention()))
            : type;
    return (Function) link(declarator, merged, defines ? Role.DEFINITION : Role.DECLARATION);
  }

  /** Forgets a function, so that another definition can take its name. */
  void forget(Function function) {
    p.unit.linked.remove(function.name());
    p.scope.remove(function.name());
  }

  Variable variable(Declarator declarator, CType declared, boolean initialized) {
    Specifiers specifiers = declarator.specifiers;
    CType type = specifiers.is("constexpr") ? declared.qualified(Qualifiers.CONST) : declared;
    Attributes attributes = declarator.attributes;
    boolean external = specifiers.is("extern") || specifiers.is("__private_extern__");
    boolean unlinked = p.scope.kind != Scope.Kind.FILE && !external;
    p.attributes.addFromPragmas(
        declarator.place,
        AttributePragmas.rulesForVariable(
            unlinked && !specifiers.is("static"),
            specifiers.is("thread_local") || attributes.has(Flag.THREAD)),
        attributes);
    if (unlinked) {
      Variable variable = unlinked(declarator, type);
      p.scope.declare(declarator.place, new Symbol.Declared(variable));
      p.unit.symbols.describeUnlinked(variable, declarator, initialized, pragmasAt(declarator));
      return variable;
    } else if (initialized && p.scope.kind != Scope.Kind.FILE) {
      throw declarator.place.error("an extern variable cannot be initialized in a block");
    }
    boolean definedElsewhere =
        (external && !attributes.has(Flag.SELECT_ANY))
            || specifiers.is("register")
            || attributes.redirects()
            || (attributes.has(Flag.EXTERN) && !attributes.has(Flag.DLL_EXPORT));
    Role role =
        initialized ? Role.DEFINITION : definedElsewhere ? Role.DECLARATION : Role.TENTATIVE;
    Variable variable = (Variable) link(declarator, type, role);
    if (role != Role.DECLARATION) {
      p.unit.valueNames.add(variable.name());
      p.unit.tentative.add(variable);
    }
    return variable;
  }

  private SymbolPragmas.State pragmasAt(Declarator declarator) {
    return p.source.pragmas.symbols.at(declarator.place.offset());
  }

  /** A constexpr local is made static, so that types can depend on it. */
  private Variable unlinked(Declarator declarator, CType type) {
    AstBuilder b = p.at(declarator.place);
    if (!declarator.specifiers.is("static") && !declarator.specifiers.is("constexpr")) {
      return b.local(declarator.name(), type);
    } else if (p.function != null) {
      Variable variable = b.staticLocal(p.function, declarator.name(), type);
      p.unit.outline.addStatic(p.function, variable);
      return variable;
    }
    Variable variable = b.global(declarator.name(), type);
    variable.add(Trait.INTERNAL);
    b.defineTentatively(variable);
    return variable;
  }

  private Declaration link(Declarator declarator, CType type, Role role) {
    AstBuilder b = p.at(declarator.place);
    String name = declarator.name();
    Declaration declaration = p.unit.linked.get(name);
    if (declaration != null) {
      checkLinkage(declarator, declaration);
      b.redeclare(declaration, type);
    } else {
      declaration = declare(b, name, type);
    }
    boolean known =
        p.scope.findHere(name) instanceof Symbol.Declared earlier
            && earlier.declaration() == declaration;
    if (!known) {
      p.scope.declare(declarator.place, new Symbol.Declared(declaration));
    }
    p.unit.linked.put(name, declaration);
    try {
      p.unit.symbols.describe(declaration, declarator, role, pragmasAt(declarator));
      p.unit.namings.removeAll(name).forEach(this::apply);
    } catch (AstException e) {
      // Its symbol is not what the file meant, so nothing may depend on it.
      p.scope.put(name, Symbol.REFUSED);
      throw e;
    }
    note(declarator, type);
    return declaration;
  }

  private void note(Declarator declarator, CType written) {
    if (p.scope.kind == Scope.Kind.FILE) {
      p.unit.outline.addName(declarator.place, written, declarator.specifiers.storage);
    }
  }

  private static Declaration declare(AstBuilder b, String name, CType type) {
    return type instanceof CFunction function ? b.function(name, function) : b.global(name, type);
  }

  /** Carries out the pragmas that name a declaration, or keeps them until it comes. */
  void applyPragmasBefore(int offset) {
    for (Naming naming : p.source.pragmas.symbols.takeBefore(offset)) {
      if (!p.unit.linked.containsKey(naming.subject().text())) {
        p.unit.namings.put(naming.subject().text(), naming);
        continue;
      }
      try {
        apply(naming);
      } catch (AstException e) {
        p.unit.reports.error(e);
      }
    }
  }

  private void apply(Naming naming) {
    Declaration subject = requireNonNull(p.unit.linked.get(naming.subject().text()));
    Token other = naming.other();
    switch (naming.kind()) {
      case WEAK -> p.unit.symbols.makeWeak(subject, naming.subject());
      case RENAME -> p.unit.symbols.rename(subject, other);
      case WEAK_ALIAS -> {
        Declaration alias =
            p.unit.linked.computeIfAbsent(
                other.text(), name -> declare(p.at(other), name, subject.type()));
        if (p.unit.fileScope.findHere(other.text()) == null) {
          p.unit.fileScope.put(other.text(), new Symbol.Declared(alias));
        }
        p.unit.symbols.makeWeakAlias(alias, subject, other);
      }
    }
  }

  private void checkLinkage(Declarator declarator, Declaration earlier) {
    Specifiers specifiers = declarator.specifiers;
    boolean inherits =
        specifiers.is("extern")
            || specifiers.is("__private_extern__")
            || (earlier instanceof Function && !specifiers.is("static"));
    boolean internal = specifiers.is("static") || specifiers.is("constexpr");
    // Microsoft's headers declare a function, and then define it as static.
    boolean tolerated =
        internal && earlier instanceof Function && p.target.has(AbiOption.MS_EXTENSIONS);
    if (!inherits && !tolerated && internal != p.unit.symbols.isStatic(earlier)) {
      throw declarator.place.error(declarator.place + " is static in only one of its declarations");
    }
  }

  /** Gives zero to the variables that got no initializer, and checks the aliases. */
  void finishFile() {
    applyPragmasBefore(Integer.MAX_VALUE);
    for (Variable variable : p.unit.tentative) {
      if (!variable.isDefined() && !p.unit.refused.contains(variable)) {
        p.unit.builder.defineTentatively(variable);
        p.unit.symbols.placeInSegment(
            variable, false, p.source.pragmas.symbols.at(Integer.MAX_VALUE));
      }
    }
    p.unit.tentative.clear();
    p.unit.symbols.aliases.finishFile(p.unit.reports);
  }
}
