package org.constir.ir;

/**
 * {@code zeroinitializer} of an array, struct, vector or target extension type. It takes no memory
 * for its elements.
 */
public final class ConstantAggregateZero extends Node implements ConstantLiteral {
  ConstantAggregateZero(TypeInContext owner, int hash) {
    super(owner, hash, Head.of(ConstantKind.AGGREGATE_ZERO), 0);
  }

  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitAggregateZero(this);
  }
}
