package org.constir.frontend.c;

import java.util.Optional;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** A variable with static or thread storage, with all its declarations merged. */
public final class VariableDecl extends SymbolDecl {
  private final CType type;
  private final Variable variable;
  private final @Nullable CValue value;

  VariableDecl(
      SourcePosition position,
      Linkage linkage,
      Variable variable,
      boolean symbolIsKnown,
      @Nullable CValue value) {
    super(variable.name(), position, linkage, variable, symbolIsKnown);
    this.type = variable.objectType();
    this.variable = variable;
    this.value = value;
  }

  @Override
  public CType type() {
    return type;
  }

  /**
   * Returns the alignment that {@code alignas} or {@code aligned} asks for, or else the type's.
   *
   * @throws org.constir.frontend.type.InvalidTypeException if neither gives one
   */
  public int alignment() {
    return variable.alignment();
  }

  /** Returns the initial value, if the unit defines the variable. It may not be constant. */
  public Optional<CValue> value() {
    return Optional.ofNullable(value);
  }

  @Override
  public String toString() {
    return (linkage() != Linkage.EXTERNAL ? "static " : isDefined() ? "" : "extern ")
        + (is(Trait.THREAD_LOCAL) ? "thread_local " : "")
        + type.declareAsWritten(name());
  }
}
