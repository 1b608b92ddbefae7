package org.constir.number;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FP128;
import static org.constir.number.Rounding.NEAREST_EVEN;
import static org.constir.number.Rounding.TOWARD_NEGATIVE;
import static org.constir.number.Rounding.TOWARD_POSITIVE;
import static org.constir.number.Rounding.TOWARD_ZERO;

/** Functions of the C library that follow from the basic operations, in any format. */
final class DerivedOperations {
  private DerivedOperations() {}

  static Rounded<ApFloat> positiveDifference(ApFloat x, ApFloat y, Rounding rounding) {
    FloatOrder order = x.compare(y);
    return order == FloatOrder.LESS || order == FloatOrder.EQUAL
        ? ApFloat.of(0.0).convert(x.format(), rounding)
        : x.subtract(y, rounding);
  }

  static Rounded<ApFloat> logB(ApFloat x) {
    if (x.isZero()) {
      ApFloat infinity = ApFloat.infinity(DOUBLE, /* negative= */ true).convert(x.format());
      return new Rounded<>(infinity, FloatStatus.DIVISION_BY_ZERO);
    } else if (!x.isFinite()) {
      return x.isNaN() ? SoftFloat.firstNaN(x, x) : Rounded.exact(x.abs());
    }
    return ApFloat.fromSigned(
        x.format(), ApInt.of(Integer.SIZE, x.frexpExponent() - 1), NEAREST_EVEN);
  }

  static Rounded<ApFloat> nextAfter(ApFloat x, ApFloat goal) {
    FloatFormat format = x.format();
    checkArgument(format != FloatFormat.PPC_FP128, "%s has no fixed last place", format);
    // Only a pair of doubles can lose bits here, and x has none so far down.
    Rounded<ApFloat> wide = goal.convert(FP128, TOWARD_ZERO);
    FloatOrder order =
        x.convert(FP128)
            .compare(wide.status().isInexact() ? wide.value().withBit(0) : wide.value());
    if (order == FloatOrder.UNORDERED) {
      return x.add(goal.convert(format), NEAREST_EVEN);
    } else if (order == FloatOrder.EQUAL) {
      return Rounded.exact(goal.convert(format));
    } else if (x.isInfinite()) {
      return Rounded.exact(ApFloat.largest(format, x.isNegative()));
    }
    // A step by the least of all numbers, rounded its way, moves by one place.
    ApFloat least = ApFloat.smallest(format, /* negative= */ false);
    Rounded<ApFloat> step =
        order == FloatOrder.LESS
            ? x.add(least, TOWARD_POSITIVE)
            : x.subtract(least, TOWARD_NEGATIVE);
    ApFloat next = step.value();
    if (step.status().isOverflow() || step.status().isUnderflow()) {
      return step;
    }
    return next.isNormal()
        ? Rounded.exact(next)
        : new Rounded<>(next.isZero() ? next.copySign(x) : next, FloatStatus.TOO_SMALL);
  }
}
