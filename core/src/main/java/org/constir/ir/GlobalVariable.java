package org.constir.ir;

/** The address of a global variable. */
public final class GlobalVariable extends GlobalNode implements GlobalValue {
  GlobalVariable(TypeInContext owner, String name, GlobalAttributes attributes) {
    super(owner, name, attributes);
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.VARIABLE;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitVariable(this);
  }
}
