package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;

/** What the transfer functions of {@link KnownBits} and {@link IntRange} share. */
final class Transfers {
  /** Above this width, bounds are not multiplied or divided: that takes more than linear time. */
  static final int WIDEST_PRODUCT = 4096;

  private Transfers() {}

  static void checkWidths(int left, int right) {
    checkArgument(left == right, "the widths of i%s and i%s differ", left, right);
  }

  static void checkBinary(BinaryOpcode opcode, Flags flags, int left, int right) {
    checkArgument(!opcode.isFloatingPoint(), "%s is not an integer operation", opcode.mnemonic());
    checkFlags(opcode, flags);
    checkWidths(left, right);
  }

  static void checkCast(CastOpcode opcode, Flags flags, int from, int to) {
    boolean valid =
        switch (opcode) {
          case TRUNC -> to < from;
          case ZEXT, SEXT -> to > from;
          default -> false;
        };
    if (!valid) {
      throw new IllegalArgumentException(
          "cannot " + opcode.mnemonic() + " i" + from + " to i" + to);
    }
    checkFlags(opcode, flags);
  }

  private static void checkFlags(Opcode opcode, Flags flags) {
    checkArgument(
        opcode.allowedFlags().contains(flags), "%s cannot be %s", opcode.mnemonic(), flags);
  }

  /** Returns whether an intrinsic has a transfer function, and if so checks its widths. */
  static <T> boolean covers(
      Intrinsic intrinsic, int result, List<T> arguments, ToIntFunction<T> widthOf) {
    int[] widths = new int[arguments.size()];
    for (int i = 0; i < widths.length; i++) {
      widths[i] = widthOf.applyAsInt(arguments.get(i));
    }
    int first = widths.length == 0 ? 0 : widths[0];
    int[] expected =
        switch (intrinsic) {
          case CTPOP, BSWAP, BITREVERSE -> new int[] {result};
          case ABS, CTLZ, CTTZ -> new int[] {result, 1};
          case SMIN, SMAX, UMIN, UMAX, SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT ->
              new int[] {result, result};
          case SCMP, UCMP -> new int[] {first, first};
          case FSHL, FSHR -> new int[] {result, result, result};
          default -> null;
        };
    if (expected == null) {
      return false;
    }
    boolean resultSuits =
        switch (intrinsic) {
          case BSWAP -> result % 16 == 0;
          case SCMP, UCMP -> result >= 2;
          default -> true;
        };
    if (!resultSuits || !Arrays.equals(widths, expected)) {
      throw new IllegalArgumentException(
          "%s cannot give i%s from widths %s"
              .formatted(intrinsic.mnemonic(), result, Arrays.toString(widths)));
    }
    return true;
  }

  /** Returns a mask of the highest set bit and all those below it. */
  static ApInt upToHighestOne(ApInt value) {
    return ApInt.lowBitsSet(value.width(), value.width() - value.leadingZeros());
  }

  static int signBits(ApInt value) {
    return value.isNegative() ? value.leadingOnes() : value.leadingZeros();
  }

  /** Returns the unsigned value, or the limit if that is less. */
  static int atMost(ApInt value, int limit) {
    return value.fitsUnsigned(Integer.SIZE - 1) ? Math.min((int) value.word(0), limit) : limit;
  }

  static ApInt minUnsigned(ApInt a, ApInt b) {
    return a.compareUnsigned(b) <= 0 ? a : b;
  }

  static ApInt maxUnsigned(ApInt a, ApInt b) {
    return a.compareUnsigned(b) >= 0 ? a : b;
  }

  static ApInt minSigned(ApInt a, ApInt b) {
    return a.compareSigned(b) <= 0 ? a : b;
  }

  static ApInt maxSigned(ApInt a, ApInt b) {
    return a.compareSigned(b) >= 0 ? a : b;
  }
}
