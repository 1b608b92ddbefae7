package org.constir.ir;

import org.constir.type.StructType;

/** A struct. Its operands are its fields. */
public final class ConstantStruct extends NaryNode implements ConstantAggregate {
  ConstantStruct(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.STRUCT), operands);
  }

  @Override
  public StructType type() {
    return (StructType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitStruct(this);
  }
}
