package org.constir.ir;

import static java.util.Objects.requireNonNull;

/** An arithmetic or bitwise operation, such as {@code add nsw (i64 %x, i64 1)}. */
public final class BinaryConstantExpr extends Node implements ConstantExpr {

  private final Constant left;
  private final Constant right;

  BinaryConstantExpr(int hash, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    super(Node.of(left).owner, hash, Head.of(opcode, flags), summaryAbove(left, right));
    this.left = left;
    this.right = right;
  }

  /** Returns the first operand. */
  public Constant left() {
    return left;
  }

  /** Returns the second operand. */
  public Constant right() {
    return right;
  }

  @Override
  public BinaryOpcode opcode() {
    return (BinaryOpcode) requireNonNull(Head.opcode(head));
  }

  @Override
  public Flags flags() {
    return Head.flags(head);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitBinary(this);
  }
}
