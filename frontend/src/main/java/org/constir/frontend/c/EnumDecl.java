package org.constir.frontend.c;

import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.type.CEnum;
import org.constir.text.Diagnostic;
import org.jspecify.annotations.Nullable;

/** An enum. Its {@link #type} has the enumerators, and each is also listed after it. */
public final class EnumDecl extends TagDecl {
  private final CEnum type;

  EnumDecl(SourcePosition position, CEnum type, @Nullable Diagnostic failure) {
    super(type.tag(), position, type.isDefined(), failure);
    this.type = type;
  }

  @Override
  public CEnum type() {
    return type;
  }
}
