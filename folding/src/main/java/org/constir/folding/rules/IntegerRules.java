package org.constir.folding.rules;

import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.arithmetic.WordArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.IntPredicate;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Arithmetic on two integers. */
final class IntegerRules {
  private IntegerRules() {}

  static Constant fold(Rules rules, BinaryOpcode opcode, ConstantInt left, ConstantInt right) {
    IntegerType type = left.type();
    int width = type.width();
    if (width > Long.SIZE) {
      ApInt result = IntegerArithmetic.evaluate(opcode, left.value(), right.value());
      if (result != null) {
        return rules.context().integer(result);
      }
    } else if (WordArithmetic.isDefined(opcode, width, left.lowBits(), right.lowBits())) {
      long result = WordArithmetic.evaluate(opcode, width, left.lowBits(), right.lowBits());
      return rules.context().integer(type, result);
    }
    Constant poison = poisonFor(rules, opcode, type, right.value());
    return poison != null
        ? poison
        : rules.poison(type, "the least %s divided by -1 overflows", type);
  }

  static boolean holds(IntPredicate predicate, ConstantInt left, ConstantInt right) {
    int width = left.type().width();
    return width <= Long.SIZE
        ? WordArithmetic.holds(predicate, width, left.lowBits(), right.lowBits())
        : IntegerArithmetic.holds(predicate, left.value(), right.value());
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
