package org.constir.frontend.c;

import java.math.BigInteger;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CIntegral;

/** A named value of an enum. */
public final class EnumeratorDecl extends CDeclaration {
  private final BigInteger value;
  private final CIntegral type;
  private final CEnum owner;

  EnumeratorDecl(
      String name, SourcePosition position, CIntegral type, BigInteger value, CEnum owner) {
    super(name, position);
    this.type = type;
    this.value = value;
    this.owner = owner;
  }

  /** Returns the type of the name: {@code int} if all its enum's values fit that, or the enum. */
  @Override
  public CIntegral type() {
    return type;
  }

  /** Returns the mathematical value. */
  public BigInteger value() {
    return value;
  }

  /** Returns the enum that declares this. */
  public CEnum owner() {
    return owner;
  }

  @Override
  public String toString() {
    return name() + " = " + value();
  }
}
