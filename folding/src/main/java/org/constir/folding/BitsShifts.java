package org.constir.folding;

import static java.util.Objects.requireNonNull;

import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Flags;
import org.constir.number.ApInt;

/**
 * The known bits of a shift by an amount that is only partly known. As a barrel shifter does, it
 * takes one step for each bit of the amount, and not one for each amount.
 */
final class BitsShifts {
  private BitsShifts() {}

  @DontInline
  static KnownBits shift(BinaryOpcode opcode, KnownBits value, KnownBits amount, Flags flags) {
    int width = value.width();
    int least = Transfers.atMost(amount.ones(), width);
    if (least == 0 && value.isUnknown()) {
      return value;
    }
    int limit = Math.min(width - 1, greatestAmount(value, flags));
    if (least > limit) {
      return KnownBits.of(ApInt.zero(width));
    }
    KnownBits result = shiftUpTo(opcode, value, amount, limit);
    if (!flags.contains(Flags.NSW)) {
      return result;
    } else if (flags.contains(Flags.NUW) && least > 0) {
      return result.withSign(false, 1);
    }
    KnownBits signed = value.withSignBits(least + 1);
    return signed.isNegative() || signed.isNonNegative()
        ? result.withSign(signed.isNegative(), 1)
        : result;
  }

  /** Returns the greatest amount by which some value can be shifted without breaking a promise. */
  private static int greatestAmount(KnownBits value, Flags flags) {
    if (flags.contains(Flags.EXACT)) {
      return value.ones().trailingZeros();
    }
    int zeros = value.ones().leadingZeros();
    if (flags.contains(Flags.NSW)) {
      int ones = flags.contains(Flags.NUW) ? 1 : value.zeros().leadingZeros();
      return Math.max(zeros, ones) - 1;
    }
    return flags.contains(Flags.NUW) ? zeros : value.width();
  }

  /** Returns {@code fshl} or {@code fshr}: a shift of the two values joined. */
  static KnownBits funnel(boolean left, KnownBits high, KnownBits low, KnownBits amount) {
    int width = high.width();
    if (width > Transfers.WIDEST_PRODUCT || (high.isUnknown() && low.isUnknown())) {
      return KnownBits.unknown(width);
    }
    KnownBits joined =
        new KnownBits(high.zeros().concat(low.zeros()), high.ones().concat(low.ones()));
    KnownBits reduced = amount.remainderUnsigned(KnownBits.of(ApInt.of(width, width)));
    KnownBits shifted =
        shiftUpTo(left ? BinaryOpcode.SHL : BinaryOpcode.LSHR, joined, reduced, width - 1);
    return shifted.shiftRightLogical(left ? width : 0).zeroExtendOrTruncate(width);
  }

  /** Returns what the shifts by all amounts up to a limit share. There must be such an amount. */
  private static KnownBits shiftUpTo(
      BinaryOpcode opcode, KnownBits value, KnownBits amount, int limit) {
    int certain = (int) amount.ones().word(0);
    int free = (int) amount.unsignedMax().word(0) & ~certain;
    // The amounts below limit + 1 fall into blocks: those that first differ from it at each bit.
    int end = limit + 1;
    if (amount.unsignedMax().fitsUnsigned(Integer.SIZE - 1) && (certain | free) < end) {
      return shiftByAny(opcode, value, certain, free);
    }
    KnownBits result = null;
    for (int rest = end; rest != 0; rest &= rest - 1) {
      int below = Integer.lowestOneBit(rest) - 1;
      int prefix = rest & (rest - 1);
      if ((prefix & ~free) == (certain & ~below)) {
        KnownBits block = shiftByAny(opcode, value, prefix | certain, free & below);
        result = result == null ? block : result.union(block);
      }
    }
    return requireNonNull(result);
  }

  /** Returns what holds after a shift by {@code certain} plus any of the bits of {@code free}. */
  @DontInline
  private static KnownBits shiftByAny(BinaryOpcode opcode, KnownBits value, int certain, int free) {
    KnownBits result = shiftBy(opcode, value, certain);
    for (int rest = free; rest != 0 && !result.isUnknown(); rest &= rest - 1) {
      result = result.union(shiftBy(opcode, result, Integer.lowestOneBit(rest)));
    }
    return result;
  }

  private static KnownBits shiftBy(BinaryOpcode opcode, KnownBits value, int amount) {
    return switch (opcode) {
      case SHL -> value.shiftLeft(amount);
      case LSHR -> value.shiftRightLogical(amount);
      default -> value.shiftRightArithmetic(amount);
    };
  }
}
