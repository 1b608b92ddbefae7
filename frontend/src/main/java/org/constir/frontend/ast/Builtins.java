package org.constir.frontend.ast;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.constir.number.ApFloat;

/** Knows the builtin functions by name, and types calls of them. */
final class Builtins {
  private interface Rule {
    Expr apply(Site site, List<Expr> arguments);
  }

  private interface TypeOn {
    CType on(Target target);
  }

  private static final String PREFIX = "__builtin_";
  private static final Map<String, Rule> RULES = new HashMap<>();

  /** The C library functions that Clang folds as it does their builtins, with their arities. */
  private static final Map<String, Integer> LIBRARY =
      Map.of(
          "strlen", 1, "strcmp", 2, "strncmp", 3, "memcmp", 3, "memcpy", 3, "memmove", 3, "memset",
          3, "abs", 1, "labs", 1, "llabs", 1);

  static {
    addIntegerRules();
    addFloatRules();
    addFloatTests();
    addMemoryRules();
    addOtherRules();
  }

  private Builtins() {}

  static boolean exists(String name) {
    return name.startsWith(PREFIX) && RULES.containsKey(name.substring(PREFIX.length()));
  }

  static boolean standsIn(Function function, int arguments) {
    return LIBRARY.getOrDefault(function.name(), -1) == arguments
        && function.type().parameters().size() == arguments
        && !function.isDefined()
        && !function.is(Declaration.Trait.INTERNAL)
        && !function.is(Declaration.Trait.CONSTEXPR);
  }

  static Expr call(Site site, String name, List<Expr> arguments) {
    if (!exists(name)) {
      throw site.error("unknown builtin '" + name + "'");
    }
    return requireNonNull(RULES.get(name.substring(PREFIX.length()))).apply(site, arguments);
  }

  private static void addIntegerRules() {
    TypeOn integer = Target::intType;
    Map.of("", CInteger.Kind.INT, "l", CInteger.Kind.LONG, "ll", CInteger.Kind.LONG_LONG)
        .forEach(
            (suffix, kind) -> {
              TypeOn signed = target -> target.integer(kind);
              TypeOn unsigned = target -> target.integer(kind).toUnsigned();
              for (Builtin builtin :
                  List.of(Builtin.POPCOUNT, Builtin.PARITY, Builtin.CLZ, Builtin.CTZ)) {
                fixed(nameOf(builtin) + suffix, builtin, integer, unsigned);
              }
              fixed("ffs" + suffix, Builtin.FFS, integer, signed);
              fixed("clrsb" + suffix, Builtin.CLRSB, integer, signed);
              fixed(suffix + "abs", Builtin.ABS, signed, signed);
              for (Builtin builtin :
                  List.of(Builtin.ADD_OVERFLOW, Builtin.SUB_OVERFLOW, Builtin.MUL_OVERFLOW)) {
                String name = nameOf(builtin).replace("_", suffix + "_");
                fixed(
                    "s" + name,
                    builtin,
                    Target::boolType,
                    signed,
                    signed,
                    target -> signed.on(target).pointer());
                fixed(
                    "u" + name,
                    builtin,
                    Target::boolType,
                    unsigned,
                    unsigned,
                    target -> unsigned.on(target).pointer());
                RULES.put(nameOf(builtin), (site, arguments) -> checked(site, builtin, arguments));
              }
            });
    for (int width = Byte.SIZE; width <= Long.SIZE; width *= 2) {
      TypeOn exact = unsignedOfWidth(width);
      if (width > Byte.SIZE) {
        fixed("bswap" + width, Builtin.BSWAP, exact, exact);
      }
      fixed("bitreverse" + width, Builtin.BITREVERSE, exact, exact);
      fixed("rotateleft" + width, Builtin.ROTATELEFT, exact, exact, exact);
      fixed("rotateright" + width, Builtin.ROTATERIGHT, exact, exact, exact);
    }
    fixed("clzs", Builtin.CLZ, integer, unsignedOfWidth(Short.SIZE));
    fixed("ctzs", Builtin.CTZ, integer, unsignedOfWidth(Short.SIZE));
    for (Builtin builtin : List.of(Builtin.POPCOUNT, Builtin.CLZ, Builtin.CTZ)) {
      RULES.put(
          nameOf(builtin) + "g", (site, arguments) -> countAnyWidth(site, builtin, arguments));
    }
  }

  private static TypeOn unsignedOfWidth(int width) {
    return target ->
        Stream.of(
                CInteger.Kind.UNSIGNED_CHAR,
                CInteger.Kind.UNSIGNED_SHORT,
                CInteger.Kind.UNSIGNED_INT,
                CInteger.Kind.UNSIGNED_LONG,
                CInteger.Kind.UNSIGNED_LONG_LONG)
            .map(target::integer)
            .filter(type -> type.width() == width)
            .findFirst()
            .orElseGet(() -> target.unsignedBitInt(width));
  }

  private static Expr countAnyWidth(Site site, Builtin builtin, List<Expr> arguments) {
    CType type = typeOf(site, arguments, 0);
    if (!(type instanceof CInteger integer) || integer.isSigned()) {
      throw site.error("the argument must be an unsigned integer, not a '" + type + "'");
    }
    CType result = site.target().intType();
    return node(
        site,
        builtin,
        arguments.size() == 2 && builtin != Builtin.POPCOUNT
            ? result.function(type, result)
            : result.function(type),
        arguments);
  }

  private static Expr checked(Site site, Builtin builtin, List<Expr> arguments) {
    CType left = typeOf(site, arguments, 0);
    CType right = typeOf(site, arguments, 1);
    CType result = typeOf(site, arguments, 2);
    if (!(left instanceof CIntegral
        && right instanceof CIntegral
        && result instanceof CPointer pointer
        && pointer.pointee() instanceof CIntegral
        && !pointer.pointee().qualifiers().isConst())) {
      throw site.error(
          "checked arithmetic takes two integers and a pointer to one, not '"
              + left
              + "', '"
              + right
              + "' and '"
              + result
              + "'");
    }
    return node(site, builtin, site.target().boolType().function(left, right, result), arguments);
  }

  private static void addFloatRules() {
    TypeOn text = Builtins::text;
    Map.of(
            "",
            CFloat.Kind.DOUBLE,
            "f",
            CFloat.Kind.FLOAT,
            "l",
            CFloat.Kind.LONG_DOUBLE,
            "f16",
            CFloat.Kind.FLOAT16,
            "f128",
            CFloat.Kind.FLOAT128)
        .forEach(
            (suffix, kind) -> {
              TypeOn real = target -> target.floating(kind);
              Rule infinity =
                  (site, arguments) -> {
                    CFloat type = site.target().floating(kind);
                    Calls.arguments(site, type.function(), arguments);
                    return new Expr.FloatLiteral(
                        site.position(), type, ApFloat.infinity(type.format(), false));
                  };
              RULES.put("inf" + suffix, infinity);
              RULES.put("huge_val" + suffix, infinity);
              fixed("nan" + suffix, Builtin.NAN, real, text);
              fixed("nans" + suffix, Builtin.NANS, real, text);
              fixed("fabs" + suffix, Builtin.FABS, real, real);
              fixed("copysign" + suffix, Builtin.COPYSIGN, real, real, real);
              fixed("fmin" + suffix, Builtin.FMIN, real, real, real);
              fixed("fmax" + suffix, Builtin.FMAX, real, real, real);
            });
    RULES.put(
        "complex",
        (site, arguments) -> {
          CType part = floatOf(site, arguments, 0);
          return node(site, Builtin.COMPLEX, part.complex().function(part, part), arguments);
        });
  }

  private static void addFloatTests() {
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
                RULES.put(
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
    RULES.put(
        "isfpclass", (site, arguments) -> floatTest(site, Builtin.ISFPCLASS, 0, 2, arguments));
    RULES.put(
        "isinf_sign", (site, arguments) -> floatTest(site, Builtin.ISINF_SIGN, 0, 1, arguments));
    RULES.put(
        "fpclassify", (site, arguments) -> floatTest(site, Builtin.FPCLASSIFY, 5, 6, arguments));
    for (String suffix : List.of("", "f", "l")) {
      RULES.put(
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
                RULES.put(
                    name, (site, arguments) -> eitherOrder(site, operator, operator, arguments)));
    RULES.put(
        "islessgreater",
        (site, arguments) ->
            eitherOrder(site, BinaryOperator.LESS, BinaryOperator.GREATER, arguments));
    RULES.put(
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
    fixed("memcpy", Builtin.MEMCPY, destination, destination, source, size);
    fixed("memmove", Builtin.MEMMOVE, destination, destination, source, size);
    fixed("memset", Builtin.MEMSET, destination, destination, integer, size);
  }

  private static void addOtherRules() {
    TypeOn word = Target::longType;
    fixed("expect", Builtin.EXPECT, word, word, word);
    fixed("expect_with_probability", Builtin.EXPECT, word, word, word, Target::doubleType);
    RULES.put("shufflevector", Vectors::shuffle);
    RULES.put("constant_p", Builtins::isConstant);
    RULES.put(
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
    RULES.put(
        name,
        (site, arguments) -> {
          checkCount(site, arguments, 0);
          return rule.apply(site, arguments);
        });
  }

  private static void fixed(String name, Builtin builtin, TypeOn result, TypeOn... parameters) {
    RULES.put(
        name,
        (site, arguments) -> {
          List<CType> types = Stream.of(parameters).map(type -> type.on(site.target())).toList();
          return node(site, builtin, result.on(site.target()).function(types, false), arguments);
        });
  }

  private static Expr node(Site site, Builtin builtin, CFunction signature, List<Expr> arguments) {
    return new Expr.BuiltinCall(
        site.position(), signature.result(), builtin, Calls.arguments(site, signature, arguments));
  }

  private static void checkCount(Site site, List<Expr> arguments, int count) {
    if (arguments.size() != count) {
      throw site.error("the builtin takes " + count + " arguments, not " + arguments.size());
    }
  }

  private static CType typeOf(Site site, List<Expr> arguments, int index) {
    if (index >= arguments.size()) {
      throw site.error("the builtin takes more than " + arguments.size() + " arguments");
    }
    return site.complete(Conversions.rvalue(site, arguments.get(index)).type());
  }

  private static CType floatOf(Site site, List<Expr> arguments, int index) {
    CType type = typeOf(site, arguments, index);
    if (!(type instanceof CFloat)) {
      throw site.error("the argument must have a floating type, not '" + type + "'");
    }
    return type;
  }

  private static CType text(Target target) {
    return target.charType().qualified(Qualifiers.CONST).pointer();
  }

  private static String nameOf(Builtin builtin) {
    return builtin.name().toLowerCase(Locale.ROOT);
  }
}
