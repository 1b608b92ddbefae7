package org.constir.folding.rules;

import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.arithmetic.WordArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.internal.DontInline;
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
    return left.type().width() <= Long.SIZE
        ? onWords(rules, opcode, left, right)
        : onWide(rules, opcode, left, right);
  }

  private static Constant onWords(
      Rules rules, BinaryOpcode opcode, ConstantInt left, ConstantInt right) {
    IntegerType type = left.type();
    long a = left.lowBits();
    long b = right.lowBits();
    return WordArithmetic.isDefined(opcode, type.width(), a, b)
        ? rules.context().integer(type, WordArithmetic.evaluate(opcode, type.width(), a, b))
        : undefined(rules, opcode, right);
  }

  @DontInline
  private static Constant onWide(
      Rules rules, BinaryOpcode opcode, ConstantInt left, ConstantInt right) {
    ApInt result = IntegerArithmetic.evaluate(opcode, left.value(), right.value());
    return result != null ? rules.context().integer(result) : undefined(rules, opcode, right);
  }

  @DontInline
  private static Constant undefined(Rules rules, BinaryOpcode opcode, ConstantInt right) {
    IntegerType type = right.type();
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
  @DontInline
  static @Nullable Constant poisonFor(Rules rules, BinaryOpcode opcode, Type type, ApInt right) {
    if (IntegerArithmetic.isDefinedFor(opcode, right)) {
      return null;
    }
    return opcode.isShift()
        ? rules.poison(type, "shift amount %s is not below the width %s", right, right.width())
        : rules.poison(type, "the divisor is zero");
  }
}
