package org.constir.ir;

import org.constir.type.PointerType;

/** {@code no_cfi @f}: a function's own address, not its entry in a control-flow jump table. */
public final class NoCfiValue extends NaryNode implements ConstantAddress {
  NoCfiValue(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.NO_CFI), operands);
  }

  /** Returns the function. */
  public GlobalValue global() {
    return (GlobalValue) operands[0];
  }

  @Override
  public PointerType type() {
    return (PointerType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitNoCfi(this);
  }
}
