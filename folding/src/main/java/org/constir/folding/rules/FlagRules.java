package org.constir.folding.rules;

import org.constir.folding.analysis.GepBounds;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantKind;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** Decides whether operands break a promise such as {@code nsw}, which strict mode makes poison. */
final class FlagRules {
  private FlagRules() {}

  static @Nullable Constant poisonIfBroken(Rules rules, ConstantExprKeyType key) {
    return isBroken(rules, key)
        ? rules.poison(key.type(), "the operands break the promise of %s", key.flags())
        : null;
  }

  /**
   * Returns whether scalar operands are certain to break a flag. Lanes come here one by one.
   * Fast-math flags are left to the simplifier.
   */
  private static boolean isBroken(Rules rules, ConstantExprKeyType key) {
    Flags flags = key.flags();
    if (key.kind() == ConstantKind.GET_ELEMENT_PTR) {
      return GepBounds.isBroken(rules, key);
    }
    if (Flags.FAST.contains(flags)
        || !(key.operand(0) instanceof ConstantInt first
            && key.operand(key.operandCount() - 1) instanceof ConstantInt last)) {
      return false;
    }
    ApInt a = first.value();
    if (key.opcode() instanceof BinaryOpcode opcode) {
      return IntegerArithmetic.isDefinedFor(opcode, last.value())
          && breaks(opcode, flags, a, last.value());
    } else if (key.opcode() instanceof IntPredicate) {
      return a.isNegative() != last.value().isNegative();
    } else if (key.opcode() == CastOpcode.TRUNC) {
      int width = ((IntegerType) key.type()).width();
      return wraps(flags, !a.fitsSigned(width), !a.fitsUnsigned(width));
    }
    return a.isNegative();
  }

  private static boolean breaks(BinaryOpcode opcode, Flags flags, ApInt a, ApInt b) {
    int shift = (int) b.word(0);
    return switch (opcode) {
      case ADD -> wraps(flags, a.addOverflowsSigned(b), a.addOverflowsUnsigned(b));
      case SUB -> wraps(flags, a.subtractOverflowsSigned(b), a.subtractOverflowsUnsigned(b));
      case MUL -> wraps(flags, a.multiplyOverflowsSigned(b), a.multiplyOverflowsUnsigned(b));
      case SHL ->
          wraps(flags, a.shiftLeftOverflowsSigned(shift), a.shiftLeftOverflowsUnsigned(shift));
      case UDIV -> !a.remainderUnsigned(b).isZero();
      case SDIV -> !a.remainderSigned(b).isZero();
      case LSHR, ASHR -> a.trailingZeros() < shift;
      case OR -> !a.and(b).isZero();
      default -> false;
    };
  }

  private static boolean wraps(Flags flags, boolean signed, boolean unsigned) {
    return (signed && flags.contains(Flags.NSW)) || (unsigned && flags.contains(Flags.NUW));
  }
}
