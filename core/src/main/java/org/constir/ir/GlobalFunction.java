package org.constir.ir;

/** The address of a function. */
public final class GlobalFunction extends GlobalNode implements GlobalValue {
  GlobalFunction(TypeInContext owner, String name, GlobalAttributes attributes) {
    super(owner, ConstantKind.FUNCTION, name, attributes);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitFunction(this);
  }
}
