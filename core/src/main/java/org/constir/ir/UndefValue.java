package org.constir.ir;

/** {@code undef}: any value, chosen anew at each use. Unlike in LLVM, poison is not one of them. */
public final class UndefValue extends Node implements ConstantLiteral {
  UndefValue(TypeInContext owner, int hash) {
    super(owner, hash, Head.of(ConstantKind.UNDEF), 0);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitUndef(this);
  }
}
