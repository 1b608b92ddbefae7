package org.constir.frontend.c;

import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.type.CRecord;
import org.constir.text.Diagnostic;
import org.jspecify.annotations.Nullable;

/** A struct or a union. Once it is defined, its {@link #type} has the fields and the layout. */
public final class RecordDecl extends TagDecl {
  private final CRecord type;

  RecordDecl(SourcePosition position, CRecord type, @Nullable Diagnostic failure) {
    super(type.tag(), position, type.isComplete(), failure);
    this.type = type;
  }

  @Override
  public CRecord type() {
    return type;
  }
}
