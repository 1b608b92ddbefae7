package org.constir.ir;

import org.constir.type.PointerType;

/**
 * {@code dso_local_equivalent @f}: a function in this linkage unit that behaves as {@code @f}, and
 * may have another address.
 */
public final class DsoLocalEquivalent extends NaryNode implements ConstantAddress {
  DsoLocalEquivalent(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.DSO_LOCAL_EQUIVALENT), operands);
  }

  /** Returns the function that this stands for. */
  public GlobalValue global() {
    return (GlobalValue) operands[0];
  }

  @Override
  public PointerType type() {
    return (PointerType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitDsoLocalEquivalent(this);
  }
}
