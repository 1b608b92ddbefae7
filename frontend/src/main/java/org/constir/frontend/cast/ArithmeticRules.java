package org.constir.frontend.cast;

import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;

/** Classifies conversions among integers, enums, floats, fixed-point and complex types. */
final class ArithmeticRules {
  private ArithmeticRules() {}

  static Conversion convert(Route route, CType to) {
    CType from = route.current();
    if (involves(from, to, CComplex.class) && involves(from, to, CFixedPoint.class)) {
      return route.refuse("fixed-point and complex types do not mix");
    }
    if (route.isCxx() && mixesHalfFormats(from, to)) {
      return route.refuse("neither format holds the other's values");
    }
    boolean enumNeedsCast =
        isScoped(from) || isScoped(to) || (route.isCxx() && to instanceof CEnum);
    if ((isScoped(from) || isScoped(to))
        && (involves(from, to, CComplex.class) || involves(from, to, CFixedPoint.class))) {
      return route.unrelated();
    }
    boolean dropsImaginaryPart =
        from instanceof CComplex && !(to instanceof CComplex) && !to.isBool();
    if (!route.isExplicit() && (enumNeedsCast || (route.isCxx() && dropsImaginaryPart))) {
      return route.needsCast();
    }
    if (route.isCxx()
        && to.isBool()
        && from instanceof CFloat real
        && real.kind() == CFloat.Kind.FP16) {
      route.step(CastKind.FLOATING_CAST, to.target().floatType());
    }
    return advance(route, to).end(CastKind.NO_OP, to);
  }

  /** Takes the steps of an arithmetic conversion that is known to be allowed. */
  static Route advance(Route route, CType to) {
    CType from = route.current();
    if (from instanceof CComplex complex) {
      boolean floating = complex.elementType() instanceof CFloat;
      if (to instanceof CComplex other) {
        return route.step(betweenComplex(floating, other.elementType() instanceof CFloat), to);
      }
      if (holdsTruth(to)) {
        return route.step(
            floating ? CastKind.FLOATING_COMPLEX_TO_BOOLEAN : CastKind.INTEGRAL_COMPLEX_TO_BOOLEAN,
            to);
      }
      CastKind toReal =
          floating ? CastKind.FLOATING_COMPLEX_TO_REAL : CastKind.INTEGRAL_COMPLEX_TO_REAL;
      return advance(route.step(toReal, complex.elementType()), to);
    }
    if (to instanceof CComplex complex) {
      boolean floating = complex.elementType() instanceof CFloat;
      return advance(route, complex.elementType())
          .step(
              floating ? CastKind.FLOATING_REAL_TO_COMPLEX : CastKind.INTEGRAL_REAL_TO_COMPLEX, to);
    }
    return route.step(betweenReals(from, to), to);
  }

  /** Returns the one step between two integer, enum, floating or fixed-point types. */
  static CastKind betweenReals(CType from, CType to) {
    if (holdsTruth(to)) {
      return bySource(
          from,
          CastKind.INTEGRAL_TO_BOOLEAN,
          CastKind.FLOATING_TO_BOOLEAN,
          CastKind.FIXED_POINT_TO_BOOLEAN);
    }
    if (to instanceof CFloat) {
      return bySource(
          from,
          CastKind.INTEGRAL_TO_FLOATING,
          CastKind.FLOATING_CAST,
          CastKind.FIXED_POINT_TO_FLOATING);
    }
    if (to instanceof CFixedPoint) {
      return bySource(
          from,
          CastKind.INTEGRAL_TO_FIXED_POINT,
          CastKind.FLOATING_TO_FIXED_POINT,
          CastKind.FIXED_POINT_CAST);
    }
    return bySource(
        from,
        CastKind.INTEGRAL_CAST,
        CastKind.FLOATING_TO_INTEGRAL,
        CastKind.FIXED_POINT_TO_INTEGRAL);
  }

  private static CastKind bySource(
      CType from, CastKind integral, CastKind floating, CastKind fixedPoint) {
    if (from instanceof CFloat) {
      return floating;
    }
    return from instanceof CFixedPoint ? fixedPoint : integral;
  }

  private static CastKind betweenComplex(boolean fromFloating, boolean toFloating) {
    if (fromFloating) {
      return toFloating
          ? CastKind.FLOATING_COMPLEX_CAST
          : CastKind.FLOATING_COMPLEX_TO_INTEGRAL_COMPLEX;
    }
    return toFloating
        ? CastKind.INTEGRAL_COMPLEX_TO_FLOATING_COMPLEX
        : CastKind.INTEGRAL_COMPLEX_CAST;
  }

  /** Returns whether the type is {@code bool}, or an enum over it. */
  static boolean holdsTruth(CType type) {
    return type instanceof CIntegral integral && integral.underlying().isBool();
  }

  private static boolean isScoped(CType type) {
    return type instanceof CEnum enumeration && enumeration.isScoped();
  }

  private static boolean involves(CType from, CType to, Class<? extends CType> family) {
    return family.isInstance(from) || family.isInstance(to);
  }

  private static boolean mixesHalfFormats(CType from, CType to) {
    return from instanceof CFloat a
        && to instanceof CFloat b
        && a.format() != b.format()
        && a.format().width() == 16
        && b.format().width() == 16;
  }
}
