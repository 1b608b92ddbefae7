package org.constir.ir;

import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads any constant without a virtual call. Where one line of code meets many classes of node, as
 * in a pass, these are several times quicker than the methods of {@link Constant}.
 */
public final class Nodes {
  private Nodes() {}

  /** Returns {@link Constant#type}. */
  public static Type typeOf(Constant constant) {
    return Node.of(constant).owner.type();
  }

  /** Returns {@link Constant#kind}. */
  public static ConstantKind kindOf(Constant constant) {
    return Node.of(constant).kind();
  }

  /** Returns {@link ConstantExpr#opcode}, or null for a constant that is no expression. */
  public static @Nullable Opcode opcodeOf(Constant constant) {
    return constant instanceof IntrinsicConstantExpr call
        ? call.opcode()
        : Head.opcode(Node.of(constant).head);
  }

  /** Returns {@link ConstantExpr#flags}, or none for a constant that is no expression. */
  public static Flags flagsOf(Constant constant) {
    return Head.flags(Node.of(constant).head);
  }

  /** Returns {@link Constant#hasPlaceholder}. */
  public static boolean hasPlaceholder(Constant constant) {
    return Node.of(constant).hasPlaceholder();
  }

  /** Returns {@link Constant#operandCount}. */
  public static int operandCount(Constant constant) {
    return Node.of(constant).operandCount();
  }

  /** Returns {@link Constant#operand}. */
  public static Constant operand(Constant constant, int index) {
    return Node.of(constant).operand(index);
  }
}
