package org.constir.folding;

import static org.constir.folding.Transfers.maxSigned;
import static org.constir.folding.Transfers.minSigned;
import static org.constir.folding.Transfers.minUnsigned;

import org.constir.ir.CastOpcode;
import org.constir.ir.Flags;
import org.constir.number.ApInt;

/** The ranges of sums, products and quotients. */
final class RangeArithmetic {
  private RangeArithmetic() {}

  static IntRange add(IntRange a, IntRange b, Flags flags) {
    IntRange sum =
        a.isFull() || b.isFull() || a.span().addOverflowsUnsigned(b.span())
            ? IntRange.full(a.width())
            : IntRange.closed(a.first.add(b.first), a.last.add(b.last));
    if (flags.contains(Flags.NSW)) {
      boolean alwaysWraps =
          (!a.signedMin().isNegative() && a.signedMin().addOverflowsSigned(b.signedMin()))
              || (a.signedMax().isNegative() && a.signedMax().addOverflowsSigned(b.signedMax()));
      sum = alwaysWraps ? IntRange.empty(a.width()) : sum.intersect(addSaturatingSigned(a, b));
    }
    if (flags.contains(Flags.NUW)) {
      boolean alwaysWraps = a.unsignedMin().addOverflowsUnsigned(b.unsignedMin());
      sum = alwaysWraps ? IntRange.empty(a.width()) : sum.intersect(addSaturatingUnsigned(a, b));
    }
    return sum;
  }

  /** {@code a - b} is {@code ~(~a + b)}, and wraps exactly when that sum does. */
  static IntRange subtract(IntRange a, IntRange b, Flags flags) {
    return add(a.not(), b, flags).not();
  }

  static IntRange addSaturatingUnsigned(IntRange a, IntRange b) {
    return IntRange.closed(
        a.unsignedMin().addSaturatingUnsigned(b.unsignedMin()),
        a.unsignedMax().addSaturatingUnsigned(b.unsignedMax()));
  }

  static IntRange addSaturatingSigned(IntRange a, IntRange b) {
    return IntRange.closed(
        a.signedMin().addSaturatingSigned(b.signedMin()),
        a.signedMax().addSaturatingSigned(b.signedMax()));
  }

  /** Takes the exact products in twice the width, as unsigned and as signed, and truncates them. */
  static IntRange multiply(IntRange a, IntRange b, Flags flags) {
    int width = a.width();
    if (width > Transfers.WIDEST_PRODUCT) {
      return IntRange.full(width);
    }
    IntRange unsigned =
        IntRange.closed(
            unsignedProduct(a.unsignedMin(), b.unsignedMin()),
            unsignedProduct(a.unsignedMax(), b.unsignedMax()));
    IntRange signed = signedProducts(a.signedMin(), b).union(signedProducts(a.signedMax(), b));
    IntRange product =
        unsigned
            .cast(CastOpcode.TRUNC, flags.intersect(Flags.NUW), width)
            .intersect(signed.cast(CastOpcode.TRUNC, flags.intersect(Flags.NSW), width))
            .intersect(
                b.isSingle()
                    ? multiples(a, b.first)
                    : a.isSingle() ? multiples(b, a.first) : IntRange.full(width));
    // With both flags, a negative factor can only be multiplied by 0 or 1.
    return flags.contains(Flags.NUW.with(Flags.NSW)) && (exceedsOne(a) || exceedsOne(b))
        ? product.nonNegativePart()
        : product;
  }

  /** Returns the products with one number, wherever the range wraps. */
  private static IntRange multiples(IntRange range, ApInt factor) {
    ApInt step = factor.abs();
    if (range.span().multiplyOverflowsUnsigned(step)) {
      return IntRange.full(range.width());
    }
    IntRange products = IntRange.closed(range.first.multiply(step), range.last.multiply(step));
    return factor.isNegative() ? products.negate() : products;
  }

  private static boolean exceedsOne(IntRange range) {
    return !range.signedMin().isNegative() && !range.signedMin().fitsUnsigned(1);
  }

  private static ApInt unsignedProduct(ApInt a, ApInt b) {
    return a.zeroExtend(2 * a.width()).multiply(b.zeroExtend(2 * a.width()));
  }

  private static IntRange signedProducts(ApInt factor, IntRange range) {
    int wide = 2 * factor.width();
    ApInt one = factor.signExtend(wide).multiply(range.signedMin().signExtend(wide));
    ApInt other = factor.signExtend(wide).multiply(range.signedMax().signExtend(wide));
    return IntRange.closed(minSigned(one, other), maxSigned(one, other));
  }

  static IntRange divideUnsigned(IntRange a, IntRange b, Flags flags) {
    int width = a.width();
    if (a.isEmpty() || b.unsignedMax().isZero()) {
      return IntRange.empty(width);
    } else if (width > Transfers.WIDEST_PRODUCT) {
      return IntRange.closed(ApInt.zero(width), a.unsignedMax());
    }
    ApInt least = a.unsignedMin().divideUnsigned(b.unsignedMax());
    if (flags.contains(Flags.EXACT) && !least.multiply(b.unsignedMax()).equals(a.unsignedMin())) {
      least = least.add(ApInt.one(width));
    }
    return IntRange.unsigned(least, a.unsignedMax().divideUnsigned(leastNonZero(b)));
  }

  private static ApInt leastNonZero(IntRange range) {
    if (!range.unsignedMin().isZero()) {
      return range.unsignedMin();
    }
    return range.last.isZero() ? range.first : ApInt.one(range.width());
  }

  /** Divides the magnitudes, for each pair of signs. */
  static IntRange divideSigned(IntRange a, IntRange b, Flags flags) {
    if (a.isFull() && b.isFull()) {
      return a;
    } else if (a.width() == 1) {
      // On one bit, -1 is also 1, and the folder divides by that.
      return divideUnsigned(a, b, flags);
    }
    IntRange divisors =
        a.isSingle() && a.first.isSignedMin() ? b.without(ApInt.allOnes(a.width())) : b;
    IntRange plusA = a.nonNegativePart();
    IntRange minusA = a.negativePart().negate();
    IntRange plusB = divisors.nonNegativePart();
    IntRange minusB = divisors.negativePart().negate();
    IntRange positive =
        divideUnsigned(plusA, plusB, flags)
            .union(divideUnsigned(minusA, minusB, flags).nonNegativePart());
    IntRange negative =
        divideUnsigned(plusA, minusB, flags).union(divideUnsigned(minusA, plusB, flags));
    return positive.union(negative.negate());
  }

  static IntRange remainderUnsigned(IntRange a, IntRange b) {
    int width = a.width();
    if (a.isEmpty() || b.unsignedMax().isZero()) {
      return IntRange.empty(width);
    }
    ApInt min = a.unsignedMin();
    ApInt max = a.unsignedMax();
    if (max.compareUnsigned(leastNonZero(b)) < 0) {
      return a;
    } else if (b.isSingle()
        && width <= Transfers.WIDEST_PRODUCT
        && min.divideUnsigned(b.first).equals(max.divideUnsigned(b.first))) {
      return IntRange.closed(min.remainderUnsigned(b.first), max.remainderUnsigned(b.first));
    }
    return IntRange.closed(
        ApInt.zero(width), minUnsigned(max, b.unsignedMax().subtract(ApInt.one(width))));
  }

  /** A remainder is that of the magnitudes, with the sign of the dividend. */
  static IntRange remainderSigned(IntRange a, IntRange b) {
    IntRange divisors = abs(b);
    return remainderUnsigned(a.nonNegativePart(), divisors)
        .union(remainderUnsigned(a.negativePart().negate(), divisors).negate());
  }

  /** Returns the magnitudes, as unsigned values. */
  static IntRange abs(IntRange range) {
    IntRange plus = range.nonNegativePart();
    IntRange minus = range.negativePart().negate();
    return IntRange.unsigned(
        minUnsigned(plus.unsignedMin(), minus.unsignedMin()),
        Transfers.maxUnsigned(plus.unsignedMax(), minus.unsignedMax()));
  }
}
