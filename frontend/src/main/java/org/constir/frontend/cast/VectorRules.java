package org.constir.frontend.cast;

import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMatrix;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;

/** Classifies conversions to and from vectors and matrices. */
final class VectorRules {
  private VectorRules() {}

  static Conversion matrix(Route route, CType to) {
    return route.current() instanceof CMatrix a
            && to instanceof CMatrix b
            && a.rows() == b.rows()
            && a.columns() == b.columns()
        ? route.endIfExplicit(CastKind.MATRIX_CAST, to)
        : route.refuse("a matrix converts only to a matrix of its shape");
  }

  static Conversion vector(Route route, CType to) {
    CType from = route.current();
    if (to instanceof CVector vector && vector.isExtended() && from.isArithmetic()) {
      return splat(route, vector);
    }
    boolean oneLane =
        from instanceof CVector vector && vector.length() == 1 && !vector.isExtended();
    if (oneLane
        && !route.isCxx()
        && !route.isExplicit()
        && to.isArithmetic()
        && from.size() == to.size()) {
      return route.end(CastKind.BIT_CAST, to);
    }
    if (!(from instanceof CVector && to instanceof CVector)
        && !isIntegerAndVector(from, to)
        && !isIntegerAndVector(to, from)) {
      return route.unrelated();
    }
    if (route.isCxx() && (from instanceof CEnum || to instanceof CEnum)) {
      return route.unrelated();
    }
    if (laneBytes(from) != laneBytes(to)) {
      return route.refuse("their sizes differ");
    }
    return isImplicit(from, to)
        ? route.end(CastKind.BIT_CAST, to)
        : route.endIfExplicit(CastKind.BIT_CAST, to);
  }

  private static Conversion splat(Route route, CVector to) {
    if (route.current() instanceof CComplex && route.isCxx() && !route.isExplicit()) {
      return route.needsCast();
    }
    if (route.current().isBool()) {
      route.step(
          CastKind.BOOLEAN_TO_SIGNED_INTEGRAL,
          to.elementType() instanceof CFloat ? to.target().intType() : to.elementType());
    }
    return ArithmeticRules.advance(route, to.elementType()).end(CastKind.VECTOR_SPLAT, to);
  }

  private static boolean isIntegerAndVector(CType integer, CType other) {
    return integer instanceof CIntegral && other instanceof CVector vector && !vector.isExtended();
  }

  /** Vectors of one size convert silently, unless both are extended. */
  private static boolean isImplicit(CType from, CType to) {
    return from instanceof CVector a
        && to instanceof CVector b
        && !(a.isExtended() && b.isExtended());
  }

  private static long laneBytes(CType type) {
    return type instanceof CVector vector
        ? vector.length() * vector.elementType().size()
        : type.size();
  }
}
