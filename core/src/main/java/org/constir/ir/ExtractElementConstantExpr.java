package org.constir.ir;

/** {@code extractelement}: one lane of a vector. */
public final class ExtractElementConstantExpr extends NaryNode implements ConstantExpr {
  ExtractElementConstantExpr(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.EXTRACT_ELEMENT), operands);
  }

  /** Returns the vector. */
  public Constant vector() {
    return operands[0];
  }

  /** Returns the number of the lane, an unsigned integer. */
  public Constant index() {
    return operands[1];
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.EXTRACT_ELEMENT;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitExtractElement(this);
  }
}
