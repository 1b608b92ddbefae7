package org.constir.ir;

/** {@code fneg}: a float with its sign bit flipped. */
public final class FNegConstantExpr extends NaryNode implements ConstantExpr {

  FNegConstantExpr(TypeInContext owner, int hash, Constant[] operands, Flags flags) {
    super(owner, hash, Head.of(OtherOpcode.FNEG, flags), operands);
  }

  /** Returns the value that is negated. */
  public Constant source() {
    return operands[0];
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.FNEG;
  }

  @Override
  public Flags flags() {
    return Head.flags(head);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitFNeg(this);
  }
}
