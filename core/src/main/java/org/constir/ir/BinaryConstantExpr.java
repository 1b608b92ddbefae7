package org.constir.ir;

import java.util.Objects;

/** An arithmetic or bitwise operation, such as {@code add nsw (i64 %x, i64 1)}. */
public final class BinaryConstantExpr extends Node implements ConstantExpr {
  private static final BinaryOpcode[] OPCODES = BinaryOpcode.values();

  private final Constant left;
  private final Constant right;

  // The opcode and the flags in one number, which keeps the node at 32 bytes.
  private final short code;

  BinaryConstantExpr(int hash, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    super(Node.of(left).owner, hash, summaryAbove(left, right));
    this.left = left;
    this.right = right;
    this.code = code(opcode, flags);
  }

  @SuppressWarnings("EnumOrdinal") // The code is never stored outside a node.
  private static short code(BinaryOpcode opcode, Flags flags) {
    return (short) (opcode.ordinal() << Flags.CODE_WIDTH | flags.code);
  }

  boolean has(BinaryOpcode otherOpcode, Flags otherFlags) {
    return code == code(otherOpcode, otherFlags);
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
    return OPCODES[code >> Flags.CODE_WIDTH];
  }

  @Override
  public Flags flags() {
    return Flags.fromCode(code & ((1 << Flags.CODE_WIDTH) - 1));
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
