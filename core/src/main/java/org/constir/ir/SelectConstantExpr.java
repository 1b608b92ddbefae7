package org.constir.ir;

/** {@code select}: one of two values, lane by lane if the condition is a vector. */
public final class SelectConstantExpr extends NaryNode implements ConstantExpr {
  private final short flags;

  SelectConstantExpr(TypeInContext owner, int hash, Constant[] operands, Flags flags) {
    super(owner, hash, operands);
    this.flags = flags.code;
  }

  /** Returns the condition. */
  public Constant condition() {
    return operands[0];
  }

  /** Returns the result when the condition is true. */
  public Constant ifTrue() {
    return operands[1];
  }

  /** Returns the result when the condition is false. */
  public Constant ifFalse() {
    return operands[2];
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.SELECT;
  }

  @Override
  public Flags flags() {
    return Flags.fromCode(flags);
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.SELECT;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitSelect(this);
  }
}
