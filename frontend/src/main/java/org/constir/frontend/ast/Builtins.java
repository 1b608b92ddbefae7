package org.constir.frontend.ast;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;

/** Knows the builtin functions by name, and types calls of them. */
final class Builtins {
  interface Rule {
    Expr apply(Site site, List<Expr> arguments);
  }

  interface TypeOn {
    CType on(Target target);
  }

  private static final String PREFIX = "__builtin_";
  private static final Map<String, Rule> RULES = new HashMap<>();

  static {
    IntegerBuiltins.addRules();
    FloatBuiltins.addRules();
    FloatBuiltins.addTests();
    QueryBuiltins.addRules();
    addMemoryRules();
    addOtherRules();
  }

  private Builtins() {}

  static void add(String name, Rule rule) {
    RULES.put(name, rule);
  }

  static boolean exists(String name) {
    return name.startsWith(PREFIX) && RULES.containsKey(name.substring(PREFIX.length()));
  }

  static Expr call(Site site, String name, List<Expr> arguments) {
    if (!exists(name)) {
      throw site.error("unknown builtin '" + name + "'");
    }
    return requireNonNull(RULES.get(name.substring(PREFIX.length()))).apply(site, arguments);
  }

  private static void addMemoryRules() {
    TypeOn text = Builtins::text;
    TypeOn source = target -> target.voidType().qualified(Qualifiers.CONST).pointer();
    TypeOn destination = target -> target.voidType().pointer();
    TypeOn size = Target::sizeType;
    TypeOn integer = Target::intType;
    fixed("strlen", Builtin.STRLEN, size, text);
    fixed("strcmp", Builtin.STRCMP, integer, text, text);
    fixed("strncmp", Builtin.STRNCMP, integer, text, text, size);
    fixed("memcmp", Builtin.MEMCMP, integer, source, source, size);
    fixed("strchr", Builtin.STRCHR, target -> target.charType().pointer(), text, integer);
    fixed("memchr", Builtin.MEMCHR, destination, source, integer, size);
    fixed("bcmp", Builtin.MEMCMP, integer, source, source, size);
    fixed("memcpy", Builtin.MEMCPY, destination, destination, source, size);
    fixed("memmove", Builtin.MEMMOVE, destination, destination, source, size);
    fixed("memset", Builtin.MEMSET, destination, destination, integer, size);
  }

  private static void addOtherRules() {
    TypeOn word = Target::longType;
    fixed("expect", Builtin.EXPECT, word, word, word);
    fixed("expect_with_probability", Builtin.EXPECT, word, word, word, Target::doubleType);
    add("shufflevector", Vectors::shuffle);
    add("constant_p", Builtins::isConstant);
    add(
        "choose_expr",
        (site, arguments) -> {
          checkCount(site, arguments, 3);
          return arguments.get(site.constant(arguments.get(0)).signum() != 0 ? 1 : 2);
        });
    for (String name : List.of("unreachable", "trap", "abort")) {
      nullary(
          name,
          (site, arguments) ->
              new Expr.NonConstant(
                  site.position(), site.target().voidType(), PREFIX + name + "()"));
    }
    nullary(
        "is_constant_evaluated", (site, arguments) -> site.integer(site.target().boolType(), 1));
    nullary(
        "LINE",
        (site, arguments) ->
            site.integer(site.target().intType().toUnsigned(), site.position().line()));
    nullary(
        "COLUMN",
        (site, arguments) ->
            site.integer(site.target().intType().toUnsigned(), site.position().column()));
    nullary(
        "FILE",
        (site, arguments) ->
            Conversions.implicit(
                site, Literals.string(site, site.position().file()), text(site.target())));
  }

  /** The operand's effects never happen, so one that has any is not constant. */
  private static Expr isConstant(Site site, List<Expr> arguments) {
    checkCount(site, arguments, 1);
    Expr value = Conversions.rvalue(site, arguments.get(0));
    CInteger result = site.target().intType();
    boolean possible =
        value.type().isScalar()
            && value
                .walk()
                .noneMatch(
                    node ->
                        node instanceof Expr.Assignment
                            || node instanceof Stmt
                            || (node instanceof Expr.Call && !site.isCxx()));
    return possible
        ? new Expr.BuiltinCall(site.position(), result, Builtin.CONSTANT_P, List.of(value))
        : site.integer(result, 0);
  }

  private static void nullary(String name, Rule rule) {
    add(
        name,
        (site, arguments) -> {
          checkCount(site, arguments, 0);
          return rule.apply(site, arguments);
        });
  }

  static void fixed(String name, Builtin builtin, TypeOn result, TypeOn... parameters) {
    add(
        name,
        (site, arguments) -> {
          List<CType> types = Stream.of(parameters).map(type -> type.on(site.target())).toList();
          return node(site, builtin, result.on(site.target()).function(types, false), arguments);
        });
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

  static String nameOf(Builtin builtin) {
    return builtin.name().toLowerCase(Locale.ROOT);
  }
}
