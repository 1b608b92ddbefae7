package org.constir.ir;

/** {@code insertelement}: a vector with one lane replaced. */
public final class InsertElementConstantExpr extends NaryNode implements ConstantExpr {
  InsertElementConstantExpr(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.INSERT_ELEMENT), operands);
  }

  /** Returns the original vector. */
  public Constant vector() {
    return operands[0];
  }

  /** Returns the new value of the lane. */
  public Constant element() {
    return operands[1];
  }

  /** Returns the number of the lane, an unsigned integer. */
  public Constant index() {
    return operands[2];
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.INSERT_ELEMENT;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitInsertElement(this);
  }
}
