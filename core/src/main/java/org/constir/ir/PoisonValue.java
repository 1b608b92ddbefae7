package org.constir.ir;

/** {@code poison}: the result of an erroneous operation, which spreads to what depends on it. */
public final class PoisonValue extends Node implements ConstantLiteral {
  PoisonValue(TypeInContext owner, int hash) {
    super(owner, hash, 0);
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.POISON;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitPoison(this);
  }
}
