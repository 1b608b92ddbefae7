package org.constir.folding;

import static org.constir.folding.Transfers.maxSigned;
import static org.constir.folding.Transfers.maxUnsigned;

import java.util.List;
import java.util.function.UnaryOperator;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;

/** The ranges of the integer intrinsics. */
final class RangeIntrinsics {
  private RangeIntrinsics() {}

  static IntRange apply(Intrinsic intrinsic, int width, List<IntRange> arguments) {
    for (IntRange argument : arguments) {
      if (argument.isEmpty()) {
        return IntRange.empty(width);
      }
    }
    IntRange a = arguments.get(0);
    IntRange b = arguments.get(Math.min(1, arguments.size() - 1));
    return switch (intrinsic) {
      case ABS -> RangeArithmetic.abs(isSet(b) ? a.without(ApInt.signedMin(width)) : a);
      case UMAX -> unsignedMax(a, b);
      case UMIN -> unsignedMax(a.not(), b.not()).not();
      case SMAX -> signedMax(a, b);
      case SMIN -> signedMax(a.not(), b.not()).not();
      case UCMP ->
          between(
              width,
              a.unsignedMin().compareUnsigned(b.unsignedMax()),
              a.unsignedMax().compareUnsigned(b.unsignedMin()));
      case SCMP ->
          between(
              width,
              a.signedMin().compareSigned(b.signedMax()),
              a.signedMax().compareSigned(b.signedMin()));
      case CTPOP -> RangeBitwise.byPieces(a, RangeIntrinsics::bitCounts);
      case CTLZ -> zeroCounts(a, isSet(b), RangeIntrinsics::leadingZeros);
      case CTTZ -> zeroCounts(a, isSet(b), RangeIntrinsics::trailingZeros);
      case UADD_SAT -> RangeArithmetic.addSaturatingUnsigned(a, b);
      case USUB_SAT -> RangeArithmetic.addSaturatingUnsigned(a.not(), b).not();
      case SADD_SAT -> RangeArithmetic.addSaturatingSigned(a, b);
      case SSUB_SAT -> RangeArithmetic.addSaturatingSigned(a.not(), b).not();
      default ->
          BitsIntrinsics.apply(
                  intrinsic, width, arguments.stream().map(IntRange::toKnownBits).toList())
              .toRange();
    };
  }

  private static boolean isSet(IntRange flag) {
    return !flag.first.isZero();
  }

  private static IntRange unsignedMax(IntRange a, IntRange b) {
    return IntRange.closed(
            maxUnsigned(a.unsignedMin(), b.unsignedMin()),
            maxUnsigned(a.unsignedMax(), b.unsignedMax()))
        .intersect(a.union(b));
  }

  private static IntRange signedMax(IntRange a, IntRange b) {
    return IntRange.closed(
            maxSigned(a.signedMin(), b.signedMin()), maxSigned(a.signedMax(), b.signedMax()))
        .intersect(a.union(b));
  }

  private static IntRange between(int width, int least, int greatest) {
    return IntRange.closed(ApInt.of(width, least), ApInt.of(width, greatest));
  }

  private static IntRange zeroCounts(
      IntRange value, boolean zeroIsPoison, UnaryOperator<IntRange> counts) {
    ApInt zero = ApInt.zero(value.width());
    return RangeBitwise.byPieces(
        value,
        piece -> {
          IntRange valid = zeroIsPoison ? piece.without(zero) : piece;
          return valid.isEmpty() ? valid : counts.apply(valid);
        });
  }

  private static IntRange leadingZeros(IntRange piece) {
    return between(piece.width(), piece.last.leadingZeros(), piece.first.leadingZeros());
  }

  private static IntRange trailingZeros(IntRange piece) {
    int most = mostTrailingZeros(piece);
    return between(piece.width(), piece.isSingle() ? most : 0, most);
  }

  /** The roundest value is the first, or the one at which the highest varying bit turns to one. */
  static int mostTrailingZeros(IntRange range) {
    return range.wrapsUnsigned()
        ? range.width()
        : Math.max(range.first.trailingZeros(), varyingBits(range) - 1);
  }

  /** Under the shared prefix, a piece holds both 0111... and 1000.... */
  private static IntRange bitCounts(IntRange piece) {
    int varying = varyingBits(piece);
    int shared = piece.first.shiftRightLogical(varying).bitCount();
    return between(
        piece.width(),
        Math.min(piece.first.bitCount(), shared + 1),
        Math.max(piece.last.bitCount(), shared + varying - 1));
  }

  private static int varyingBits(IntRange piece) {
    return piece.width() - piece.first.xor(piece.last).leadingZeros();
  }
}
