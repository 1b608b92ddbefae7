package org.constir.ir;

/** The address of a function that a resolver picks at load time. */
public final class GlobalIFunc extends GlobalNode implements GlobalValue {
  GlobalIFunc(TypeInContext owner, String name, GlobalAttributes attributes) {
    super(owner, ConstantKind.IFUNC, name, attributes);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitIFunc(this);
  }
}
