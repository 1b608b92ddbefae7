package org.constir.frontend.ast;

import static org.constir.frontend.ast.Builtins.add;
import static org.constir.frontend.ast.Builtins.checkCount;
import static org.constir.frontend.ast.Builtins.fixed;
import static org.constir.frontend.ast.Builtins.nameOf;
import static org.constir.frontend.ast.Builtins.node;
import static org.constir.frontend.ast.Builtins.typeOf;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.constir.frontend.ast.Builtins.TypeOn;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;

/** Types the builtins that work on integers. */
final class IntegerBuiltins {
  private IntegerBuiltins() {}

  static void addRules() {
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
                add(nameOf(builtin), (site, arguments) -> checked(site, builtin, arguments));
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
    add("bswapg", IntegerBuiltins::swapAnyWidth);
    add("align_up", (site, arguments) -> align(site, arguments, true));
    add("align_down", (site, arguments) -> align(site, arguments, false));
    fixed("clzs", Builtin.CLZ, integer, unsignedOfWidth(Short.SIZE));
    fixed("ctzs", Builtin.CTZ, integer, unsignedOfWidth(Short.SIZE));
    for (Builtin builtin : List.of(Builtin.POPCOUNT, Builtin.CLZ, Builtin.CTZ)) {
      add(nameOf(builtin) + "g", (site, arguments) -> countAnyWidth(site, builtin, arguments));
    }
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
}
