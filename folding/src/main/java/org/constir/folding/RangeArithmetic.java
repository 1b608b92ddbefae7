package org.constir.folding;

import static org.constir.folding.Transfers.maxSigned;
import static org.constir.folding.Transfers.minSigned;
import static org.constir.folding.Transfers.minUnsigned;

import java.util.Optional;
import org.constir.internal.DontInline;
import org.constir.ir.CastOpcode;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;

/** The ranges of sums, products and quotients. */
final class RangeArithmetic {
  private RangeArithmetic() {}

  @DontInline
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

  @DontInline
  static IntRange addSaturatingUnsigned(IntRange a, IntRange b) {
    return IntRange.closed(
        a.unsignedMin().addSaturatingUnsigned(b.unsignedMin()),
        a.unsignedMax().addSaturatingUnsigned(b.unsignedMax()));
  }

  @DontInline
  static IntRange addSaturatingSigned(IntRange a, IntRange b) {
    return IntRange.closed(
        a.signedMin().addSaturatingSigned(b.signedMin()),
        a.signedMax().addSaturatingSigned(b.signedMax()));
  }

  /** Takes the exact products in twice the width, as unsigned and as signed, and truncates them. */
  @DontInline
  static IntRange multiply(IntRange a, IntRange b, Flags flags) {
    int width = a.width();
    if (width > Transfers.WIDEST_PRODUCT) {
      return IntRange.full(width);
    }
    IntRange unsigned =
        unsignedProducts(a, b).cast(CastOpcode.TRUNC, flags.intersect(Flags.NUW), width);
    IntRange signed =
        signedProducts(a, b).cast(CastOpcode.TRUNC, flags.intersect(Flags.NSW), width);
    IntRange product = unsigned.intersect(signed);
    if (a.isSingle() || b.isSingle()) {
      product = product.intersect(b.isSingle() ? multiples(a, b.first) : multiples(b, a.first));
    }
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

  private static IntRange unsignedProducts(IntRange a, IntRange b) {
    int wide = 2 * a.width();
    return IntRange.closed(
        a.unsignedMin().zeroExtend(wide).multiply(b.unsignedMin().zeroExtend(wide)),
        a.unsignedMax().zeroExtend(wide).multiply(b.unsignedMax().zeroExtend(wide)));
  }

  private static IntRange signedProducts(IntRange a, IntRange b) {
    return signedProducts(a.signedMin(), b).union(signedProducts(a.signedMax(), b));
  }

  @DontInline
  private static IntRange signedProducts(ApInt factor, IntRange range) {
    int wide = 2 * factor.width();
    ApInt one = factor.signExtend(wide).multiply(range.signedMin().signExtend(wide));
    ApInt other = factor.signExtend(wide).multiply(range.signedMax().signExtend(wide));
    return IntRange.closed(minSigned(one, other), maxSigned(one, other));
  }

  /** Returns whether the exact results of an overflow intrinsic are all or none out of range. */
  static Optional<Boolean> overflows(Intrinsic intrinsic, IntRange a, IntRange b) {
    return switch (intrinsic) {
      case UADD_WITH_OVERFLOW -> a.not().compare(IntPredicate.ULT, b);
      case USUB_WITH_OVERFLOW -> a.compare(IntPredicate.ULT, b);
      case SADD_WITH_OVERFLOW -> signedSumOverflows(a, b);
      case SSUB_WITH_OVERFLOW -> signedSumOverflows(a.not(), b);
      case UMUL_WITH_OVERFLOW, SMUL_WITH_OVERFLOW ->
          productOverflows(intrinsic == Intrinsic.SMUL_WITH_OVERFLOW, a, b);
      default ->
          throw new IllegalArgumentException(intrinsic.mnemonic() + " does not report overflow");
    };
  }

  private static Optional<Boolean> signedSumOverflows(IntRange a, IntRange b) {
    if (!a.signedMin().addOverflowsSigned(b.signedMin())
        && !a.signedMax().addOverflowsSigned(b.signedMax())) {
      return Optional.of(false);
    }
    return add(a, b, Flags.NSW).isEmpty() ? Optional.of(true) : Optional.empty();
  }

  private static Optional<Boolean> productOverflows(boolean signed, IntRange a, IntRange b) {
    int width = a.width();
    if (width > Transfers.WIDEST_PRODUCT) {
      return Optional.empty();
    }
    IntRange all = IntRange.full(width);
    IntRange fitting =
        signed ? all.signExtendOrTruncate(2 * width) : all.zeroExtendOrTruncate(2 * width);
    IntRange exact = signed ? signedProducts(a, b) : unsignedProducts(a, b);
    if (fitting.contains(exact)) {
      return Optional.of(false);
    }
    return fitting.intersect(exact).isEmpty() ? Optional.of(true) : Optional.empty();
  }

  @DontInline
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
  @DontInline
  static IntRange divideSigned(IntRange a, IntRange b, Flags flags) {
    if ((a.isFull() && b.isFull()) || b.unsignedMax().isOne()) {
      return a;
    } else if (a.width() == 1) {
      // On one bit, -1 is also 1, and the folder divides by that.
      return divideUnsigned(a, b, flags);
    }
    IntRange plusA = a.nonNegativePart();
    IntRange minusA = a.negativePart().negate();
    IntRange plusB = b.intersect(IntRange.of(ApInt.one(a.width()), ApInt.signedMin(a.width())));
    IntRange minusB = b.negativePart().negate();
    // The least value cannot be divided by -1.
    boolean onlyLeast = minusA.first.isSignedMin();
    IntRange safeB = onlyLeast ? minusB.without(ApInt.one(a.width())) : minusB;
    IntRange positive =
        divideUnsigned(plusA, plusB, flags)
            .union(divideUnsigned(minusA, safeB, flags).nonNegativePart());
    IntRange negative =
        divideUnsigned(plusA, minusB, flags).union(divideUnsigned(minusA, plusB, flags));
    return positive.union(negative.negate());
  }

  @DontInline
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
  @DontInline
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
