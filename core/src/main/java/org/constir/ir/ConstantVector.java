package org.constir.ir;

import org.constir.type.VectorType;

/** A fixed vector whose lanes differ and cannot be packed as {@link ConstantData}. */
public final class ConstantVector extends NaryNode implements ConstantAggregate {
  ConstantVector(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.VECTOR), operands);
  }

  @Override
  public VectorType type() {
    return (VectorType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitVector(this);
  }
}
