package org.constir.frontend.ast;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;

/** Types the operations on vectors. */
final class Vectors {
  private Vectors() {}

  static Expr binary(Site site, BinaryOperator operator, Expr a, Expr b) {
    CVector type = (CVector) (a.type() instanceof CVector ? a.type() : b.type());
    if (Operators.needsIntegers(operator) && !(type.elementType() instanceof CInteger)) {
      throw Operators.invalid(site, operator, a, b);
    }
    boolean ownCounts =
        operator.isShift()
            && b.type() instanceof CVector counts
            && counts.length() == type.length()
            && counts.elementType() instanceof CInteger;
    return Operators.node(
        site,
        operator.isComparison() ? maskType(site, type) : type,
        operator,
        widen(site, a, type),
        ownCounts ? b : widen(site, b, type));
  }

  private static Expr widen(Site site, Expr e, CVector type) {
    if (e.type() instanceof CVector) {
      return Conversions.implicit(site, e, type);
    }
    if (!(e.type() instanceof CIntegral
        || (e.type() instanceof CFloat && type.elementType() instanceof CFloat))) {
      throw site.error("cannot convert '" + e.type() + "' to the lanes of '" + type + "'");
    }
    return Conversions.step(
        e, CastKind.VECTOR_SPLAT, type, Conversions.implicit(site, e, type.elementType()));
  }

  private static CVector maskType(Site site, CVector type) {
    List<CInteger.Kind> kinds =
        type.isExtended()
            ? List.of(
                CInteger.Kind.SIGNED_CHAR,
                CInteger.Kind.SHORT,
                CInteger.Kind.INT,
                CInteger.Kind.LONG,
                CInteger.Kind.LONG_LONG,
                CInteger.Kind.INT128)
            : List.of(
                CInteger.Kind.INT128,
                CInteger.Kind.LONG_LONG,
                CInteger.Kind.INT,
                CInteger.Kind.SHORT,
                CInteger.Kind.SIGNED_CHAR);
    for (CInteger.Kind kind : kinds) {
      if (site.target().supports(kind)
          && site.target().integer(kind).size() == type.elementType().size()) {
        return like(type, site.target().integer(kind), type.length());
      }
    }
    throw site.error("no integer is as wide as the lanes of '" + type + "'");
  }

  private static CVector like(CVector type, CType element, int length) {
    return type.isExtended() ? element.extVector(length) : element.vector(length);
  }

  static Expr convert(Site site, Expr e, CType to) {
    Expr value = Conversions.rvalue(site, e);
    if (!(value.type() instanceof CVector from
        && site.own(to) instanceof CVector goal
        && from.length() == goal.length())) {
      throw site.error("cannot convert the lanes of '" + value.type() + "' to '" + to + "'");
    }
    boolean toFloat = goal.elementType() instanceof CFloat;
    CastKind kind;
    if (from.elementType() instanceof CFloat) {
      kind = toFloat ? CastKind.FLOATING_CAST : CastKind.FLOATING_TO_INTEGRAL;
    } else {
      kind = toFloat ? CastKind.INTEGRAL_TO_FLOATING : CastKind.INTEGRAL_CAST;
    }
    return new Expr.Cast(
        site.position(), to.unqualified(), Expr.Category.RVALUE, kind, value, false);
  }

  static Expr shuffle(Site site, List<Expr> arguments) {
    if (arguments.size() < 3) {
      throw site.error("a shuffle needs two vectors and at least one index");
    }
    Expr a = Conversions.rvalue(site, arguments.get(0));
    Expr b = Conversions.rvalue(site, arguments.get(1));
    if (!(a.type() instanceof CVector type && type.equals(b.type()))) {
      throw site.error("cannot shuffle '" + a.type() + "' with '" + b.type() + "'");
    }
    List<Integer> lanes = new ArrayList<>();
    for (Expr argument : arguments.subList(2, arguments.size())) {
      BigInteger lane = site.constant(argument);
      if (lane.bitLength() >= Integer.SIZE
          || lane.intValue() < -1
          || lane.intValue() >= 2 * type.length()) {
        throw site.error("two of '" + type + "' have no lane " + lane);
      }
      lanes.add(lane.intValue());
    }
    return new Expr.Shuffle(
        site.position(), like(type, type.elementType(), lanes.size()), List.of(a, b), lanes);
  }

  static Expr swizzle(Site site, Expr e, CVector type, String name) {
    List<Integer> lanes = lanes(name, type.length());
    if (lanes.isEmpty() || lanes.stream().anyMatch(lane -> lane < 0 || lane >= type.length())) {
      throw site.error("'" + type + "' has no lanes named '" + name + "'");
    }
    return lanes.size() == 1
        ? Accesses.lane(
            site, e, type.elementType(), site.integer(site.target().intType(), lanes.get(0)))
        : new Expr.Shuffle(
            site.position(),
            type.elementType().extVector(lanes.size()),
            List.of(Conversions.rvalue(site, e)),
            lanes);
  }

  private static List<Integer> lanes(String name, int length) {
    int half = (length + 1) / 2;
    String letters = name.matches("[rgba]+") ? "rgba" : "xyzw";
    IntStream lanes =
        switch (name) {
          case "lo" -> IntStream.range(0, half);
          case "hi" -> IntStream.range(half, 2 * half);
          case "even" -> IntStream.range(0, half).map(i -> 2 * i);
          case "odd" -> IntStream.range(0, half).map(i -> 2 * i + 1);
          default ->
              name.matches("[sS].+")
                  ? name.chars().skip(1).map(digit -> Character.digit(digit, 16))
                  : name.chars().map(letters::indexOf);
        };
    return lanes.boxed().toList();
  }
}
