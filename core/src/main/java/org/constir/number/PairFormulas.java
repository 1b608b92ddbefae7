package org.constir.number;

import static org.constir.number.DoubleDouble.head;
import static org.constir.number.DoubleDouble.pair;
import static org.constir.number.DoubleDouble.tail;

import java.util.function.BinaryOperator;

/**
 * Sums and products of ppc_fp128 values, by the formulas of Dekker and Linnainmaa: operate on the
 * heads, recover that rounding error, and add it to the small terms. Each step rounds to a double
 * in the given mode, so the order of the steps decides the last bits. That order is LLVM's, and so
 * are the signs of zeros, infinities and NaNs, which are not always those of IEEE 754.
 */
final class PairFormulas {
  private final Rounding rounding;

  private PairFormulas(Rounding rounding) {
    this.rounding = rounding;
  }

  static Rounded<ApFloat> add(ApFloat a, ApFloat b, Rounding rounding) {
    ApFloat sum = new PairFormulas(rounding).sum(a, b);
    return withFlags(sum, a, b, (x, y) -> x.plus(y, rounding));
  }

  static Rounded<ApFloat> subtract(ApFloat a, ApFloat b, Rounding rounding) {
    ApFloat difference = new PairFormulas(rounding).sum(a.negate(), b).negate();
    return withFlags(difference, a, b, Dyadic::minus);
  }

  static Rounded<ApFloat> multiply(ApFloat a, ApFloat b, Rounding rounding) {
    return withFlags(new PairFormulas(rounding).product(a, b), a, b, Dyadic::times);
  }

  private ApFloat sum(ApFloat a, ApFloat b) {
    if (a.isNaN() || b.isNaN()) {
      return a.isNaN() ? a : b;
    } else if (a.isZero() || b.isZero()) {
      return a.isZero() ? b : a;
    } else if (a.isInfinite() && b.isInfinite() && a.isNegative() != b.isNegative()) {
      return pair(ApFloat.nan(FloatFormat.DOUBLE).copySign(a));
    } else if (a.isInfinite() || b.isInfinite()) {
      return a.isInfinite() ? a : b;
    }
    ApFloat heads = plus(head(a), head(b));
    if (heads.isInfinite()) {
      return sumNearOverflow(a, b);
    }
    ApFloat excess = minus(head(a), heads);
    ApFloat error = minus(plus(excess, head(b)), minus(plus(excess, heads), head(a)));
    ApFloat rest = plus(plus(error, tail(a)), tail(b));
    return rest.isZero() && !rest.isNegative() ? pair(heads) : joined(heads, rest);
  }

  /** The tails may bring the sum back into range, so this adds from the smallest term up. */
  private ApFloat sumNearOverflow(ApFloat a, ApFloat b) {
    boolean firstIsLarger = head(a).abs().compare(head(b).abs()) == FloatOrder.GREATER;
    ApFloat larger = head(firstIsLarger ? a : b);
    ApFloat smaller = head(firstIsLarger ? b : a);
    ApFloat tails = plus(tail(b), tail(a));
    ApFloat total = plus(plus(tails, smaller), larger);
    return total.isFinite()
        ? pair(total, plus(plus(minus(larger, total), smaller), tails))
        : pair(total);
  }

  private ApFloat product(ApFloat a, ApFloat b) {
    if (a.isNaN() || b.isNaN()) {
      return a.isNaN() ? a : b;
    } else if ((a.isZero() && b.isInfinite()) || (a.isInfinite() && b.isZero())) {
      return ApFloat.nan(a.format());
    } else if (a.isZero() || a.isInfinite()) {
      return a;
    } else if (b.isZero() || b.isInfinite()) {
      return b;
    }
    ApFloat heads = times(head(a), head(b));
    if (heads.isZero() || heads.isInfinite()) {
      return pair(heads);
    }
    ApFloat error = head(a).fusedMultiplyAdd(head(b), heads.negate(), rounding).value();
    ApFloat crossTerms = plus(times(head(a), tail(b)), times(tail(a), head(b)));
    return joined(heads, plus(error, crossTerms));
  }

  /** Returns the pair for a sum of two doubles, of which the second is much the smaller. */
  private ApFloat joined(ApFloat large, ApFloat small) {
    ApFloat total = plus(large, small);
    return total.isFinite() ? pair(total, plus(minus(large, total), small)) : pair(total);
  }

  private ApFloat plus(ApFloat x, ApFloat y) {
    return x.add(y, rounding).value();
  }

  private ApFloat minus(ApFloat x, ApFloat y) {
    return x.subtract(y, rounding).value();
  }

  private ApFloat times(ApFloat x, ApFloat y) {
    return x.multiply(y, rounding).value();
  }

  /** Judges the result against the exact one, since the flags of the steps say little about it. */
  private static Rounded<ApFloat> withFlags(
      ApFloat result, ApFloat a, ApFloat b, BinaryOperator<Dyadic> operation) {
    if (result.isNaN() || !a.isFinite() || !b.isFinite()) {
      boolean passedOn = (a.isNaN() || b.isNaN()) && !a.isSignaling() && !b.isSignaling();
      return new Rounded<>(
          result, result.isNaN() && !passedOn ? FloatStatus.INVALID : FloatStatus.OK);
    }
    Dyadic exact = operation.apply(Dyadic.of(a), Dyadic.of(b));
    if (result.isInfinite() || exact.leadingExponent() > result.format().maxExponent()) {
      return new Rounded<>(result, FloatStatus.TOO_LARGE);
    } else if (exact.minus(Dyadic.of(result)).isZero()) {
      return Rounded.exact(result);
    }
    boolean tiny = exact.leadingExponent() < result.format().minExponent();
    return new Rounded<>(result, tiny ? FloatStatus.TOO_SMALL : FloatStatus.INEXACT);
  }
}
