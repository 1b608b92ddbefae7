package org.constir.frontend.eval;

import static org.constir.frontend.ast.BinaryOperator.ADD;
import static org.constir.frontend.ast.BinaryOperator.DIVIDE;
import static org.constir.frontend.ast.BinaryOperator.MULTIPLY;
import static org.constir.frontend.ast.BinaryOperator.SUBTRACT;

import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;

/** Computes (a + bi) op (c + di). Floats recover their infinities as Annex G of C describes. */
final class ComplexArithmetic {
  private final Arithmetic arithmetic;
  private final CType part;

  ComplexArithmetic(Arithmetic arithmetic, CType part) {
    this.arithmetic = arithmetic;
    this.part = part;
  }

  /** One operand may be a real float. */
  List<Object> apply(BinaryOperator operator, Object left, Object right) {
    Object a = left instanceof List<?> parts ? parts.get(0) : left;
    Object b = left instanceof List<?> parts ? parts.get(1) : Scalars.zero(part);
    if (!(right instanceof List<?> parts)) {
      return List.of(
          real(operator, a, right),
          operator == ADD || operator == SUBTRACT ? b : real(operator, b, right));
    }
    Object c = parts.get(0);
    Object d = parts.get(1);
    if (!(left instanceof List) && operator != DIVIDE) {
      Object imaginary =
          operator == MULTIPLY
              ? real(MULTIPLY, a, d)
              : operator == ADD ? d : ((ApFloat) d).negate();
      return List.of(real(operator, a, c), imaginary);
    } else if (operator == ADD || operator == SUBTRACT) {
      return List.of(real(operator, a, c), real(operator, b, d));
    } else if (part instanceof CFloat) {
      return operator == MULTIPLY
          ? multiply((ApFloat) a, (ApFloat) b, (ApFloat) c, (ApFloat) d)
          : divide((ApFloat) a, (ApFloat) b, (ApFloat) c, (ApFloat) d);
    } else if (operator == MULTIPLY) {
      return List.of(products(a, c, SUBTRACT, b, d), products(a, d, ADD, b, c));
    }
    Object norm = products(c, c, ADD, d, d);
    return List.of(
        real(DIVIDE, products(a, c, ADD, b, d), norm),
        real(DIVIDE, products(b, c, SUBTRACT, a, d), norm));
  }

  private Object real(BinaryOperator operator, Object x, Object y) {
    return arithmetic.real(operator, x, part, y, part);
  }

  private Object products(Object w, Object x, BinaryOperator operator, Object y, Object z) {
    return real(operator, real(MULTIPLY, w, x), real(MULTIPLY, y, z));
  }

  private static List<Object> multiply(ApFloat a, ApFloat b, ApFloat c, ApFloat d) {
    ApFloat x = a.multiply(c).subtract(b.multiply(d));
    ApFloat y = a.multiply(d).add(b.multiply(c));
    boolean leftInfinite = a.isInfinite() || b.isInfinite();
    boolean rightInfinite = c.isInfinite() || d.isInfinite();
    if (!x.isNaN()
        || !y.isNaN()
        || !(leftInfinite
            || rightInfinite
            || Stream.of(a.multiply(c), b.multiply(d), a.multiply(d), b.multiply(c))
                .anyMatch(ApFloat::isInfinite))) {
      return List.of(x, y);
    }
    ApFloat p = tamed(a, leftInfinite);
    ApFloat q = tamed(b, leftInfinite);
    ApFloat r = tamed(c, rightInfinite);
    ApFloat s = tamed(d, rightInfinite);
    ApFloat infinity = ApFloat.infinity(a.format(), false);
    return List.of(
        infinity.multiply(p.multiply(r).subtract(q.multiply(s))),
        infinity.multiply(p.multiply(s).add(q.multiply(r))));
  }

  /** Keeps only the direction of an infinite number, and takes a NaN in any other for a zero. */
  private static ApFloat tamed(ApFloat value, boolean ofInfiniteNumber) {
    return ofInfiniteNumber || value.isNaN()
        ? ApFloat.of(value.isInfinite() ? 1.0 : 0.0).convert(value.format()).copySign(value)
        : value;
  }

  private static List<Object> divide(
      ApFloat a, ApFloat b, ApFloat realDivisor, ApFloat imaginaryDivisor) {
    ApFloat larger = realDivisor.abs().maxNum(imaginaryDivisor.abs());
    int scale = larger.isFinite() && !larger.isZero() ? 1 - larger.frexpExponent() : 0;
    ApFloat c = realDivisor.scaleB(scale);
    ApFloat d = imaginaryDivisor.scaleB(scale);
    ApFloat norm = c.multiply(c).add(d.multiply(d));
    ApFloat x = a.multiply(c).add(b.multiply(d)).divide(norm).scaleB(scale);
    ApFloat y = b.multiply(c).subtract(a.multiply(d)).divide(norm).scaleB(scale);
    ApFloat infinity = ApFloat.infinity(a.format(), false);
    if (!x.isNaN() || !y.isNaN()) {
      return List.of(x, y);
    } else if (norm.isZero() && !(a.isNaN() && b.isNaN())) {
      return List.of(infinity.copySign(c).multiply(a), infinity.copySign(c).multiply(b));
    } else if ((a.isInfinite() || b.isInfinite()) && c.isFinite() && d.isFinite()) {
      return scaledQuotient(infinity, tamed(a, true), tamed(b, true), c, d);
    } else if (larger.isInfinite() && a.isFinite() && b.isFinite()) {
      return scaledQuotient(ApFloat.zero(a.format(), false), a, b, tamed(c, true), tamed(d, true));
    }
    return List.of(x, y);
  }

  private static List<Object> scaledQuotient(
      ApFloat factor, ApFloat a, ApFloat b, ApFloat c, ApFloat d) {
    return List.of(
        factor.multiply(a.multiply(c).add(b.multiply(d))),
        factor.multiply(b.multiply(c).subtract(a.multiply(d))));
  }
}
