package org.constir.folding.analysis;

import static org.constir.folding.facts.Magnitudes.NAN;
import static org.constir.folding.facts.Magnitudes.NUMBER;
import static org.constir.folding.facts.Magnitudes.QUIET;
import static org.constir.folding.facts.Magnitudes.SIGNALING;

import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.FloatOrders;
import org.constir.ir.Intrinsic;
import org.constir.number.FloatOrder;

/**
 * One of the six minima and maxima of floats.
 *
 * @param winning how the operand that it picks compares with the other
 * @param passed the kinds of NaN that make its result a NaN, whatever the other operand
 */
public record Extremum(FloatOrder winning, int passed) {
  public static Extremum of(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case MINIMUM -> new Extremum(FloatOrder.LESS, NAN);
      case MAXIMUM -> new Extremum(FloatOrder.GREATER, NAN);
      case MINNUM -> new Extremum(FloatOrder.LESS, SIGNALING);
      case MAXNUM -> new Extremum(FloatOrder.GREATER, SIGNALING);
      case MINIMUMNUM -> new Extremum(FloatOrder.LESS, 0);
      case MAXIMUMNUM -> new Extremum(FloatOrder.GREATER, 0);
      default -> throw new AssertionError(intrinsic);
    };
  }

  FloatEstimate estimate(FloatEstimate a, FloatEstimate b) {
    boolean mayBeNaN = a.mayBe(passed) || b.mayBe(passed) || (a.mayBe(NAN) && b.mayBe(NAN));
    int nans = mayBeNaN ? QUIET | ((a.magnitudes() | b.magnitudes()) & NAN) : 0;
    return picked(a, b).union(picked(b, a)).or(nans, nans);
  }

  /** Returns the numbers of one operand that can be the result. */
  private FloatEstimate picked(FloatEstimate operand, FloatEstimate other) {
    FloatEstimate numbers = operand.only(NUMBER);
    return passed != NAN && other.mayBe(NAN)
        ? numbers
        : numbers.where(FloatOrders.of(winning) | FloatOrders.EQUAL, other);
  }
}
