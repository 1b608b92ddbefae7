package org.constir.frontend.c;

import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.type.CType;

/** A typedef. */
public final class TypedefDecl extends CDeclaration {
  private final CType type;

  TypedefDecl(String name, SourcePosition position, CType type) {
    super(name, position);
    this.type = type;
  }

  /** Returns the type that the name stands for, which may be written with another typedef. */
  @Override
  public CType type() {
    return type;
  }

  @Override
  public String toString() {
    return "typedef " + type.declareAsWritten(name());
  }
}
