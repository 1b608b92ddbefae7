package org.constir.frontend.ast;

import static java.util.Objects.requireNonNull;
import static org.constir.frontend.ast.BuiltinRule.checkCount;
import static org.constir.frontend.ast.BuiltinRule.fixed;
import static org.constir.frontend.ast.BuiltinRule.text;
import static org.constir.frontend.ast.BuiltinRule.unary;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.constir.frontend.ast.BuiltinRule.TypeOn;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;

/** Knows the builtin functions by name, and types calls of them. */
final class Builtins {
  private static final String PREFIX = "__builtin_";

  /** By name, without the prefix. */
  private static final ImmutableMap<String, BuiltinRule> RULES = table();

  private Builtins() {}

  private static ImmutableMap<String, BuiltinRule> table() {
    ImmutableMap.Builder<String, BuiltinRule> table = ImmutableMap.builder();
    IntegerBuiltins.addRules(table);
    FloatBuiltins.addRules(table);
    FloatBuiltins.addTests(table);
    MathBuiltins.addRules(table);
    QueryBuiltins.addRules(table);
    addMemoryRules(table);
    addOtherRules(table);
    return table.buildOrThrow();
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

  private static void addMemoryRules(ImmutableMap.Builder<String, BuiltinRule> table) {
    TypeOn text = BuiltinRule::text;
    TypeOn source = target -> target.voidType().qualified(Qualifiers.CONST).pointer();
    TypeOn destination = target -> target.voidType().pointer();
    TypeOn size = Target::sizeType;
    TypeOn integer = Target::intType;
    table.put("strlen", fixed(Builtin.STRLEN, size, text));
    table.put("strcmp", fixed(Builtin.STRCMP, integer, text, text));
    table.put("strncmp", fixed(Builtin.STRNCMP, integer, text, text, size));
    table.put("memcmp", fixed(Builtin.MEMCMP, integer, source, source, size));
    table.put(
        "strchr", fixed(Builtin.STRCHR, target -> target.charType().pointer(), text, integer));
    table.put("memchr", fixed(Builtin.MEMCHR, destination, source, integer, size));
    table.put("bcmp", fixed(Builtin.MEMCMP, integer, source, source, size));
    table.put("memcpy", fixed(Builtin.MEMCPY, destination, destination, source, size));
    table.put("memmove", fixed(Builtin.MEMMOVE, destination, destination, source, size));
    table.put("memset", fixed(Builtin.MEMSET, destination, destination, integer, size));
  }

  private static void addOtherRules(ImmutableMap.Builder<String, BuiltinRule> table) {
    TypeOn word = Target::longType;
    table.put("expect", fixed(Builtin.EXPECT, word, word, word));
    table.put(
        "expect_with_probability", fixed(Builtin.EXPECT, word, word, word, Target::doubleType));
    table.put("shufflevector", Vectors::shuffle);
    table.put("constant_p", unary(Builtins::isConstant));
    table.put(
        "choose_expr",
        (site, arguments) -> {
          checkCount(site, arguments, 3);
          return arguments.get(site.constant(arguments.get(0)).signum() != 0 ? 1 : 2);
        });
    for (String name : List.of("unreachable", "trap", "abort")) {
      table.put(
          name,
          nullary(
              site ->
                  new Expr.NonConstant(
                      site.position(), site.target().voidType(), PREFIX + name + "()")));
    }
    table.put("is_constant_evaluated", nullary(site -> site.integer(site.target().boolType(), 1)));
    table.put("LINE", coordinate(SourcePosition::line));
    table.put("COLUMN", coordinate(SourcePosition::column));
    table.put(
        "FILE",
        nullary(
            site ->
                Conversions.implicit(
                    site, Literals.string(site, site.position().file()), text(site.target()))));
  }

  /** The operand's effects never happen, so one that has any is not constant. */
  private static Expr isConstant(Site site, Expr operand) {
    Expr value = Conversions.rvalue(site, operand);
    CInteger result = site.target().intType();
    boolean possible =
        value.type().isScalar()
            && value
                .walk()
                .noneMatch(
                    node ->
                        node instanceof Expr.Assignment
                            || node instanceof Stmt
                            || (node instanceof Expr.BuiltinCall call
                                && MathBuiltins.GCC_ONLY.contains(call.builtin()))
                            || (node instanceof Expr.Call && !site.isCxx()));
    return possible
        ? new Expr.BuiltinCall(site.position(), result, Builtin.CONSTANT_P, List.of(value))
        : site.integer(result, 0);
  }

  private static BuiltinRule coordinate(ToIntFunction<SourcePosition> part) {
    return nullary(
        site ->
            site.integer(site.target().intType().toUnsigned(), part.applyAsInt(site.position())));
  }

  private static BuiltinRule nullary(Function<Site, Expr> value) {
    return (site, arguments) -> {
      checkCount(site, arguments, 0);
      return value.apply(site);
    };
  }
}
