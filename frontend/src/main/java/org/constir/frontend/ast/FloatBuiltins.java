package org.constir.frontend.ast;

import static org.constir.frontend.ast.BinaryOperator.GREATER;
import static org.constir.frontend.ast.BinaryOperator.GREATER_EQUAL;
import static org.constir.frontend.ast.BinaryOperator.LESS;
import static org.constir.frontend.ast.BinaryOperator.LESS_EQUAL;
import static org.constir.frontend.ast.BinaryOperator.OR;
import static org.constir.frontend.ast.BuiltinRule.fixed;
import static org.constir.frontend.ast.BuiltinRule.node;
import static org.constir.frontend.ast.BuiltinRule.typeOf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
    for (String suffix : SUFFIXES) {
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
    }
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
    table.put("isnan", classTest(0x003));
    table.put("issignaling", classTest(0x001));
    table.put("isinf", classTest(0x204));
    table.put("isfinite", classTest(0x1f8));
    table.put("isnormal", classTest(0x108));
    table.put("issubnormal", classTest(0x090));
    table.put("iszero", classTest(0x060));
    table.put("isfpclass", floatTest(Builtin.ISFPCLASS, 0, 2));
    table.put("isinf_sign", floatTest(Builtin.ISINF_SIGN, 0, 1));
    table.put("fpclassify", floatTest(Builtin.FPCLASSIFY, 5, 6));
    for (String suffix : List.of("", "f", "l")) {
      table.put("signbit" + suffix, floatTest(Builtin.SIGNBIT, 0, 1));
    }
    table.put("isless", eitherOrder(LESS, LESS));
    table.put("islessequal", eitherOrder(LESS_EQUAL, LESS_EQUAL));
    table.put("isgreater", eitherOrder(GREATER, GREATER));
    table.put("isgreaterequal", eitherOrder(GREATER_EQUAL, GREATER_EQUAL));
    table.put("islessgreater", eitherOrder(LESS, GREATER));
    table.put("isunordered", FloatBuiltins::isUnordered);
  }

  /** The mask is that of {@code __builtin_isfpclass}. */
  private static BuiltinRule classTest(int mask) {
    return (site, arguments) -> {
      List<Expr> withMask = new ArrayList<>(arguments);
      withMask.add(site.integer(site.target().intType(), mask));
      return floatTest(Builtin.ISFPCLASS, 0, 2).apply(site, withMask);
    };
  }

  /** Types a builtin that takes one float of any format, and otherwise ints. */
  private static BuiltinRule floatTest(Builtin builtin, int floatAt, int arity) {
    return (site, arguments) -> {
      CType integer = site.target().intType();
      List<CType> parameters = new ArrayList<>(Collections.nCopies(arity, integer));
      parameters.set(floatAt, floatOf(site, arguments, floatAt));
      return node(site, builtin, integer.function(parameters, false), arguments);
    };
  }

  private static Expr isUnordered(Site site, List<Expr> arguments) {
    Expr ordered = eitherOrder(LESS, GREATER_EQUAL).apply(site, arguments);
    Expr unordered = Operators.unary(site, UnaryOperator.NOT, ordered);
    return Conversions.implicit(site, unordered, site.target().intType());
  }

  private static BuiltinRule eitherOrder(BinaryOperator first, BinaryOperator second) {
    return (site, arguments) -> {
      CFunction signature =
          site.target().intType().function(typeOf(site, arguments, 0), typeOf(site, arguments, 1));
      List<Expr> values = Calls.arguments(site, signature, arguments);
      Expr.Saved a = new Expr.Saved(values.get(0));
      Expr.Saved b = new Expr.Saved(values.get(1));
      Expr test =
          Operators.binary(
              site, OR, Operators.binary(site, first, a, b), Operators.binary(site, second, a, b));
      return new Expr.Let(
          site.position(), a, values.get(0), new Expr.Let(site.position(), b, values.get(1), test));
    };
  }

  private static CType floatOf(Site site, List<Expr> arguments, int index) {
    CType type = typeOf(site, arguments, index);
    if (!(type instanceof CFloat)) {
      throw site.error("the argument must have a floating type, not '" + type + "'");
    }
    return type;
  }
}
