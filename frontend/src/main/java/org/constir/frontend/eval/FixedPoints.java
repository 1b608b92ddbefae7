package org.constir.frontend.eval;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;

/** Fixed-point arithmetic and conversions: the exact result, rounded down and then fitted. */
final class FixedPoints {
  private FixedPoints() {}

  /** An integer is a fixed-point number of scale 0. */
  static int scale(CType type) {
    return type instanceof CFixedPoint fixed ? fixed.scale() : 0;
  }

  static ApInt fit(Machine m, BigInteger units, CFixedPoint type) {
    int bits = type.isSigned() ? type.width() - 1 : type.width();
    BigInteger most = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    BigInteger clamped = units.min(most).max(type.isSigned() ? most.not() : BigInteger.ZERO);
    if (!clamped.equals(units) && !type.isSaturating()) {
      m.undefined(
          new Failure(
              Kind.OVERFLOW,
              "%s does not fit in '%s'",
              ValuePrinter.fixedPoint(units, type),
              type));
    }
    return ApInt.of(type.width(), type.isSaturating() ? clamped : units);
  }

  static ApInt binary(
      Machine m,
      BinaryOperator operator,
      ApInt a,
      CType left,
      ApInt b,
      CType right,
      CFixedPoint type) {
    BigInteger x = Types.exact(a, left);
    BigInteger y = Types.exact(b, right);
    int both = scale(left) + scale(right);
    if (operator.isShift()) {
      if (y.signum() < 0 || y.compareTo(BigInteger.valueOf(type.width())) >= 0) {
        throw new Failure(Kind.INVALID_SHIFT, "shift of '%s' by %s", type, y);
      }
      return fit(
          m,
          x.shiftLeft(
              operator == BinaryOperator.SHIFT_LEFT ? y.intValueExact() : -y.intValueExact()),
          type);
    } else if (operator == BinaryOperator.MULTIPLY) {
      return fit(m, x.multiply(y).shiftLeft(type.scale() - both), type);
    } else if (operator != BinaryOperator.DIVIDE) {
      return fit(
          m,
          Arithmetic.exact(operator, x.shiftLeft(scale(right)), y.shiftLeft(scale(left)))
              .shiftLeft(type.scale() - both),
          type);
    } else if (y.signum() == 0) {
      throw new Failure(
          Kind.DIVISION_BY_ZERO, "division of %s by zero", ValuePrinter.scalar(a, left));
    }
    return fit(
        m,
        BigIntegerMath.divide(
            x.shiftLeft(type.scale() + scale(right)), y.shiftLeft(scale(left)), RoundingMode.FLOOR),
        type);
  }

  /** Converts to or from a fixed-point type. */
  static Object convert(Machine m, Object value, CType from, CType to) {
    if (value instanceof ApFloat real) {
      if (real.isNaN()) {
        throw new Failure(Kind.OUT_OF_RANGE, "%s is outside the range of '%s'", real, to);
      }
      ApInt units =
          real.convert(FloatFormat.FP128)
              .scaleB(scale(to))
              .toSigned(Long.SIZE * 2, Rounding.TOWARD_ZERO)
              .value();
      return fit(m, units.toBigInteger(), (CFixedPoint) to);
    }
    BigInteger units = Types.exact(Scalars.number(value), from);
    if (to instanceof CFixedPoint fixed) {
      return fit(m, units.shiftLeft(fixed.scale() - scale(from)), fixed);
    } else if (to instanceof CFloat real) {
      // Rounded twice, as Clang does: to the narrowest format with the range, and then to the goal.
      FloatFormat working =
          real.format().exponentWidth() < FloatFormat.FLOAT.exponentWidth()
                  && Types.width(from) > 15 + (Types.isSigned(from) ? 1 : 0)
              ? FloatFormat.FLOAT
              : real.format();
      return ApFloat.fromSigned(working, ApInt.of(Long.SIZE * 2, units))
          .scaleB(-scale(from))
          .convert(real.format());
    }
    BigInteger whole = units.divide(BigInteger.ONE.shiftLeft(scale(from)));
    if (!((CIntegral) to).canRepresent(whole)) {
      m.undefined(Arithmetic.overflow(whole, to));
    }
    return ApInt.of(Types.width(to), whole);
  }
}
