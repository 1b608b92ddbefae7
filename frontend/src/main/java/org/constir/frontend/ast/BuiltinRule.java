package org.constir.frontend.ast;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;

/** Checks a call of one builtin function, and gives the typed expression for it. */
interface BuiltinRule {
  Expr apply(Site site, List<Expr> arguments);

  /** A type that each target has its own of. */
  interface TypeOn {
    CType on(Target target);
  }

  /** Returns the rule of a builtin that has one signature. */
  static BuiltinRule fixed(Builtin builtin, TypeOn result, TypeOn... parameters) {
    return (site, arguments) -> {
      List<CType> types = Stream.of(parameters).map(type -> type.on(site.target())).toList();
      return node(site, builtin, result.on(site.target()).function(types, false), arguments);
    };
  }

  /** Returns the rule of a builtin that takes one argument as it is written. */
  static BuiltinRule unary(BiFunction<Site, Expr, Expr> rule) {
    return (site, arguments) -> {
      checkCount(site, arguments, 1);
      return rule.apply(site, arguments.get(0));
    };
  }

  static Expr node(Site site, Builtin builtin, CFunction signature, List<Expr> arguments) {
    return new Expr.BuiltinCall(
        site.position(),
        signature.resultType(),
        builtin,
        Calls.arguments(site, signature, arguments));
  }

  static void checkCount(Site site, List<Expr> arguments, int count) {
    if (arguments.size() != count) {
      throw site.error("the builtin takes " + count + " arguments, not " + arguments.size());
    }
  }

  static CType typeOf(Site site, List<Expr> arguments, int index) {
    if (index >= arguments.size()) {
      throw site.error("the builtin takes more than " + arguments.size() + " arguments");
    }
    return site.complete(Conversions.rvalue(site, arguments.get(index)).type());
  }

  static CType text(Target target) {
    return target.charType().qualified(Qualifiers.CONST).pointer();
  }
}
