package org.constir.ir;

/** {@code none}: the empty token. */
public final class ConstantTokenNone extends Node implements ConstantLiteral {
  ConstantTokenNone(TypeInContext owner, int hash) {
    super(owner, hash, Head.of(ConstantKind.TOKEN_NONE), 0);
  }

  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitTokenNone(this);
  }
}
