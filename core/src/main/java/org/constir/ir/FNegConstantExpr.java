package org.constir.ir;

/** {@code fneg}: a float with its sign bit flipped. */
public final class FNegConstantExpr extends NaryNode implements ConstantExpr {
  FNegConstantExpr(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, operands);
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
  public ConstantKind kind() {
    return ConstantKind.FNEG;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitFNeg(this);
  }
}
