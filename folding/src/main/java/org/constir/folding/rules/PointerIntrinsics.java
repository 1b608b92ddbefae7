package org.constir.folding.rules;

import org.constir.folding.address.PointerCasts;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/** Intrinsics on scalar pointers. */
final class PointerIntrinsics {
  private PointerIntrinsics() {}

  static @Nullable Constant mask(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    Constant pointer = call.operand(0);
    Constant mask = call.operand(1);
    PointerType type = (PointerType) pointer.type();
    if (Literals.anyOperand(call, PoisonValue.class::isInstance)) {
      return rules.context().poison(type);
    } else if (Literals.isZero(pointer) || Literals.isAllOnes(mask)) {
      return pointer;
    }
    return PointerCasts.integerUnder(pointer) instanceof ConstantInt address
            && mask instanceof ConstantInt
            && address.type() == mask.type()
            && address.type().width() == rules.layout().pointerWidth(type)
        ? rules.intToPtr(rules.and(address, mask), type)
        : null;
  }

  /** A pointer to no object is in no invariant group. */
  static @Nullable Constant regroup(Rules rules, Constant pointer) {
    boolean noObject =
        pointer.isUndefOrPoison()
            || (Literals.isZero(pointer)
                && pointer.type() == PointerType.PTR
                && !rules.settings().nullIsValid());
    return noObject ? pointer : null;
  }
}
