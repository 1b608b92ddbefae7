package org.constir.ir;

/** Another name for an address within a global. */
public final class GlobalAlias extends GlobalNode implements GlobalValue {
  GlobalAlias(TypeInContext owner, String name, GlobalAttributes attributes) {
    super(owner, name, attributes);
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.ALIAS;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitAlias(this);
  }
}
