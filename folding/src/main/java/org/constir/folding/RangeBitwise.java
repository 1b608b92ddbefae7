package org.constir.folding;

import static org.constir.folding.Transfers.maxSigned;
import static org.constir.folding.Transfers.maxUnsigned;
import static org.constir.folding.Transfers.minSigned;
import static org.constir.folding.Transfers.signBits;
import static org.constir.folding.Transfers.upToHighestOne;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Flags;
import org.constir.number.ApInt;

/** The ranges of bitwise operations and shifts. */
final class RangeBitwise {
  private RangeBitwise() {}

  @DontInline
  static IntRange or(IntRange a, IntRange b, Flags flags) {
    IntRange result = byPieces(a, b, (x, y) -> IntRange.closed(leastOr(x, y), greatestOr(x, y)));
    return flags.contains(Flags.DISJOINT)
        ? result.intersect(RangeArithmetic.add(a, b, Flags.NUW.with(Flags.NSW)))
        : result;
  }

  @DontInline
  static IntRange xor(IntRange a, IntRange b) {
    if (a.isFull() || b.isFull()) {
      return IntRange.full(a.width());
    } else if (a.isSingle() && !b.isSingle()) {
      return xor(b, a);
    } else if (b.isSingle() && b.first.isSignedMin()) {
      return a.add(b);
    }
    return byPieces(a, b, RangeBitwise::xorOfPieces);
  }

  /** {@code a ^ b} is {@code (a & ~b) | (~a & b)}. */
  private static IntRange xorOfPieces(IntRange a, IntRange b) {
    ApInt zero = ApInt.zero(a.width());
    return IntRange.closed(
        greatestOr(a.not(), b).and(greatestOr(a, b.not())).not(),
        greatestOr(
            IntRange.closed(zero, leastOr(a.not(), b).not()),
            IntRange.closed(zero, leastOr(a, b.not()).not())));
  }

  /** Applies a function to the pieces on each side of the unsigned wrap, and joins the results. */
  static IntRange byPieces(IntRange range, UnaryOperator<IntRange> function) {
    if (!range.wrapsUnsigned()) {
      return function.apply(range);
    }
    return function
        .apply(IntRange.closed(ApInt.zero(range.width()), range.last))
        .union(function.apply(IntRange.closed(range.first, ApInt.allOnes(range.width()))));
  }

  private static IntRange byPieces(IntRange a, IntRange b, BinaryOperator<IntRange> function) {
    return byPieces(a, x -> byPieces(b, y -> function.apply(x, y)));
  }

  /** Returns a mask of the bits under the prefix that all values of a piece share. */
  private static ApInt varying(IntRange piece) {
    return upToHighestOne(piece.first.xor(piece.last));
  }

  /** One operand can rise to a bit that the other has anyway, and so clear its own bits below. */
  @DontInline
  private static ApInt leastOr(IntRange a, IntRange b) {
    ApInt risesA = a.first.not().and(b.first).and(varying(a));
    ApInt risesB = b.first.not().and(a.first).and(varying(b));
    return risesA.compareUnsigned(risesB) >= 0
        ? a.first.and(upToHighestOne(risesA).not()).or(b.first)
        : b.first.and(upToHighestOne(risesB).not()).or(a.first);
  }

  /** One operand can give up a bit that both have, and so set all the bits below. */
  @DontInline
  private static ApInt greatestOr(IntRange a, IntRange b) {
    ApInt spare = a.last.and(b.last).and(varying(a).or(varying(b)));
    return a.last.or(b.last).or(upToHighestOne(spare));
  }

  @DontInline
  static IntRange shift(BinaryOpcode opcode, IntRange value, IntRange amount, Flags flags) {
    int width = value.width();
    IntRange valid =
        amount.intersect(IntRange.closed(ApInt.zero(width), ApInt.of(width, width - 1)));
    int least = Transfers.atMost(valid.unsignedMin(), width);
    int most = Transfers.atMost(valid.unsignedMax(), width - 1);
    if (flags.contains(Flags.EXACT)) {
      most = Math.min(most, RangeIntrinsics.mostTrailingZeros(value));
    }
    if (least > most) {
      return IntRange.empty(width);
    } else if (most == 0) {
      return value;
    } else if (opcode == BinaryOpcode.SHL) {
      return shiftLeft(value, least, most, flags);
    }
    IntRange result =
        opcode == BinaryOpcode.LSHR
            ? IntRange.closed(
                value.unsignedMin().shiftRightLogical(most),
                value.unsignedMax().shiftRightLogical(least))
            : shiftRightArithmetic(value.signedMin(), value.signedMax(), least, most);
    ApInt zero = ApInt.zero(width);
    return flags.contains(Flags.EXACT) && !value.contains(zero) ? result.without(zero) : result;
  }

  private static IntRange shiftRightArithmetic(ApInt min, ApInt max, int least, int most) {
    return IntRange.closed(
        minSigned(min.shiftRightArithmetic(least), min.shiftRightArithmetic(most)),
        maxSigned(max.shiftRightArithmetic(least), max.shiftRightArithmetic(most)));
  }

  @DontInline
  private static IntRange shiftLeft(IntRange value, int least, int most, Flags flags) {
    int width = value.width();
    IntRange result =
        least == most && value.span().leadingZeros() >= least
            ? IntRange.closed(value.first.shiftLeft(least), value.last.shiftLeft(least))
            : IntRange.closed(ApInt.zero(width), ApInt.allOnes(width).shiftLeft(least));
    if (flags.contains(Flags.NUW) || most <= value.unsignedMax().leadingZeros()) {
      result = result.intersect(shiftLeftUnder(0, value, least, most));
    } else if (value.signedMax().isNegative() && most <= value.signedMin().leadingOnes()) {
      // Only ones are shifted out, so the unsigned order is kept.
      result =
          result.intersect(
              IntRange.closed(value.first.shiftLeft(most), value.last.shiftLeft(least)));
    }
    if (flags.contains(Flags.NSW) || most < value.signBits()) {
      IntRange negative =
          shiftLeftNegative(value.negativePart(), least, flags.contains(Flags.NUW) ? 0 : most);
      result =
          result.intersect(shiftLeftUnder(1, value.nonNegativePart(), least, most).union(negative));
    }
    return result;
  }

  /** Returns the results of those left shifts that keep the highest {@code clear} bits clear. */
  @DontInline
  private static IntRange shiftLeftUnder(int clear, IntRange value, int least, int most) {
    int width = value.width();
    int reach = Math.min(most, value.unsignedMin().leadingZeros() - clear);
    if (value.isEmpty() || least > reach) {
      return IntRange.empty(width);
    }
    // The greatest value goes as far as it fits. A longer shift takes a smaller one, all ones.
    int fit = value.unsignedMax().leadingZeros() - clear;
    ApInt greatest =
        fit < least ? ApInt.zero(width) : value.unsignedMax().shiftLeft(Math.min(fit, reach));
    if (fit < reach) {
      int amount = Math.max(least, fit + 1);
      ApInt ones = ApInt.lowBitsSet(width, width - clear - amount);
      greatest = maxUnsigned(greatest, ones.shiftLeft(amount));
    }
    return IntRange.closed(value.unsignedMin().shiftLeft(least), greatest);
  }

  /** Returns the results of those left shifts of negative values that do not overflow. */
  private static IntRange shiftLeftNegative(IntRange value, int least, int most) {
    int reach = Math.min(most, signBits(value.last) - 1);
    if (value.isEmpty() || least > reach) {
      return IntRange.empty(value.width());
    }
    return IntRange.closed(
        reach < signBits(value.first)
            ? value.first.shiftLeft(reach)
            : ApInt.signedMin(value.width()),
        value.last.shiftLeft(least));
  }
}
