package org.constir.ir;

import java.util.Objects;

/** A conversion, such as {@code ptrtoint (ptr @g to i64)}. */
public final class CastConstantExpr extends Node implements ConstantExpr {
  private final Constant source;
  private final CastOpcode opcode;
  private final short flags;

  CastConstantExpr(TypeInContext owner, int hash, CastOpcode opcode, Flags flags, Constant source) {
    super(owner, hash, summaryAbove(source));
    this.source = source;
    this.opcode = opcode;
    this.flags = flags.code;
  }

  /** Returns the value that is converted. */
  public Constant source() {
    return source;
  }

  @Override
  public CastOpcode opcode() {
    return opcode;
  }

  @Override
  public Flags flags() {
    return Flags.fromCode(flags);
  }

  @Override
  public int operandCount() {
    return 1;
  }

  @Override
  public Constant operand(int index) {
    Objects.checkIndex(index, 1);
    return source;
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.CAST;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitCast(this);
  }
}
