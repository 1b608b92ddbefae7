package org.constir.ir;

import org.constir.type.PointerType;

/** {@code ptrauth (...)}: a pointer that the loader signs. */
public final class ConstantPtrAuth extends NaryNode implements ConstantAddress {
  ConstantPtrAuth(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, Head.of(ConstantKind.PTR_AUTH), operands);
  }

  /** Returns the pointer to sign. */
  public Constant pointer() {
    return operands[0];
  }

  /** Returns the number of the key, an {@code i32}. */
  public ConstantInt key() {
    return (ConstantInt) operands[1];
  }

  /** Returns the integer discriminator, an {@code i64}; zero if there is none. */
  public ConstantInt discriminator() {
    return (ConstantInt) operands[2];
  }

  /** Returns the address discriminator; a null pointer if there is none. */
  public Constant addressDiscriminator() {
    return operands[3];
  }

  /** Returns the symbol whose definition turns signing off; a null pointer if there is none. */
  public Constant deactivationSymbol() {
    return operands[4];
  }

  @Override
  public PointerType type() {
    return (PointerType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitPtrAuth(this);
  }
}
