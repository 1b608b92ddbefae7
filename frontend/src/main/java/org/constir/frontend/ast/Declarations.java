package org.constir.frontend.ast;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;

/** Checks the declarations and definitions of variables and functions. */
final class Declarations {
  private Declarations() {}

  static Variable variable(Site site, String name, CType type, boolean local) {
    if (site.own(type) instanceof CFunction) {
      throw site.error("the variable '" + name + "' cannot have the function type '" + type + "'");
    }
    return new Variable(name, type, local, site.position());
  }

  static void redeclare(Site site, Declaration declaration, CType type) {
    CType composite =
        composite(declaration, site.own(type))
            .orElseThrow(
                () ->
                    site.error(
                        "conflicting types for '%s': '%s' and '%s'"
                            .formatted(declaration.name(), declaration.type(), type)));
    if (declaration instanceof Variable variable) {
      variable.setType(composite);
    } else {
      ((Function) declaration).setType((CFunction) composite);
    }
  }

  /** A function without a prototype has whatever parameters another declaration gives it. */
  private static Optional<CType> composite(Declaration declaration, CType type) {
    if (declaration.type() instanceof CFunction earlier
        && type instanceof CFunction later
        && !(earlier.hasPrototype() && later.hasPrototype())
        && earlier.convention().equals(later.convention())) {
      CFunction model = earlier.hasPrototype() || declaration.isDefined() ? earlier : later;
      return earlier.resultType().composite(later.resultType()).map(model::withResultType);
    }
    return declaration.type().composite(type);
  }

  static void define(Site site, Variable variable, Expr initializer) {
    if (variable.initializer().isPresent() || isAlias(variable)) {
      throw site.error("redefinition of '" + variable.name() + "'");
    }
    Expr value = Conversions.initializer(site, initializer, variable.type());
    if (variable.isLocal()) {
      checkNoFlexibleElements(site, value);
    }
    if (variable.is(Declaration.Trait.CONSTEXPR) && !site.isCxx()) {
      ExactValues.check(site, value);
    }
    variable.setType(site.complete(completed(variable.type(), value)));
    variable.setInitializer(value);
  }

  /** Gives an array of unknown length that of its initializer. */
  static CType completed(CType type, Expr initializer) {
    return type instanceof CArray array && array.length().isEmpty()
        ? array.elementType().array(((CArray) initializer.type()).length().orElseThrow())
        : type;
  }

  static void checkNoFlexibleElements(Site site, Expr value) {
    if (value instanceof Expr.InitList list && list.size() > list.type().size()) {
      throw site.error("only a static variable's own flexible array can have an initializer");
    }
  }

  static Stmt declare(Site site, Variable variable) {
    if (!variable.isLocal()) {
      throw site.error("'" + variable.name() + "' is not a local variable");
    }
    if (site.complete(variable.type()) instanceof CReference && !variable.isDefined()) {
      throw site.error("the reference '" + variable.name() + "' needs an initializer");
    }
    return new Stmt.Declare(site.position(), variable);
  }

  static void define(Site site, Function function, List<Variable> parameters, Supplier<Stmt> body) {
    if (function.isDefined() || isAlias(function)) {
      throw site.error("redefinition of '" + function.name() + "'");
    }
    CFunction type = function.type();
    List<CType> types =
        parameters.stream().map(parameter -> site.complete(parameter.type())).toList();
    if (!type.resultType()
            .function(types, type.isVariadic())
            .withConvention(type.convention())
            .isCompatibleWith(type)
        || Set.copyOf(parameters).size() != parameters.size()
        || !parameters.stream()
            .allMatch(parameter -> parameter.isLocal() && !(parameter.type() instanceof CArray))) {
      throw site.error("'" + function + "' cannot have the parameters " + parameters);
    }
    function.define(parameters, body);
  }

  private static boolean isAlias(Declaration declaration) {
    return declaration
        .redirection()
        .filter(to -> to.kind() != Declaration.Redirection.Kind.SAME_SYMBOL)
        .isPresent();
  }
}
