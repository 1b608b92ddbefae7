package org.constir.ir;

/** The address of a global variable. */
public final class GlobalVariable extends GlobalNode implements GlobalValue {
  GlobalVariable(TypeInContext owner, String name, GlobalAttributes attributes) {
    super(owner, ConstantKind.VARIABLE, name, attributes);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitVariable(this);
  }
}
