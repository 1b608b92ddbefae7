package org.constir.frontend.ast;

import static org.constir.frontend.ast.BuiltinRule.fixed;
import static org.constir.frontend.ast.BuiltinRule.node;
import static org.constir.frontend.ast.BuiltinRule.typeOf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.constir.frontend.ast.BuiltinRule.TypeOn;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.InvalidTypeException;
import org.constir.frontend.type.Target;
import org.constir.number.ApFloat;

/** Types the builtins that make and classify floats. */
final class FloatBuiltins {
  static final ImmutableList<String> SUFFIXES =
      ImmutableList.of("", "f", "l", "q", "f16", "f32", "f64", "f128", "f32x", "f64x");

  private FloatBuiltins() {}

  static void addRules(ImmutableMap.Builder<String, BuiltinRule> table) {
    TypeOn text = BuiltinRule::text;
    SUFFIXES.forEach(
        suffix -> {
          TypeOn real = target -> withSuffix(target, suffix);
          BuiltinRule infinity =
              (site, arguments) -> {
                CFloat type = withSuffix(site.target(), suffix);
                Calls.arguments(site, type.function(), arguments);
                return new Expr.FloatLiteral(
                    site.position(), type, ApFloat.infinity(type.format(), false));
              };
          table.put("inf" + suffix, infinity);
          table.put("huge_val" + suffix, infinity);
          table.put("nans" + suffix, fixed(Builtin.NANS, real, text));
        });
    table.put(
        "complex",
        (site, arguments) -> {
          CType part = floatOf(site, arguments, 0);
          return node(site, Builtin.COMPLEX, part.complex().function(part, part), arguments);
        });
  }

  static CFloat withSuffix(Target target, String suffix) {
    return target
        .floatingWithSuffix(suffix)
        .orElseThrow(
            () ->
                new InvalidTypeException(
                    target + " has no floating type with the suffix " + suffix));
  }

  static void addTests(ImmutableMap.Builder<String, BuiltinRule> table) {
    // The masks are those of __builtin_isfpclass.
    Map.of(
            "isnan",
            0x003,
            "issignaling",
            0x001,
            "isinf",
            0x204,
            "isfinite",
            0x1f8,
            "isnormal",
            0x108,
            "issubnormal",
            0x090,
            "iszero",
            0x060)
        .forEach(
            (name, mask) ->
                table.put(
                    name,
                    (site, arguments) ->
                        floatTest(
                            site,
                            Builtin.ISFPCLASS,
                            0,
                            2,
                            ImmutableList.<Expr>builder()
                                .addAll(arguments)
                                .add(site.integer(site.target().intType(), mask))
                                .build())));
    table.put(
        "isfpclass", (site, arguments) -> floatTest(site, Builtin.ISFPCLASS, 0, 2, arguments));
    table.put(
        "isinf_sign", (site, arguments) -> floatTest(site, Builtin.ISINF_SIGN, 0, 1, arguments));
    table.put(
        "fpclassify", (site, arguments) -> floatTest(site, Builtin.FPCLASSIFY, 5, 6, arguments));
    for (String suffix : List.of("", "f", "l")) {
      table.put(
          "signbit" + suffix,
          (site, arguments) -> floatTest(site, Builtin.SIGNBIT, 0, 1, arguments));
    }
    Map.of(
            "isless",
            BinaryOperator.LESS,
            "islessequal",
            BinaryOperator.LESS_EQUAL,
            "isgreater",
            BinaryOperator.GREATER,
            "isgreaterequal",
            BinaryOperator.GREATER_EQUAL)
        .forEach(
            (name, operator) ->
                table.put(
                    name, (site, arguments) -> eitherOrder(site, operator, operator, arguments)));
    table.put(
        "islessgreater",
        (site, arguments) ->
            eitherOrder(site, BinaryOperator.LESS, BinaryOperator.GREATER, arguments));
    table.put(
        "isunordered",
        (site, arguments) ->
            Conversions.implicit(
                site,
                Operators.unary(
                    site,
                    UnaryOperator.NOT,
                    eitherOrder(
                        site, BinaryOperator.LESS, BinaryOperator.GREATER_EQUAL, arguments)),
                site.target().intType()));
  }

  /** Types a builtin that takes one float of any format, and otherwise ints. */
  private static Expr floatTest(
      Site site, Builtin builtin, int floatAt, int arity, List<Expr> arguments) {
    CType integer = site.target().intType();
    List<CType> parameters = new ArrayList<>(Collections.nCopies(arity, integer));
    parameters.set(floatAt, floatOf(site, arguments, floatAt));
    return node(site, builtin, integer.function(parameters, false), arguments);
  }

  private static Expr eitherOrder(
      Site site, BinaryOperator first, BinaryOperator second, List<Expr> arguments) {
    CFunction signature =
        site.target().intType().function(typeOf(site, arguments, 0), typeOf(site, arguments, 1));
    List<Expr> values = Calls.arguments(site, signature, arguments);
    Expr.Saved a = new Expr.Saved(values.get(0));
    Expr.Saved b = new Expr.Saved(values.get(1));
    Expr test =
        Operators.binary(
            site,
            BinaryOperator.OR,
            Operators.binary(site, first, a, b),
            Operators.binary(site, second, a, b));
    return new Expr.Let(
        site.position(), a, values.get(0), new Expr.Let(site.position(), b, values.get(1), test));
  }

  private static CType floatOf(Site site, List<Expr> arguments, int index) {
    CType type = typeOf(site, arguments, index);
    if (!(type instanceof CFloat)) {
      throw site.error("the argument must have a floating type, not '" + type + "'");
    }
    return type;
  }
}
