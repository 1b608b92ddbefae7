package org.constir.frontend.eval.ops;

import static org.constir.frontend.cast.fixed.FixedPointFormat.scaleOf;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.cast.fixed.FixedPointFormat;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.memory.ValuePrinter;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.number.ApInt;

/** Fixed-point arithmetic and conversions: the exact result, rounded down and then fitted. */
final class FixedPoints {
  private FixedPoints() {}

  static Value fit(EvalState state, BigInteger units, CFixedPoint type) {
    FixedPointFormat format = FixedPointFormat.of(type);
    BigInteger clamped = units.min(format.max()).max(format.min());
    if (!clamped.equals(units) && !type.isSaturating()) {
      state.undefined(
          new Failure(
              Kind.OVERFLOW,
              "%s does not fit in '%s'",
              ValuePrinter.fixedPoint(units, type),
              type));
    }
    return Value.of(ApInt.of(type.width(), type.isSaturating() ? clamped : units));
  }

  static Value binary(
      EvalState state,
      BinaryOperator operator,
      ApInt a,
      CType left,
      ApInt b,
      CType right,
      CFixedPoint type) {
    BigInteger x = Types.exact(a, left);
    BigInteger y = Types.exact(b, right);
    int both = scaleOf(left) + scaleOf(right);
    if (operator.isShift()) {
      if (y.signum() < 0 || y.compareTo(BigInteger.valueOf(type.width())) >= 0) {
        throw new Failure(Kind.INVALID_SHIFT, "shift of '%s' by %s", type, y);
      }
      int count = y.intValueExact();
      return fit(state, x.shiftLeft(operator == BinaryOperator.SHIFT_LEFT ? count : -count), type);
    } else if (operator == BinaryOperator.MULTIPLY) {
      return fit(state, x.multiply(y).shiftLeft(type.scale() - both), type);
    } else if (operator != BinaryOperator.DIVIDE) {
      BigInteger sum =
          Arithmetic.exact(operator, x.shiftLeft(scaleOf(right)), y.shiftLeft(scaleOf(left)));
      return fit(state, sum.shiftLeft(type.scale() - both), type);
    } else if (y.signum() == 0) {
      throw new Failure(
          Kind.DIVISION_BY_ZERO, "division of %s by zero", ValuePrinter.scalar(Value.of(a), left));
    }
    BigInteger dividend = x.shiftLeft(type.scale() + scaleOf(right));
    BigInteger divisor = y.shiftLeft(scaleOf(left));
    return fit(state, BigIntegerMath.divide(dividend, divisor, RoundingMode.FLOOR), type);
  }

  /** Converts to or from a fixed-point type. */
  static Value convert(EvalState state, Value value, CType from, CType to) {
    if (value instanceof Value.Real) {
      if (value.real().isNaN()) {
        throw new Failure(Kind.OUT_OF_RANGE, "%s is outside the range of '%s'", value.real(), to);
      }
      return fit(state, FixedPointFormat.of(to).fromFloat(value.real()), (CFixedPoint) to);
    }
    FixedPointFormat format = FixedPointFormat.of(from);
    BigInteger units = Types.exact(value.bits(), from);
    if (to instanceof CFixedPoint fixed) {
      return fit(state, format.rescale(units, FixedPointFormat.of(to)), fixed);
    } else if (to instanceof CFloat real) {
      return Value.of(format.toFloat(units, real.format()));
    }
    BigInteger whole = format.toInteger(units);
    if (!((CIntegral) to).canRepresent(whole)) {
      state.undefined(Arithmetic.overflow(whole, to));
    }
    return Value.of(ApInt.of(Types.width(to), whole));
  }
}
