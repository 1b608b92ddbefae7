package org.constir.ir;

/** Another name for an address within a global. */
public final class GlobalAlias extends GlobalNode implements GlobalValue {
  GlobalAlias(TypeInContext owner, String name, GlobalAttributes attributes) {
    super(owner, ConstantKind.ALIAS, name, attributes);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitAlias(this);
  }
}
