package org.constir.ir;

import java.util.Objects;

/** An arithmetic or bitwise operation, such as {@code add nsw (i64 %x, i64 1)}. */
public final class BinaryConstantExpr extends Node implements ConstantExpr {
  private static final BinaryOpcode[] OPCODES = BinaryOpcode.values();

  private final Constant left;
  private final Constant right;

  // Bytes, not references: that keeps the node at 32 bytes.
  private final byte opcode;
  private final byte flags;

  BinaryConstantExpr(int hash, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    super(Node.of(left).owner, hash, summaryAbove(left, right));
    this.left = left;
    this.right = right;
    this.opcode = code(opcode);
    this.flags = flags.bits;
  }

  @SuppressWarnings("EnumOrdinal") // The code is never stored outside a node.
  private static byte code(BinaryOpcode opcode) {
    return (byte) opcode.ordinal();
  }

  boolean has(BinaryOpcode otherOpcode, Flags otherFlags) {
    return opcode == code(otherOpcode) && flags == otherFlags.bits;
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
    return OPCODES[opcode];
  }

  @Override
  public Flags flags() {
    return Flags.fromBits(flags);
  }

  @Override
  public int operandCount() {
    return 2;
  }

  @Override
  public Constant operand(int index) {
    return Objects.checkIndex(index, 2) == 0 ? left : right;
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.BINARY;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitBinary(this);
  }
}
