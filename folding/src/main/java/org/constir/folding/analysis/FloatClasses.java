package org.constir.folding.analysis;

import static org.constir.folding.facts.Magnitudes.EXCESS;
import static org.constir.folding.facts.Magnitudes.FINITE;
import static org.constir.folding.facts.Magnitudes.INFINITE;
import static org.constir.folding.facts.Magnitudes.NORMAL;
import static org.constir.folding.facts.Magnitudes.NUMBER;
import static org.constir.folding.facts.Magnitudes.PRODUCT;
import static org.constir.folding.facts.Magnitudes.QUIET;
import static org.constir.folding.facts.Magnitudes.QUOTIENT;
import static org.constir.folding.facts.Magnitudes.REMAINDER;
import static org.constir.folding.facts.Magnitudes.SUBNORMAL;
import static org.constir.folding.facts.Magnitudes.SUM;
import static org.constir.folding.facts.Magnitudes.ZERO;
import static org.constir.folding.facts.Magnitudes.map;

import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.internal.DontInline;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;

/**
 * The classes that arithmetic and the elementary functions give for numbers. An invalid operation
 * gives a quiet NaN of some sign. The caller sees to the NaNs among the operands.
 */
final class FloatClasses {
  private FloatClasses() {}

  /** Numbers that cancel give +0, or -0 when rounding down. */
  @DontInline
  static FloatEstimate sum(FloatEstimate a, FloatEstimate b, boolean mayRoundDown) {
    int opposed = (a.positive() & b.negative()) | (a.negative() & b.positive());
    int cancelled = (opposed & FINITE) != 0 ? ZERO : 0;
    return FloatEstimate.of(
        a.format(),
        positiveSum(a, b) | cancelled,
        positiveSum(a.negate(), b.negate()) | (mayRoundDown ? cancelled : 0));
  }

  private static int positiveSum(FloatEstimate a, FloatEstimate b) {
    return SUM.apply(a.positive(), b.positive())
        | EXCESS.apply(a.positive(), b.negative())
        | EXCESS.apply(b.positive(), a.negative());
  }

  /** A product that is not rounded can leave a sum too small even to be subnormal. */
  static FloatEstimate fusedSum(FloatEstimate product, FloatEstimate addend, boolean mayRoundDown) {
    FloatEstimate sum = sum(product, addend, mayRoundDown).or(product.magnitudes() & QUIET, 0);
    return sum.or(map(sum.positive(), 0, ZERO, 0, 0), map(sum.negative(), 0, ZERO, 0, 0));
  }

  static FloatEstimate product(FloatEstimate a, FloatEstimate b) {
    return signed(PRODUCT, a, b);
  }

  static FloatEstimate quotient(FloatEstimate a, FloatEstimate b) {
    return signed(QUOTIENT, a, b);
  }

  private static FloatEstimate signed(Magnitudes.Table table, FloatEstimate a, FloatEstimate b) {
    return FloatEstimate.of(
        a.format(),
        table.apply(a.positive(), b.positive()) | table.apply(a.negative(), b.negative()),
        table.apply(a.positive(), b.negative()) | table.apply(a.negative(), b.positive()));
  }

  static FloatEstimate remainder(FloatEstimate a, FloatEstimate b) {
    return FloatEstimate.of(
        a.format(),
        REMAINDER.apply(a.positive(), b.magnitudes()),
        REMAINDER.apply(a.negative(), b.magnitudes()));
  }

  /** Returns the classes of {@code ldexp}. */
  static FloatEstimate scaled(FloatEstimate x, Estimate power) {
    ApInt least = power.range().signedMin();
    ApInt greatest = power.range().signedMax();
    int shrunk = least.isNegative() ? ZERO | SUBNORMAL : 0;
    int grown = greatest.isNegative() || greatest.isZero() ? 0 : NORMAL | INFINITE;
    boolean normalizes =
        least.fitsSigned(Integer.SIZE) && least.intValueExact() >= x.format().precision() - 1;
    int ofSubnormal = shrunk | grown | (normalizes ? 0 : SUBNORMAL);
    return keepingSign(x, ZERO, ofSubnormal, shrunk | NORMAL | grown, INFINITE);
  }

  /** Returns the classes of a function of one float. Of a pair, that is the first result. */
  @DontInline
  static FloatEstimate function(Intrinsic function, FloatEstimate x) {
    FloatFormat format = x.format();
    int positive = x.positive();
    int negative = x.negative();
    return switch (function) {
      case TRUNC -> keepingSign(x, ZERO, ZERO, ZERO | NORMAL, INFINITE);
      case FLOOR, CEIL, ROUND, ROUNDEVEN, RINT, NEARBYINT -> {
        // Rounding the lesser of two doubles can carry the pair past the largest number.
        int carried = format == FloatFormat.PPC_FP128 ? INFINITE : 0;
        yield keepingSign(x, ZERO, ZERO | NORMAL, ZERO | NORMAL | carried, INFINITE);
      }
      case SQRT ->
          FloatEstimate.of(
              format,
              map(positive, ZERO, NORMAL, NORMAL, INFINITE),
              map(negative, ZERO, QUIET, QUIET, QUIET));
      case FREXP -> keepingSign(x, ZERO, NORMAL, NORMAL, INFINITE);
      case MODF -> keepingSign(x, ZERO, SUBNORMAL, FINITE, ZERO);
      case EXP, EXP2, EXP10 ->
          FloatEstimate.of(
              format,
              map(positive, NORMAL, NORMAL, NORMAL | INFINITE, INFINITE)
                  | map(negative, NORMAL, NORMAL, FINITE, ZERO),
              0);
      case LOG, LOG2, LOG10 ->
          FloatEstimate.of(
              format,
              map(positive, 0, 0, FINITE, INFINITE),
              map(positive, INFINITE, NORMAL, SUBNORMAL | NORMAL, 0)
                  | map(negative, INFINITE, QUIET, QUIET, QUIET));
      case SIN, COS -> eitherSign(x, FINITE);
      case TAN -> eitherSign(x, NUMBER);
      case ASIN -> keepingSign(x, ZERO, FINITE, FINITE | QUIET, QUIET);
      case ACOS ->
          FloatEstimate.of(format, map(x.magnitudes(), NORMAL, NORMAL, FINITE | QUIET, QUIET), 0);
      case ATAN, TANH -> keepingSign(x, ZERO, FINITE, FINITE, NORMAL);
      case SINH -> keepingSign(x, ZERO, FINITE, NUMBER, INFINITE);
      case COSH ->
          FloatEstimate.of(
              format, map(x.magnitudes(), NORMAL, NORMAL, NORMAL | INFINITE, INFINITE), 0);
      default -> FloatEstimate.unknown(format);
    };
  }

  private static FloatEstimate keepingSign(
      FloatEstimate x, int ofZero, int ofSubnormal, int ofNormal, int ofInfinite) {
    return FloatEstimate.of(
        x.format(),
        map(x.positive(), ofZero, ofSubnormal, ofNormal, ofInfinite),
        map(x.negative(), ofZero, ofSubnormal, ofNormal, ofInfinite));
  }

  /** A periodic function has no value at an infinity. */
  private static FloatEstimate eitherSign(FloatEstimate x, int ofFinite) {
    int result = map(x.magnitudes(), ofFinite, ofFinite, ofFinite, QUIET);
    return FloatEstimate.of(x.format(), result, result);
  }
}
