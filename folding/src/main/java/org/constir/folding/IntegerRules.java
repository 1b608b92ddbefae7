package org.constir.folding;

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
    ApInt result = evaluate(opcode, left.value(), right.value());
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
    if (isDefinedFor(opcode, right)) {
      return null;
    }
    return opcode.isShift()
        ? rules.poison(
            type,
            "shift amount %s is not below the width %s",
            rules.context().integer(right),
            right.width())
        : rules.poison(type, "the divisor is zero");
  }

  static boolean isDefinedFor(BinaryOpcode opcode, ApInt right) {
    return opcode.isShift()
        ? Literals.isBelow(right, right.width())
        : !(opcode.isIntegerDivision() && right.isZero());
  }

  /** Returns the result, or null for poison. */
  static @Nullable ApInt evaluate(BinaryOpcode opcode, ApInt a, ApInt b) {
    if (!isDefinedFor(opcode, b)) {
      return null;
    }
    return switch (opcode) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case UDIV -> a.divideUnsigned(b);
      case UREM -> a.remainderUnsigned(b);
      case SDIV -> a.divideOverflowsSigned(b) ? null : a.divideSigned(b);
      // On one bit, -1 is also 1, and LLVM gives 0.
      case SREM -> a.divideOverflowsSigned(b) && !b.isOne() ? null : a.remainderSigned(b);
      case SHL -> a.shiftLeft((int) b.word(0));
      case LSHR -> a.shiftRightLogical((int) b.word(0));
      case ASHR -> a.shiftRightArithmetic((int) b.word(0));
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      default -> throw new AssertionError(opcode);
    };
  }
}
