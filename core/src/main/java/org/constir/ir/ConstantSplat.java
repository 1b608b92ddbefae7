package org.constir.ir;

import org.constir.type.VectorType;

/**
 * A vector, fixed or scalable, with the same constant in every lane. That constant is not zero,
 * undef or poison.
 */
public final class ConstantSplat extends NaryNode implements ConstantLiteral {
  ConstantSplat(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.SPLAT), operands);
  }

  /** Returns what every lane holds. */
  public Constant element() {
    return operands[0];
  }

  @Override
  public VectorType type() {
    return (VectorType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitSplat(this);
  }
}
