package org.constir.ir;

import static java.util.Objects.requireNonNull;

/** A conversion, such as {@code ptrtoint (ptr @g to i64)}. */
public final class CastConstantExpr extends Node implements ConstantExpr {
  private final Constant source;

  CastConstantExpr(TypeInContext owner, int hash, CastOpcode opcode, Flags flags, Constant source) {
    super(owner, hash, Head.of(opcode, flags), summaryAbove(source));
    this.source = source;
  }

  /** Returns the value that is converted. */
  public Constant source() {
    return source;
  }

  @Override
  public CastOpcode opcode() {
    return (CastOpcode) requireNonNull(Head.opcode(head));
  }

  @Override
  public Flags flags() {
    return Head.flags(head);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitCast(this);
  }
}
