package org.constir.ir;

import org.constir.type.PointerType;

/** {@code null}: the pointer whose bits are all zero. */
public final class ConstantPointerNull extends Node implements ConstantLiteral {
  ConstantPointerNull(TypeInContext owner, int hash) {
    super(owner, hash, Head.of(ConstantKind.NULL_POINTER), 0);
  }

  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public PointerType type() {
    return (PointerType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitNullPointer(this);
  }
}
