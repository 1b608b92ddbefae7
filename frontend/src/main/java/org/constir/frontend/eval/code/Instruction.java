package org.constir.frontend.eval.code;

import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an instruction word: from the low end, the opcode, then the size, the unused width
 * and the sign of its type, and a 32-bit operand in the high half.
 */
public final class Instruction {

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

  public static int operand(long word) {
    return (int) (word >> Integer.SIZE);
  }

  /** Returns the size of the type in bytes, or 0 if its values are boxed. */
  public static int size(long word) {
    return (int) word >> SIZE_AT & 0xff;
  }

  public static int width(long word) {
    return Long.SIZE - slack(word);
  }

  public static boolean isSigned(long word) {
    return (word & SIGNED) != 0;
  }

  /** Wraps a number to the type, and extends it to 64 bits by the type's sign. */
  public static long wrap(long word, long value) {
    int slack = slack(word);
    return isSigned(word) ? value << slack >> slack : value << slack >>> slack;
  }

  private static int slack(long word) {
    return (int) word >> SLACK_AT & 0xff;
  }
}
