package org.constir.frontend.eval.ops;

import static org.constir.frontend.ast.BinaryOperator.ADD;
import static org.constir.frontend.ast.BinaryOperator.DIVIDE;
import static org.constir.frontend.ast.BinaryOperator.MULTIPLY;
import static org.constir.frontend.ast.BinaryOperator.SUBTRACT;

import java.util.stream.Stream;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;

/** Computes (a + bi) op (c + di). Floats recover their infinities as Annex G of C describes. */
record ComplexArithmetic(Arithmetic arithmetic, CType part) {

  /** One operand may be a real float. */
  Value apply(BinaryOperator operator, Value left, Value right) {
    Value a = left instanceof Value.Lanes ? left.lanes().get(0) : left;
    Value b = left instanceof Value.Lanes ? left.lanes().get(1) : Scalars.zero(part);
    if (!(right instanceof Value.Lanes)) {
      return Value.complex(
          real(operator, a, right),
          operator == ADD || operator == SUBTRACT ? b : real(operator, b, right));
    }
    Value c = right.lanes().get(0);
    Value d = right.lanes().get(1);
    if (!(left instanceof Value.Lanes) && operator != DIVIDE) {
      Value imaginary =
          operator == MULTIPLY
              ? real(MULTIPLY, a, d)
              : operator == ADD ? d : Value.of(d.real().negate());
      return Value.complex(real(operator, a, c), imaginary);
    } else if (operator == ADD || operator == SUBTRACT) {
      return Value.complex(real(operator, a, c), real(operator, b, d));
    } else if (part instanceof CFloat) {
      return operator == MULTIPLY
          ? multiply(a.real(), b.real(), c.real(), d.real())
          : divide(a.real(), b.real(), c.real(), d.real());
    } else if (operator == MULTIPLY) {
      return Value.complex(products(a, c, SUBTRACT, b, d), products(a, d, ADD, b, c));
    }
    Value norm = products(c, c, ADD, d, d);
    return Value.complex(
        real(DIVIDE, products(a, c, ADD, b, d), norm),
        real(DIVIDE, products(b, c, SUBTRACT, a, d), norm));
  }

  private Value real(BinaryOperator operator, Value x, Value y) {
    return arithmetic.real(operator, x, part, y, part);
  }

  private Value products(Value w, Value x, BinaryOperator operator, Value y, Value z) {
    return real(operator, real(MULTIPLY, w, x), real(MULTIPLY, y, z));
  }

  private static Value multiply(ApFloat a, ApFloat b, ApFloat c, ApFloat d) {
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
      return complex(x, y);
    }
    ApFloat p = tamed(a, leftInfinite);
    ApFloat q = tamed(b, leftInfinite);
    ApFloat r = tamed(c, rightInfinite);
    ApFloat s = tamed(d, rightInfinite);
    ApFloat infinity = ApFloat.infinity(a.format(), false);
    return complex(
        infinity.multiply(p.multiply(r).subtract(q.multiply(s))),
        infinity.multiply(p.multiply(s).add(q.multiply(r))));
  }

  /** Keeps only the direction of an infinite number, and takes a NaN in any other for a zero. */
  private static ApFloat tamed(ApFloat value, boolean ofInfiniteNumber) {
    return ofInfiniteNumber || value.isNaN()
        ? ApFloat.of(value.isInfinite() ? 1.0 : 0.0).convert(value.format()).copySign(value)
        : value;
  }

  private static Value divide(ApFloat a, ApFloat b, ApFloat realDivisor, ApFloat imaginaryDivisor) {
    ApFloat larger = realDivisor.abs().maxNum(imaginaryDivisor.abs());
    int scale = larger.isFinite() && !larger.isZero() ? 1 - larger.frexpExponent() : 0;
    ApFloat c = realDivisor.scaleB(scale);
    ApFloat d = imaginaryDivisor.scaleB(scale);
    ApFloat norm = c.multiply(c).add(d.multiply(d));
    ApFloat x = a.multiply(c).add(b.multiply(d)).divide(norm).scaleB(scale);
    ApFloat y = b.multiply(c).subtract(a.multiply(d)).divide(norm).scaleB(scale);
    ApFloat infinity = ApFloat.infinity(a.format(), false);
    if (!x.isNaN() || !y.isNaN()) {
      return complex(x, y);
    } else if (norm.isZero() && !(a.isNaN() && b.isNaN())) {
      return complex(infinity.copySign(c).multiply(a), infinity.copySign(c).multiply(b));
    } else if ((a.isInfinite() || b.isInfinite()) && c.isFinite() && d.isFinite()) {
      return scaledQuotient(infinity, tamed(a, true), tamed(b, true), c, d);
    } else if (larger.isInfinite() && a.isFinite() && b.isFinite()) {
      return scaledQuotient(ApFloat.zero(a.format(), false), a, b, tamed(c, true), tamed(d, true));
    }
    return complex(x, y);
  }

  private static Value scaledQuotient(ApFloat factor, ApFloat a, ApFloat b, ApFloat c, ApFloat d) {
    return complex(
        factor.multiply(a.multiply(c).add(b.multiply(d))),
        factor.multiply(b.multiply(c).subtract(a.multiply(d))));
  }

  private static Value complex(ApFloat real, ApFloat imaginary) {
    return Value.complex(Value.of(real), Value.of(imaginary));
  }
}
