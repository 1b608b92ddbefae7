package org.constir.ir;

import org.constir.type.ArrayType;

/** An array of constants that cannot be packed as {@link ConstantData}. */
public final class ConstantArray extends NaryNode implements ConstantAggregate {
  ConstantArray(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.ARRAY), operands);
  }

  @Override
  public ArrayType type() {
    return (ArrayType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitArray(this);
  }
}
