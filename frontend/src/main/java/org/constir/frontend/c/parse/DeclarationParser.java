package org.constir.frontend.c.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.directive.FloatPragmas;
import org.constir.frontend.c.lex.TextLiterals;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Declarator;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;

/** Reads declarations, in a file or in a block. */
record DeclarationParser(Parser p, Tokens in) {

  /** Reads a whole file. A declaration that fails is reported, and the others are kept. */
  void file() {
    List<Stmt> none = new ArrayList<>();
    while (!in.atEnd()) {
      int start = in.index();
      p.definitions.applyPragmasBefore(in.peek().offset());
      try {
        p.guarded(() -> external(none));
      } catch (AstException e) {
        p.unit.reports.error(e);
        Recovery.skipDeclaration(in, start);
        Tags.blame(p, start, e);
      }
    }
    p.definitions.finishFile();
  }

  private List<Stmt> external(List<Stmt> into) {
    if (in.accept("asm")) {
      in.skipParentheses();
      in.expect(";");
    } else if (!in.accept(";") && !in.accept("__extension__")) {
      read(into);
    }
    return into;
  }

  /** Reads one declaration, and adds the statements that start the lives of its locals. */
  void read(List<Stmt> into) {
    while (in.at("__extension__")) {
      in.next();
    }
    if (in.at("static_assert")) {
      staticAssertion();
      return;
    }
    int start = in.index();
    Specifiers specifiers = p.specifiers.read();
    if (in.index() == start && !(in.peek().isIdentifier() && in.peek(1).is("("))) {
      throw p.specifiers.missingType("a declaration");
    } else if (in.accept(";")) {
      return;
    }
    do {
      Declarator declarator = p.declarators.named(specifiers);
      if (!specifiers.typed && !specifiers.isInferred()) {
        p.warn(declarator.place, declarator.place + " has no type, so it is taken for an int");
      }
      if (p.functions.isDefinition(declarator)) {
        p.functions.define(declarator);
        return;
      }
      declare(declarator, into);
    } while (in.accept(","));
    semicolon();
  }

  /** In a file, a missing semicolon does not lose the declaration on the next line. */
  private void semicolon() {
    if (isAtFileScope() && p.specifiers.isNext() && startsLine()) {
      p.unit.reports.error(in.peek(-1).error("expected ';' after " + in.peek(-1)));
    } else {
      in.expect(";");
    }
  }

  private boolean startsLine() {
    return in.peek().position().line() != in.peek(-1).position().line();
  }

  private boolean isAtFileScope() {
    return p.scope.kind == Scope.Kind.FILE;
  }

  void staticAssertion() {
    Token keyword = in.next();
    in.expect("(");
    boolean holds = p.at(keyword).isTrue(p.expressions.conditional());
    String message = in.accept(",") ? ": " + TextLiterals.text(in) : "";
    in.expect(")");
    if (!holds) {
      throw keyword.error("static assertion failed" + message);
    }
    in.expect(";");
  }

  private void declare(Declarator declarator, List<Stmt> into) {
    if (declarator.specifiers.isInferred()) {
      inferred(declarator, into);
      return;
    }
    CType type = declarator.type();
    if (declarator.specifiers.is("typedef")) {
      p.definitions.typedef(declarator, type);
    } else if (type instanceof CFunction function) {
      p.definitions.function(declarator, function, false);
    } else {
      Variable variable = p.definitions.variable(declarator, type, in.at("="));
      if (in.accept("=")) {
        initialize(declarator, variable);
      } else if (variable.is(Declaration.Trait.CONSTEXPR)) {
        p.unit.refused.add(variable);
        throw declarator.place.error("the constexpr " + declarator.place + " needs an initializer");
      }
      startLife(declarator, variable, into);
    }
  }

  /** In a file, an initializer that fails does not lose the declarators after it. */
  private void initialize(Declarator declarator, Variable variable) {
    int start = in.index();
    try {
      Expr value = p.guarded(() -> p.initializers.read(variable.type()));
      if (!in.at(",") && !in.at(";") && !(p.specifiers.isNext() && startsLine())) {
        throw in.expected("';'");
      }
      p.checkFloats(
          declarator.place,
          () -> Stream.concat(Stream.of(variable.type()), FloatPragmas.typesOf(value.walk())));
      p.at(declarator.place).define(variable, value);
    } catch (AstException e) {
      if (!isAtFileScope()) {
        throw e;
      }
      p.unit.refused.add(variable);
      p.unit.reports.error(e);
      Recovery.skipInitializer(in, start);
      Tags.blame(p, start, e);
    }
  }

  /** Clang also lets {@code auto *p} stand for a pointer. */
  private void inferred(Declarator declarator, List<Stmt> into) {
    in.expect("=");
    Expr value = p.at(declarator.place).rvalue(p.expressions.assignment());
    CType named = value.type();
    for (Declarator.Step step : declarator.steps) {
      if (!(step instanceof Declarator.Pointer && named instanceof CPointer pointer)) {
        throw declarator.place.error("cannot infer this type from '" + value.type() + "'");
      }
      named = pointer.pointee();
    }
    if (!in.at(",") && !in.at(";")) {
      throw in.expected("';'");
    }
    Variable variable = p.definitions.variable(declarator, declarator.typeFrom(named), true);
    p.at(declarator.place).define(variable, value);
    startLife(declarator, variable, into);
  }

  private void startLife(Declarator declarator, Variable variable, List<Stmt> into) {
    if (variable.isLocal()) {
      into.add(p.at(declarator.place).declare(variable));
    }
  }
}
