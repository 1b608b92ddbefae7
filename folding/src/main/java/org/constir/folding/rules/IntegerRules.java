package org.constir.folding.rules;

import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.number.ApInt;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Arithmetic on two integers. */
final class IntegerRules {
  private IntegerRules() {}

  static Constant fold(Rules rules, BinaryOpcode opcode, ConstantInt left, ConstantInt right) {
    ApInt result = IntegerArithmetic.evaluate(opcode, left.value(), right.value());
    if (result != null) {
      return rules.context().integer(result);
    }
    Constant poison = poisonFor(rules, opcode, left.type(), right.value());
    return poison != null
        ? poison
        : rules.poison(left.type(), "the least %s divided by -1 overflows", left.type());
  }

  /** Returns poison if that is the result for this right operand, whatever the left. */
  static @Nullable Constant poisonFor(Rules rules, BinaryOpcode opcode, Type type, ApInt right) {
    if (IntegerArithmetic.isDefinedFor(opcode, right)) {
      return null;
    }
    return opcode.isShift()
        ? rules.poison(type, "shift amount %s is not below the width %s", right, right.width())
        : rules.poison(type, "the divisor is zero");
  }
}
