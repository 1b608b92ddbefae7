package org.constir.folding.facts;

import static org.constir.folding.facts.Magnitudes.ANY;
import static org.constir.folding.facts.Magnitudes.INFINITE;
import static org.constir.folding.facts.Magnitudes.NAN;
import static org.constir.folding.facts.Magnitudes.NORMAL;
import static org.constir.folding.facts.Magnitudes.NUMBER;
import static org.constir.folding.facts.Magnitudes.QUIET;
import static org.constir.folding.facts.Magnitudes.SIGNALING;
import static org.constir.folding.facts.Magnitudes.SUBNORMAL;
import static org.constir.folding.facts.Magnitudes.ZERO;

import java.util.EnumSet;
import java.util.Set;
import org.constir.internal.DontInline;
import org.constir.number.ApFloat;
import org.constir.number.FloatClass;
import org.constir.number.FloatFormat;
import org.constir.number.FloatOrder;
import org.constir.number.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * The values that a float may have: its classes for each sign, and bounds on its numbers.
 *
 * @param positive the {@link Magnitudes} that it may have with its sign bit clear
 * @param negative those that it may have with its sign bit set
 * @param least a lower bound, if more is known than the classes say
 * @param greatest an upper bound, likewise
 */
public record FloatEstimate(
    FloatFormat format,
    int positive,
    int negative,
    @Nullable ApFloat least,
    @Nullable ApFloat greatest) {
  /** The place of an infinity among the classes of numbers, with zero at 0. */
  private static final int TOP_RANK = 3;

  /** Pairs of doubles are spaced unevenly, so no more is kept of them than sign and finiteness. */
  public FloatEstimate {
    if (format == FloatFormat.PPC_FP128) {
      positive |= (positive & (SUBNORMAL | NORMAL)) != 0 ? SUBNORMAL | NORMAL : 0;
      negative |= (negative & (SUBNORMAL | NORMAL)) != 0 ? SUBNORMAL | NORMAL : 0;
      least = null;
      greatest = null;
    }
  }

  public static FloatEstimate of(FloatFormat format, int positive, int negative) {
    return new FloatEstimate(format, positive, negative, null, null);
  }

  @DontInline
  public static FloatEstimate of(ApFloat value) {
    int magnitude = magnitude(value.classify());
    ApFloat bound = (magnitude & (SUBNORMAL | NORMAL)) != 0 ? value : null;
    return value.isNegative()
        ? new FloatEstimate(value.format(), 0, magnitude, bound, bound)
        : new FloatEstimate(value.format(), magnitude, 0, bound, bound);
  }

  /** Returns the floats that pass {@code is.fpclass} with a mask. */
  public static FloatEstimate ofMask(FloatFormat format, int mask) {
    int positive = 0;
    int negative = 0;
    for (FloatClass each : FloatClass.values()) {
      int magnitude = (mask & each.mask()) != 0 ? magnitude(each) : 0;
      positive |= isNegative(each) ? 0 : magnitude;
      negative |= isNegative(each) ? magnitude : magnitude & NAN;
    }
    return of(format, positive, negative);
  }

  public static FloatEstimate unknown(FloatFormat format) {
    return of(format, ANY, ANY);
  }

  public static FloatEstimate empty(FloatFormat format) {
    return of(format, 0, 0);
  }

  private static int magnitude(FloatClass of) {
    return switch (of) {
      case POSITIVE_ZERO, NEGATIVE_ZERO -> ZERO;
      case POSITIVE_SUBNORMAL, NEGATIVE_SUBNORMAL -> SUBNORMAL;
      case POSITIVE_NORMAL, NEGATIVE_NORMAL -> NORMAL;
      case POSITIVE_INFINITY, NEGATIVE_INFINITY -> INFINITE;
      case QUIET_NAN -> QUIET;
      case SIGNALING_NAN -> SIGNALING;
    };
  }

  private static boolean isNegative(FloatClass of) {
    return switch (of) {
      case NEGATIVE_ZERO, NEGATIVE_SUBNORMAL, NEGATIVE_NORMAL, NEGATIVE_INFINITY -> true;
      default -> false;
    };
  }

  public Set<FloatClass> classes() {
    Set<FloatClass> classes = EnumSet.noneOf(FloatClass.class);
    for (FloatClass each : FloatClass.values()) {
      int possible = isNegative(each) ? negative : positive | (negative & NAN);
      if ((possible & magnitude(each)) != 0) {
        classes.add(each);
      }
    }
    return classes;
  }

  /** Returns the magnitudes that it may have with either sign. */
  public int magnitudes() {
    return positive | negative;
  }

  public boolean mayBe(int magnitudes) {
    return (magnitudes() & magnitudes) != 0;
  }

  public boolean isEmpty() {
    return magnitudes() == 0;
  }

  /** Returns the one number that it can be, if there is one. */
  public @Nullable ApFloat value() {
    boolean oneClass = Integer.bitCount(positive) + Integer.bitCount(negative) == 1;
    if (!oneClass || mayBe(NAN)) {
      return null;
    } else if (mayBe(ZERO)) {
      return ApFloat.zero(format, negative != 0);
    } else if (mayBe(INFINITE)) {
      return ApFloat.infinity(format, negative != 0);
    }
    ApFloat min = min();
    return min.equals(max()) ? min : null;
  }

  /** Returns the part that has some magnitudes. */
  public FloatEstimate only(int magnitudes) {
    return only(magnitudes, magnitudes);
  }

  /** Returns the part that has some magnitudes, for each sign. */
  public FloatEstimate only(int ifPositive, int ifNegative) {
    return new FloatEstimate(format, positive & ifPositive, negative & ifNegative, least, greatest);
  }

  /** Returns this, or any value of some more classes. */
  public FloatEstimate or(int morePositive, int moreNegative) {
    return (morePositive | moreNegative) == 0
        ? this
        : union(of(format, morePositive, moreNegative));
  }

  /** Returns this with a zero of either sign, if it has one of some sign. */
  public FloatEstimate withUnsignedZero() {
    int zero = magnitudes() & ZERO;
    return new FloatEstimate(format, positive | zero, negative | zero, least, greatest);
  }

  public FloatEstimate negate() {
    return new FloatEstimate(
        format,
        /* positive= */ negative,
        /* negative= */ positive,
        greatest == null ? null : greatest.negate(),
        least == null ? null : least.negate());
  }

  public FloatEstimate abs() {
    return isBounded() ? only(ANY, 0).union(only(0, ANY).negate()) : of(format, magnitudes(), 0);
  }

  @DontInline
  public FloatEstimate union(FloatEstimate other) {
    ApFloat lower = null;
    ApFloat upper = null;
    if (!mayBe(NUMBER) || !other.mayBe(NUMBER)) {
      lower = mayBe(NUMBER) ? least : other.least;
      upper = mayBe(NUMBER) ? greatest : other.greatest;
    } else if (isBounded() || other.isBounded()) {
      lower = min().minimum(other.min());
      upper = max().maximum(other.max());
    }
    return new FloatEstimate(
        format, positive | other.positive, negative | other.negative, lower, upper);
  }

  private boolean isBounded() {
    return least != null || greatest != null;
  }

  public FloatEstimate intersect(FloatEstimate other) {
    FloatEstimate common = only(other.positive, other.negative);
    common = other.least == null ? common : common.atLeast(other.least);
    return other.greatest == null ? common : common.atMost(other.greatest);
  }

  /** Returns this without the numbers below a bound. */
  @DontInline
  public FloatEstimate atLeast(ApFloat bound) {
    if (!mayBe(NUMBER)) {
      return this;
    } else if (isLess(max(), bound)) {
      return only(NAN);
    }
    int magnitude = magnitude(bound.classify());
    ApFloat lower = least != null && isLess(bound, least) ? least : bound;
    return bound.isNegative() || bound.isZero()
        ? new FloatEstimate(
            format, positive, negative & ((2 * magnitude - 1) | NAN), lower, greatest)
        : new FloatEstimate(format, positive & -magnitude, negative & NAN, lower, greatest);
  }

  /** Returns this without the numbers above a bound. */
  @DontInline
  public FloatEstimate atMost(ApFloat bound) {
    return negate().atLeast(bound.negate()).negate();
  }

  /** Returns the {@linkplain FloatOrders ways} in which this may compare with another. */
  @DontInline
  public int orders(FloatEstimate other) {
    int orders = mayBe(NAN) || other.mayBe(NAN) ? FloatOrders.UNORDERED : 0;
    if (mayBe(NUMBER) && other.mayBe(NUMBER)) {
      orders |= mayBeLess(other) ? FloatOrders.LESS : 0;
      orders |= other.mayBeLess(this) ? FloatOrders.GREATER : 0;
      orders |= intersect(other.withUnsignedZero()).mayBe(NUMBER) ? FloatOrders.EQUAL : 0;
    }
    return orders;
  }

  private boolean mayBeLess(FloatEstimate other) {
    int byClass = lowestRank() - other.highestRank();
    return byClass != 0 ? byClass < 0 : isLess(min(), other.max());
  }

  /** Returns the values that can compare in one of some ways with one of the others. */
  @DontInline
  public FloatEstimate where(int orders, FloatEstimate other) {
    boolean unordered = (orders & FloatOrders.UNORDERED) != 0;
    if (unordered && other.mayBe(NAN)) {
      return this;
    }
    FloatEstimate allowed = only(unordered ? NAN : 0);
    if (other.mayBe(NUMBER)) {
      FloatEstimate numbers = only(NUMBER);
      if ((orders & FloatOrders.EQUAL) != 0) {
        allowed = allowed.union(numbers.intersect(other.withUnsignedZero()));
      }
      if ((orders & FloatOrders.GREATER) != 0) {
        allowed = allowed.union(numbers.above(other.min()));
      }
      if ((orders & FloatOrders.LESS) != 0) {
        allowed = allowed.union(numbers.negate().above(other.max().negate()).negate());
      }
    }
    return allowed;
  }

  @DontInline
  private FloatEstimate above(ApFloat bound) {
    if (bound.isInfinite()) {
      return bound.isNegative() ? only(NUMBER, NUMBER & ~INFINITE) : empty(format);
    } else if (bound.isZero()) {
      return only(NUMBER & ~ZERO, 0);
    } else if (format == FloatFormat.PPC_FP128) {
      return atLeast(bound);
    }
    return atLeast(bound.add(ApFloat.smallest(format, false), Rounding.TOWARD_POSITIVE).value());
  }

  private static boolean isLess(ApFloat a, ApFloat b) {
    return a.compare(b) == FloatOrder.LESS;
  }

  // The rest needs at least one number.

  private int lowestRank() {
    return lowestRank(positive & NUMBER, negative & NUMBER);
  }

  private int highestRank() {
    return -lowestRank(/* positive= */ negative & NUMBER, /* negative= */ positive & NUMBER);
  }

  private static int lowestRank(int positive, int negative) {
    return negative != 0
        ? -Integer.numberOfTrailingZeros(Integer.highestOneBit(negative))
        : Integer.numberOfTrailingZeros(positive);
  }

  @DontInline
  private ApFloat min() {
    ApFloat ofClass = leastOfRank(lowestRank());
    return least != null && isLess(ofClass, least) ? least : ofClass;
  }

  @DontInline
  private ApFloat max() {
    ApFloat ofClass = leastOfRank(-highestRank()).negate();
    return greatest != null && isLess(greatest, ofClass) ? greatest : ofClass;
  }

  /** Returns the format in which bounds are given. A double stands for a pair of its class. */
  public static FloatFormat boundsFormat(FloatFormat format) {
    return format == FloatFormat.PPC_FP128 ? FloatFormat.DOUBLE : format;
  }

  @DontInline
  private ApFloat leastOfRank(int rank) {
    FloatFormat format = boundsFormat(this.format);
    return switch (rank) {
      case -TOP_RANK, TOP_RANK -> ApFloat.infinity(format, rank < 0);
      case -2 -> ApFloat.largest(format, true);
      case -1 -> ApFloat.smallest(format, false).subtract(ApFloat.smallestNormal(format, false));
      case 0 -> ApFloat.zero(format, false);
      case 1 -> ApFloat.smallest(format, false);
      default -> ApFloat.smallestNormal(format, false);
    };
  }
}
