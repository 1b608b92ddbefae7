package org.constir.folding;

import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.ir.UndefValue;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Intrinsics on scalar integers. */
final class IntegerIntrinsics {
  private IntegerIntrinsics() {}

  /** No argument is poison. */
  static @Nullable Constant fold(
      Rules rules, Intrinsic intrinsic, Type result, List<Constant> arguments) {
    if (arguments.stream().anyMatch(Literals::isSymbolic)) {
      return null;
    } else if (intrinsic == Intrinsic.FSHL || intrinsic == Intrinsic.FSHR) {
      return funnelShift(rules.context(), intrinsic == Intrinsic.FSHL, arguments);
    }
    Constant first = arguments.get(0);
    Constant last = arguments.get(arguments.size() - 1);
    if (isExcluded(intrinsic, first) && !last.isZero()) {
      return rules.poison(result, "the flag of %s excludes its argument", intrinsic.mnemonic());
    }
    return first instanceof ConstantInt a && last instanceof ConstantInt b
        ? evaluate(rules.context(), intrinsic, result, a.value(), b.value())
        : withUndef(rules.context(), intrinsic, result, first, last);
  }

  /** Returns whether the argument may be the one for which a set flag gives poison. */
  private static boolean isExcluded(Intrinsic intrinsic, Constant argument) {
    return switch (intrinsic) {
      case CTLZ, CTTZ -> argument instanceof UndefValue || argument.isZero();
      case ABS ->
          argument instanceof UndefValue || Literals.isInteger(argument, ApInt::isSignedMin);
      default -> false;
    };
  }

  private static Constant evaluate(
      Context context, Intrinsic intrinsic, Type result, ApInt a, ApInt b) {
    return switch (intrinsic) {
      case SADD_WITH_OVERFLOW -> pair(context, a.add(b), a.addOverflowsSigned(b));
      case UADD_WITH_OVERFLOW -> pair(context, a.add(b), a.addOverflowsUnsigned(b));
      case SSUB_WITH_OVERFLOW -> pair(context, a.subtract(b), a.subtractOverflowsSigned(b));
      case USUB_WITH_OVERFLOW -> pair(context, a.subtract(b), a.subtractOverflowsUnsigned(b));
      case SMUL_WITH_OVERFLOW -> pair(context, a.multiply(b), a.multiplyOverflowsSigned(b));
      case UMUL_WITH_OVERFLOW -> pair(context, a.multiply(b), a.multiplyOverflowsUnsigned(b));
      default -> context.integer(number(intrinsic, ((IntegerType) result).width(), a, b));
    };
  }

  private static ApInt number(Intrinsic intrinsic, int width, ApInt a, ApInt b) {
    return switch (intrinsic) {
      case ABS -> a.abs();
      case CTPOP -> ApInt.of(width, a.bitCount());
      case CTLZ -> ApInt.of(width, a.leadingZeros());
      case CTTZ -> ApInt.of(width, a.trailingZeros());
      case BSWAP -> a.reverseBytes();
      case BITREVERSE -> a.reverseBits();
      case SMIN -> a.compareSigned(b) < 0 ? a : b;
      case SMAX -> a.compareSigned(b) > 0 ? a : b;
      case UMIN -> a.compareUnsigned(b) < 0 ? a : b;
      case UMAX -> a.compareUnsigned(b) > 0 ? a : b;
      case SCMP -> ApInt.of(width, Integer.signum(a.compareSigned(b)));
      case UCMP -> ApInt.of(width, Integer.signum(a.compareUnsigned(b)));
      case SADD_SAT -> a.addSaturatingSigned(b);
      case UADD_SAT -> a.addSaturatingUnsigned(b);
      case SSUB_SAT -> a.subtractSaturatingSigned(b);
      case USUB_SAT -> a.subtractSaturatingUnsigned(b);
      default -> throw new AssertionError(intrinsic);
    };
  }

  /** Each result is undef, or one that some choice of the undef gives whatever the other is. */
  private static Constant withUndef(
      Context context, Intrinsic intrinsic, Type result, Constant first, Constant last) {
    int width = ((IntegerType) first.type()).width();
    boolean all = first == last;
    return switch (intrinsic) {
      case BSWAP, BITREVERSE -> first;
      case SMIN -> all ? first : context.integer(ApInt.signedMin(width));
      case SMAX -> all ? first : context.integer(ApInt.signedMax(width));
      case UMAX, SADD_SAT, UADD_SAT -> all ? first : context.allOnes(result);
      case UMIN, SSUB_SAT, USUB_SAT -> all ? first : context.zero(result);
      case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW -> pair(context, ApInt.allOnes(width), false);
      default -> context.zero(result);
    };
  }

  /** An undef amount is taken to be zero, and so is an undef half beside a number. */
  private static Constant funnelShift(Context context, boolean left, List<Constant> arguments) {
    Constant upper = arguments.get(0);
    Constant lower = arguments.get(1);
    Constant unshifted = left ? upper : lower;
    if (!(arguments.get(2) instanceof ConstantInt shift)) {
      return unshifted;
    } else if (upper.isUndefOrPoison() && lower.isUndefOrPoison()) {
      return context.undef(shift.type());
    }
    ApInt amount = shift.value();
    int width = amount.width();
    if (amount.remainderUnsigned(ApInt.of(width, width)).isZero()) {
      return unshifted;
    }
    ApInt high = upper instanceof ConstantInt n ? n.value() : ApInt.zero(width);
    ApInt low = lower instanceof ConstantInt n ? n.value() : ApInt.zero(width);
    return context.integer(
        left ? high.funnelShiftLeft(low, amount) : high.funnelShiftRight(low, amount));
  }

  private static Constant pair(Context context, ApInt value, boolean overflow) {
    return context.struct(context.integer(value), context.bool(overflow));
  }
}
