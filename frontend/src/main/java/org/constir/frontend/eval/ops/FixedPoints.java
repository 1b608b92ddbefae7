package org.constir.frontend.eval.ops;

import static org.constir.frontend.cast.fixed.FixedPointFormat.scaleOf;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.constir.folding.Folder;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.cast.fixed.FixedPointCasts;
import org.constir.frontend.cast.fixed.FixedPointFormat;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.memory.ValuePrinter;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.number.ApInt;

/** Fixed-point arithmetic and conversions: the exact result, rounded down and then fitted. */
final class FixedPoints {
  /** Enough for the units of any fixed-point type, and to show that a float is beyond them. */
  private static final int WIDE = 2 * Long.SIZE;

  private FixedPoints() {}

  static Value fit(EvalState state, BigInteger units, CFixedPoint type) {
    FixedPointFormat format = FixedPointFormat.of(type);
    BigInteger clamped = units.min(format.max()).max(format.min());
    if (!clamped.equals(units) && !type.isSaturating()) {
      state.undefined(Arithmetic.overflow(ValuePrinter.fixedPoint(units, type), type));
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

  /**
   * Converts to or from a fixed-point type by folding the lowered cast. That goes to a wide twin of
   * the goal, so that an overflow shows, and in a context of its own, since a context frees
   * nothing.
   */
  static Value convert(EvalState state, Value value, CType from, CType to) {
    if (from instanceof CIntegral && to instanceof CFixedPoint fixed) {
      // Nothing is rounded, and no IR type is wide enough for the units of the widest _BitInt.
      return fit(state, Types.exact(value.bits(), from).shiftLeft(fixed.scale()), fixed);
    } else if (from instanceof CFloat && value.real().isNaN()) {
      throw Casts.outOfRange(value.real(), to);
    }
    state.meter.work(Cost.FIXED_POINT_CAST);
    Context scratch = new Context();
    FixedPointCasts casts = new FixedPointCasts(Folder.of(scratch, to.target().layout()));
    FixedPointFormat wide = new FixedPointFormat(WIDE, scaleOf(to), true, true);
    if (from instanceof CFloat) {
      return fit(
          state, exact(casts.fromFloat(scratch.floating(value.real()), wide)), (CFixedPoint) to);
    }
    Constant units = scratch.integer(value.bits());
    FixedPointFormat format = FixedPointFormat.of(from);
    if (to instanceof CFixedPoint fixed) {
      return fit(state, exact(casts.rescale(units, format, wide)), fixed);
    } else if (to instanceof CFloat real) {
      return Value.of(((ConstantFP) casts.toFloat(units, format, real.irType())).value());
    }
    BigInteger whole = exact(casts.toInteger(units, format, wide));
    if (!((CIntegral) to).canRepresent(whole)) {
      state.undefined(Arithmetic.overflow(whole, to));
    }
    return Value.of(ApInt.of(Types.width(to), whole));
  }

  private static BigInteger exact(Constant wide) {
    return ((ConstantInt) wide).value().toBigInteger();
  }
}
