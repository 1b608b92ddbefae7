package org.constir.folding;

import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Flags;
import org.constir.number.ApInt;

/**
 * The known bits of sums, products and quotients. The low bits of a result follow from the low bits
 * of the operands, and its high bits from their ranges.
 */
final class BitsArithmetic {
  private BitsArithmetic() {}

  static KnownBits add(KnownBits a, KnownBits b, Flags flags) {
    if (a.isUnknown() && b.isUnknown()) {
      return a;
    }
    return withoutWrapping(BinaryOpcode.ADD, a, b, flags, wrappingSum(a, b));
  }

  static KnownBits subtract(KnownBits a, KnownBits b, Flags flags) {
    if (a.isUnknown() && b.isUnknown()) {
      return a;
    }
    return withoutWrapping(BinaryOpcode.SUB, a, b, flags, wrappingSum(a.not(), b).not());
  }

  @DontInline
  private static KnownBits wrappingSum(KnownBits a, KnownBits b) {
    if (a.isUnknown() || b.isUnknown()) {
      return KnownBits.unknown(a.width());
    }
    // The carry into a bit is certain where it is the same for the least and the greatest sum.
    ApInt least = a.ones().add(b.ones());
    ApInt greatest = a.unsignedMax().add(b.unsignedMax());
    ApInt certain = known(a).and(known(b)).and(least.xor(greatest).not());
    return masked(least, certain);
  }

  /** Adds to the bits of a sum or a difference what its flags say. */
  @DontInline
  private static KnownBits withoutWrapping(
      BinaryOpcode opcode, KnownBits a, KnownBits b, Flags flags, KnownBits wrapping) {
    KnownBits result = wrapping;
    if (flags.contains(Flags.NUW)) {
      result = result.refine(a.toRange().binary(opcode, Flags.NUW, b.toRange()).toKnownBits());
    }
    if (flags.contains(Flags.NSW)) {
      IntRange range = a.toSignedRange().binary(opcode, Flags.NSW, b.toSignedRange());
      result = result.refine(range.toKnownBits());
    }
    int low = a.width() - 1;
    if (flags.contains(Flags.NUW.with(Flags.NSW)) && low > 0) {
      // Nothing carries into the sign bit, so the bits below it do not wrap either.
      IntRange left = a.zeroExtendOrTruncate(low).toRange();
      IntRange right = b.zeroExtendOrTruncate(low).toRange();
      result = result.refine(widen(left.binary(opcode, Flags.NUW, right).toKnownBits(), low + 1));
    }
    return result;
  }

  @DontInline
  static KnownBits multiply(KnownBits a, KnownBits b, Flags flags) {
    if (a.isUnknown() && b.isUnknown()) {
      return a;
    } else if (isPowerOfTwo(a) && !isPowerOfTwo(b)) {
      return multiply(b, a, flags);
    }
    KnownBits result = isPowerOfTwo(b) ? a.shiftLeft(b.trailingZeros()) : lowProduct(a, b);
    // Unless it wraps, a product lies between those of the bounds.
    if (flags.contains(Flags.NUW) || a.leadingZeros() + b.leadingZeros() >= a.width() - 1) {
      result =
          result.refine(a.toRange().binary(BinaryOpcode.MUL, flags, b.toRange()).toKnownBits());
    }
    if (flags.contains(Flags.NSW)
        || (a.isNegative() && hasSign(b))
        || (b.isNegative() && hasSign(a))) {
      IntRange range = a.toSignedRange().binary(BinaryOpcode.MUL, flags, b.toSignedRange());
      result = result.refine(range.toKnownBits());
    }
    return result;
  }

  /** The first unknown bit of one factor is moved up by the trailing zeros of the other. */
  private static KnownBits lowProduct(KnownBits a, KnownBits b) {
    int exact =
        Math.min(
            known(a).trailingOnes() + b.trailingZeros(),
            known(b).trailingOnes() + a.trailingZeros());
    return masked(
        a.ones().multiply(b.ones()), ApInt.lowBitsSet(a.width(), Math.min(exact, a.width())));
  }

  @DontInline
  static KnownBits divide(BinaryOpcode opcode, KnownBits a, KnownBits b, Flags flags) {
    if (a.isUnknown() && b.ones().isZero()) {
      return a;
    }
    boolean exact = flags.contains(Flags.EXACT);
    if (isPowerOfTwo(b) && (opcode == BinaryOpcode.UDIV || a.isNonNegative())) {
      return a.shiftRightLogical(b.trailingZeros());
    } else if (isPowerOfTwo(b) && exact && b.isNonNegative()) {
      return a.shiftRightArithmetic(b.trailingZeros());
    }
    KnownBits high = quotients(opcode, flags, a, b).toKnownBits();
    return exact ? high.refine(lowExactQuotient(a, b)) : high;
  }

  private static IntRange quotients(BinaryOpcode opcode, Flags flags, KnownBits a, KnownBits b) {
    return opcode == BinaryOpcode.UDIV || opcode == BinaryOpcode.UREM
        ? a.toRange().binary(opcode, flags, b.toRange())
        : a.toSignedRange().binary(opcode, flags, b.toSignedRange());
  }

  /** An exact quotient has the trailing zeros of the dividend, less those of the divisor. */
  private static KnownBits lowExactQuotient(KnownBits a, KnownBits b) {
    int width = a.width();
    int fewest = Math.max(0, a.trailingZeros() - b.ones().trailingZeros());
    int most = a.ones().trailingZeros() - b.trailingZeros();
    boolean endsInOne = fewest == most && !a.ones().isZero();
    return new KnownBits(
        ApInt.lowBitsSet(width, fewest),
        endsInOne ? ApInt.oneBitSet(width, fewest) : ApInt.zero(width));
  }

  @DontInline
  static KnownBits remainder(BinaryOpcode opcode, KnownBits a, KnownBits b) {
    if (a.isUnknown() && b.isUnknown() && a.width() > 1) {
      return a;
    }
    // Taking away a multiple of the divisor leaves the bits under its trailing zeros.
    ApInt kept = ApInt.lowBitsSet(a.width(), b.trailingZeros());
    KnownBits low = new KnownBits(a.zeros().and(kept), a.ones().and(kept));
    IntRange range = quotients(opcode, Flags.NONE, a, b);
    if (!low.ones().isZero()) {
      range = range.without(ApInt.zero(a.width()));
    } else if (low.zeros().equals(kept)
        && (isPowerOfTwo(b) || (opcode == BinaryOpcode.SREM && b.ones().equals(kept.not())))) {
      return KnownBits.of(ApInt.zero(a.width()));
    }
    return low.refine(range.toKnownBits());
  }

  private static boolean isPowerOfTwo(KnownBits bits) {
    return bits.ones().isPowerOfTwo() && known(bits).isAllOnes();
  }

  private static boolean hasSign(KnownBits bits) {
    return bits.isNegative() || bits.isNonNegative();
  }

  private static ApInt known(KnownBits bits) {
    return bits.zeros().or(bits.ones());
  }

  private static KnownBits masked(ApInt value, ApInt certain) {
    return new KnownBits(value.not().and(certain), value.and(certain));
  }

  /** Returns the same low bits under unknown high ones. */
  private static KnownBits widen(KnownBits bits, int width) {
    return new KnownBits(bits.zeros().zeroExtend(width), bits.ones().zeroExtend(width));
  }
}
