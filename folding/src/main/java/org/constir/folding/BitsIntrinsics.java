package org.constir.folding;

import java.util.List;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;

/** The known bits of the integer intrinsics. */
final class BitsIntrinsics {
  private BitsIntrinsics() {}

  static KnownBits apply(Intrinsic intrinsic, int width, List<KnownBits> arguments) {
    KnownBits a = arguments.get(0);
    KnownBits b = arguments.get(Math.min(1, arguments.size() - 1));
    return switch (intrinsic) {
      case ABS -> abs(a, b.isNegative());
      case UMAX -> max(a, b);
      case UMIN -> max(a.not(), b.not()).not();
      case SMAX -> flipSign(max(flipSign(a), flipSign(b)));
      case SMIN -> flipSign(max(flipSign(a).not(), flipSign(b).not()).not());
      case UCMP -> order(a, b, width);
      case SCMP -> order(flipSign(a), flipSign(b), width);
      case CTPOP -> count(width, a.ones().bitCount(), width - a.zeros().bitCount());
      case CTLZ -> zeroCount(a.leadingZeros(), a.ones().leadingZeros(), a, b.isNegative());
      case CTTZ -> zeroCount(a.trailingZeros(), a.ones().trailingZeros(), a, b.isNegative());
      case BSWAP -> new KnownBits(a.zeros().reverseBytes(), a.ones().reverseBytes());
      case BITREVERSE -> new KnownBits(a.zeros().reverseBits(), a.ones().reverseBits());
      case FSHL, FSHR -> BitsShifts.funnel(intrinsic == Intrinsic.FSHL, a, b, arguments.get(2));
      case UADD_SAT -> addSaturatingUnsigned(a, b);
      case USUB_SAT -> addSaturatingUnsigned(a.not(), b).not();
      case SADD_SAT -> addSaturatingSigned(a, b);
      case SSUB_SAT -> addSaturatingSigned(a.not(), b).not();
      default -> throw new AssertionError(intrinsic);
    };
  }

  @DontInline
  private static KnownBits abs(KnownBits value, boolean leastIsPoison) {
    if (value.isNonNegative()) {
      return value;
    }
    KnownBits negative = value.withSign(true, 1);
    KnownBits positive = value.withSign(false, 1);
    if (leastIsPoison) {
      // Some bit under the sign is set, so there is nothing to negate unless one can be.
      ApInt candidates = positive.unsignedMax();
      if (candidates.isZero()) {
        return positive;
      } else if (candidates.isPowerOfTwo()) {
        negative = new KnownBits(negative.zeros(), negative.ones().or(candidates));
      }
    }
    IntRange magnitudes = negative.toRange().negate();
    KnownBits negated =
        negative
            .negate()
            .refine((leastIsPoison ? magnitudes.nonNegativePart() : magnitudes).toKnownBits());
    return value.isNegative() ? negated : negated.union(positive);
  }

  @DontInline
  private static KnownBits max(KnownBits a, KnownBits b) {
    if (a.unsignedMin().compareUnsigned(b.unsignedMax()) >= 0) {
      return a;
    } else if (b.unsignedMin().compareUnsigned(a.unsignedMax()) >= 0) {
      return b;
    }
    return atLeast(a, b.unsignedMin()).union(atLeast(b, a.unsignedMin()));
  }

  /** Until a value has a chance to exceed a bound, it must have each of the bound's ones. */
  private static KnownBits atLeast(KnownBits value, ApInt bound) {
    ApInt chances = value.zeros().or(bound).not();
    ApInt forced = bound.and(Transfers.upToHighestOne(chances).not());
    return new KnownBits(value.zeros(), value.ones().or(forced));
  }

  /** Maps the signed order to the unsigned one, and back. */
  private static KnownBits flipSign(KnownBits value) {
    return value.xor(KnownBits.of(ApInt.signedMin(value.width())));
  }

  private static KnownBits order(KnownBits a, KnownBits b, int width) {
    KnownBits least =
        KnownBits.of(ApInt.of(width, a.unsignedMin().compareUnsigned(b.unsignedMax())));
    KnownBits greatest =
        KnownBits.of(ApInt.of(width, a.unsignedMax().compareUnsigned(b.unsignedMin())));
    KnownBits ends = least.union(greatest);
    return a.intersect(b).isPresent() ? ends.union(KnownBits.of(ApInt.zero(width))) : ends;
  }

  private static KnownBits zeroCount(int fewest, int most, KnownBits value, boolean zeroIsPoison) {
    int width = value.width();
    return count(width, fewest, zeroIsPoison ? Math.min(most, width - 1) : most);
  }

  private static KnownBits count(int width, int fewest, int most) {
    return IntRange.unsigned(ApInt.of(width, fewest), ApInt.of(width, most)).toKnownBits();
  }

  @DontInline
  private static KnownBits addSaturatingUnsigned(KnownBits a, KnownBits b) {
    KnownBits limit = KnownBits.of(ApInt.allOnes(a.width()));
    if (a.unsignedMin().addOverflowsUnsigned(b.unsignedMin())) {
      return limit;
    }
    KnownBits sum = a.binary(BinaryOpcode.ADD, Flags.NUW, b);
    return a.unsignedMax().addOverflowsUnsigned(b.unsignedMax()) ? sum.union(limit) : sum;
  }

  @DontInline
  private static KnownBits addSaturatingSigned(KnownBits a, KnownBits b) {
    ApInt least = a.signedMin().addSaturatingSigned(b.signedMin());
    ApInt greatest = a.signedMax().addSaturatingSigned(b.signedMax());
    if (least.equals(greatest)) {
      return KnownBits.of(least);
    }
    // Both bounds are results, and a sum that saturates gives one of them.
    return a.binary(BinaryOpcode.ADD, Flags.NSW, b)
        .union(KnownBits.of(least))
        .union(KnownBits.of(greatest));
  }
}
