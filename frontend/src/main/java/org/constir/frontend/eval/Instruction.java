package org.constir.frontend.eval;

import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an instruction word: from the low end, the opcode, then the size, the unused width
 * and the sign of its type, and a 32-bit operand in the high half.
 */
final class Instruction {
  static final int LESS = 1;
  static final int EQUAL = 2;
  static final int GREATER = 4;
  static final int UNORDERED = 8;

  private static final int SIZE_AT = 8;
  private static final int SLACK_AT = 16;
  private static final long SIGNED = 1 << 24;

  private Instruction() {}

  static long of(Opcode opcode, @Nullable CType type, int operand) {
    long word = withOperand(opcode.code(), operand);
    if (type == null || !Types.isUnboxed(type)) {
      return word;
    }
    return word
        | type.size() << SIZE_AT
        | (long) (Long.SIZE - Types.width(type)) << SLACK_AT
        | (Types.isSigned(type) ? SIGNED : 0);
  }

  static long withOperand(long word, int operand) {
    return (word & 0xffff_ffffL) | (long) operand << Integer.SIZE;
  }

  static int operand(long word) {
    return (int) (word >> Integer.SIZE);
  }

  /** Returns the size of the type in bytes, or 0 if its values are boxed. */
  static int size(long word) {
    return (int) word >> SIZE_AT & 0xff;
  }

  static int width(long word) {
    return Long.SIZE - slack(word);
  }

  static boolean isEquality(long word) {
    return operand(word) == EQUAL || (operand(word) & UNORDERED) != 0;
  }

  static boolean isSigned(long word) {
    return (word & SIGNED) != 0;
  }

  /** Wraps a number to the type, and extends it to 64 bits by the type's sign. */
  static long wrap(long word, long value) {
    int slack = slack(word);
    return isSigned(word) ? value << slack >> slack : value << slack >>> slack;
  }

  private static int slack(long word) {
    return (int) word >> SLACK_AT & 0xff;
  }

  /** Returns the outcomes of which a comparison is true. */
  static int orders(BinaryOperator comparison) {
    return switch (comparison) {
      case LESS -> LESS;
      case LESS_EQUAL -> LESS | EQUAL;
      case GREATER -> GREATER;
      case GREATER_EQUAL -> GREATER | EQUAL;
      case EQUAL -> EQUAL;
      default -> LESS | GREATER | UNORDERED;
    };
  }

  /** Returns the outcome that the sign of a {@code compareTo} stands for. */
  static int order(int comparison) {
    return comparison < 0 ? LESS : comparison == 0 ? EQUAL : GREATER;
  }
}
