package org.constir.folding.rules;

import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantVector;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.jspecify.annotations.Nullable;

/** {@code select}. */
final class SelectRules {
  private SelectRules() {}

  @DontInline
  static @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    Constant condition = key.operand(0);
    Constant ifTrue = key.operand(1);
    Constant ifFalse = key.operand(2);
    if (Literals.isZero(condition)) {
      return ifFalse;
    } else if (Literals.isAllOnes(condition)) {
      return ifTrue;
    } else if (condition instanceof PoisonValue) {
      return rules.context().poison(key.type());
    } else if (condition instanceof UndefValue) {
      return ifTrue.isUndefOrPoison() ? ifTrue : ifFalse;
    } else if (condition instanceof ConstantVector && !Literals.isSymbolic(condition)) {
      return Lanes.map(rules, key);
    } else if (ifTrue == ifFalse || mayBecome(ifTrue, ifFalse)) {
      return ifFalse;
    } else if (mayBecome(ifFalse, ifTrue)) {
      return ifTrue;
    }
    return condition instanceof ConstantVector ? Lanes.map(rules, key) : null;
  }

  /** Poison may be replaced by anything, and undef by anything but poison. */
  private static boolean mayBecome(Constant arm, Constant other) {
    return arm instanceof PoisonValue || (arm instanceof UndefValue && isNeverPoison(other));
  }

  private static boolean isNeverPoison(Constant value) {
    if (value instanceof ConstantVector || value instanceof ConstantSplat) {
      boolean never = true;
      for (int lane = 0; never && lane < value.operandCount(); lane++) {
        never = isNeverPoison(value.operand(lane));
      }
      return never;
    }
    return value.operandCount() == 0
        && !(value instanceof PoisonValue
            || value instanceof Placeholder
            || value instanceof IntrinsicConstantExpr);
  }
}
