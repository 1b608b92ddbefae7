package org.constir.ir;

/** {@code select}: one of two values, lane by lane if the condition is a vector. */
public final class SelectConstantExpr extends NaryNode implements ConstantExpr {

  SelectConstantExpr(TypeInContext owner, int hash, Constant[] operands, Flags flags) {
    super(owner, hash, Head.of(OtherOpcode.SELECT, flags), operands);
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
    return Head.flags(head);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitSelect(this);
  }
}
