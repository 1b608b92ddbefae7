package org.constir.ir;

/** {@code poison}: the result of an erroneous operation, which spreads to what depends on it. */
public final class PoisonValue extends Node implements ConstantLiteral {
  PoisonValue(TypeInContext owner, int hash) {
    super(owner, hash, Head.of(ConstantKind.POISON), 0);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitPoison(this);
  }
}
