package org.constir.frontend.ast;

import static org.constir.frontend.ast.BuiltinRule.checkCount;
import static org.constir.frontend.ast.BuiltinRule.fixed;
import static org.constir.frontend.ast.BuiltinRule.node;
import static org.constir.frontend.ast.BuiltinRule.typeOf;

import com.google.common.collect.ImmutableMap;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.constir.frontend.ast.BuiltinRule.TypeOn;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;

/** Types the builtins that work on integers. */
final class IntegerBuiltins {
  private static final List<Builtin> CHECKED =
      List.of(Builtin.ADD_OVERFLOW, Builtin.SUB_OVERFLOW, Builtin.MUL_OVERFLOW);

  private IntegerBuiltins() {}

  static void addRules(ImmutableMap.Builder<String, BuiltinRule> table) {
    TypeOn integer = Target::intType;
    addRulesOfRank(table, "", CInteger.Kind.INT);
    addRulesOfRank(table, "l", CInteger.Kind.LONG);
    addRulesOfRank(table, "ll", CInteger.Kind.LONG_LONG);
    for (Builtin builtin : CHECKED) {
      table.put(nameOf(builtin), (site, arguments) -> checked(site, builtin, arguments));
    }
    for (int width = Byte.SIZE; width <= Long.SIZE; width *= 2) {
      TypeOn exact = unsignedOfWidth(width);
      if (width > Byte.SIZE) {
        table.put("bswap" + width, fixed(Builtin.BSWAP, exact, exact));
      }
      table.put("bitreverse" + width, fixed(Builtin.BITREVERSE, exact, exact));
      table.put("rotateleft" + width, fixed(Builtin.ROTATELEFT, exact, exact, exact));
      table.put("rotateright" + width, fixed(Builtin.ROTATERIGHT, exact, exact, exact));
    }
    table.put("bswapg", IntegerBuiltins::swapAnyWidth);
    table.put("align_up", (site, arguments) -> align(site, arguments, true));
    table.put("align_down", (site, arguments) -> align(site, arguments, false));
    table.put("clzs", fixed(Builtin.CLZ, integer, unsignedOfWidth(Short.SIZE)));
    table.put("ctzs", fixed(Builtin.CTZ, integer, unsignedOfWidth(Short.SIZE)));
    for (Builtin builtin : List.of(Builtin.POPCOUNT, Builtin.CLZ, Builtin.CTZ)) {
      table.put(
          nameOf(builtin) + "g", (site, arguments) -> countAnyWidth(site, builtin, arguments));
    }
  }

  private static void addRulesOfRank(
      ImmutableMap.Builder<String, BuiltinRule> table, String suffix, CInteger.Kind kind) {
    TypeOn integer = Target::intType;
    TypeOn signed = target -> target.integer(kind);
    TypeOn unsigned = target -> target.integer(kind).toUnsigned();
    for (Builtin builtin : List.of(Builtin.POPCOUNT, Builtin.PARITY, Builtin.CLZ, Builtin.CTZ)) {
      table.put(nameOf(builtin) + suffix, fixed(builtin, integer, unsigned));
    }
    table.put("ffs" + suffix, fixed(Builtin.FFS, integer, signed));
    table.put("clrsb" + suffix, fixed(Builtin.CLRSB, integer, signed));
    table.put(suffix + "abs", fixed(Builtin.ABS, signed, signed));
    for (Builtin builtin : CHECKED) {
      String name = nameOf(builtin).replace("_", suffix + "_");
      table.put("s" + name, checkedAs(builtin, signed));
      table.put("u" + name, checkedAs(builtin, unsigned));
    }
  }

  private static BuiltinRule checkedAs(Builtin builtin, TypeOn type) {
    return fixed(builtin, Target::boolType, type, type, target -> type.on(target).pointer());
  }

  private static String nameOf(Builtin builtin) {
    return builtin.name().toLowerCase(Locale.ROOT);
  }

  private static TypeOn unsignedOfWidth(int width) {
    return target ->
        target.integerOfWidth(width, false).orElseGet(() -> target.unsignedBitInt(width));
  }

  private static Expr swapAnyWidth(Site site, List<Expr> arguments) {
    CType type = typeOf(site, arguments, 0);
    if (!(type instanceof CInteger integer) || integer.width() % Byte.SIZE != 0) {
      throw site.error("cannot swap the bytes of a '" + type + "'");
    }
    return node(site, Builtin.BSWAP, type.function(type), arguments);
  }

  /** Returns {@code (value + (up ? alignment - 1 : 0)) & -alignment}, for a constant alignment. */
  private static Expr align(Site site, List<Expr> arguments, boolean up) {
    checkCount(site, arguments, 2);
    BigInteger alignment = site.constant(arguments.get(1));
    if (!(typeOf(site, arguments, 0) instanceof CInteger type)
        || alignment.bitCount() != 1
        || alignment.signum() < 0
        || alignment.bitLength() > type.width()) {
      throw site.error("only an integer can be aligned, and only to a power of two");
    }
    CInteger bits = type.toUnsigned();
    Expr slack = site.integer(bits, up ? alignment.subtract(BigInteger.ONE) : BigInteger.ZERO);
    Expr sum =
        Operators.binary(
            site, BinaryOperator.ADD, Conversions.explicit(site, arguments.get(0), bits), slack);
    return Conversions.explicit(
        site,
        Operators.binary(site, BinaryOperator.AND, sum, site.integer(bits, alignment.negate())),
        type);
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
          "checked arithmetic takes two integers and a pointer to one, not '%s', '%s' and '%s'"
              .formatted(left, right, result));
    }
    return node(site, builtin, site.target().boolType().function(left, right, result), arguments);
  }
}
