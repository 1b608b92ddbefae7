package org.constir.folding.rules;

import java.util.Arrays;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Intrinsics on scalar integers. */
final class IntegerIntrinsics {
  /** A carry-less product takes time quadratic in its width. */
  private static final int WIDEST_CLMUL = 1 << 16;

  private IntegerIntrinsics() {}

  /** No argument is poison. */
  @DontInline
  static @Nullable Constant fold(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    Context context = rules.context();
    Type result = call.type();
    Constant last = call.operand(call.operandCount() - 1);
    if (call.operand(0) instanceof ConstantInt a
        && call.operand(call.operandCount() / 2) instanceof ConstantInt b
        && last instanceof ConstantInt c) {
      ApInt x = a.value();
      if (intrinsic == Intrinsic.CLMUL && x.width() > WIDEST_CLMUL) {
        return rules.decline("%s is too wide to multiply without carries", result);
      }
      ApInt y = b == a ? x : b.value();
      Type first = result instanceof StructType ? a.type() : result;
      ApInt value =
          IntegerArithmetic.evaluate(intrinsic, (IntegerType) first, x, y, c == b ? y : c.value());
      if (value == null) {
        return excluded(rules, intrinsic, result);
      }
      return first == result
          ? context.integer(value)
          : pair(context, result, value, IntegerArithmetic.overflows(intrinsic, x, y));
    }
    if (Literals.anyOperand(call, Literals::isSymbolic)) {
      return null;
    }
    return switch (intrinsic) {
      case FSHL, FSHR -> funnelShift(context, intrinsic == Intrinsic.FSHL, call);
      case ABS, CTLZ, CTTZ ->
          last.isZero() ? context.zero(result) : excluded(rules, intrinsic, result);
      case SSHL_SAT, USHL_SAT ->
          last instanceof ConstantInt ? context.zero(result) : call.operand(0);
      default -> withUndef(context, intrinsic, result, call.operand(0), last);
    };
  }

  private static Constant excluded(Rules rules, Intrinsic intrinsic, Type result) {
    return intrinsic == Intrinsic.SSHL_SAT || intrinsic == Intrinsic.USHL_SAT
        ? rules.poison(result, "the shift amount is too large for %s", result)
        : rules.poison(result, "the flag of %s excludes its argument", intrinsic.mnemonic());
  }

  /** Each result is undef, or one that some choice of the undef gives whatever the other is. */
  @DontInline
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
      case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW ->
          pair(context, result, ApInt.allOnes(width), false);
      default -> context.zero(result);
    };
  }

  /** An undef amount is taken to be zero, and so is an undef half beside a number. */
  @DontInline
  private static Constant funnelShift(Context context, boolean left, ConstantExprKeyType call) {
    Constant upper = call.operand(0);
    Constant lower = call.operand(1);
    Constant unshifted = left ? upper : lower;
    if (!(call.operand(2) instanceof ConstantInt shift)) {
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

  private static Constant pair(Context context, Type type, ApInt value, boolean overflow) {
    return context.aggregate(type, Arrays.asList(context.integer(value), context.bool(overflow)));
  }
}
