package org.constir.ir;

/** The address of a function that a resolver picks at load time. */
public final class GlobalIFunc extends GlobalNode implements GlobalValue {
  GlobalIFunc(TypeInContext owner, String name, GlobalAttributes attributes) {
    super(owner, name, attributes);
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.IFUNC;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitIFunc(this);
  }
}
