package org.constir.frontend.ast;

import java.util.Optional;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** A local variable, a parameter, or a variable with static storage. */
public final class Variable extends Declaration {
  private final boolean local;
  private CType type;
  private boolean tentative;
  private @Nullable Expr initializer;

  Variable(String name, CType type, boolean local, SourcePosition position) {
    super(name, position);
    this.type = type;
    this.local = local;
  }

  @Override
  public CType type() {
    return type;
  }

  /** Returns whether this is an automatic variable or a parameter. */
  public boolean isLocal() {
    return local;
  }

  /** Returns whether there is an initializer or a tentative definition. */
  @Override
  public boolean isDefined() {
    return tentative || initializer != null;
  }

  /** Returns the initializer, converted to the variable's type. */
  public Optional<Expr> initializer() {
    return Optional.ofNullable(initializer);
  }

  /** Returns the type of the object: a tentative {@code T[]} that stays incomplete is a T[1]. */
  public CType objectType() {
    return tentative && type instanceof CArray array && array.length().isEmpty()
        ? array.elementType().array(1)
        : type;
  }

  void setType(CType type) {
    this.type = type;
  }

  void setTentative() {
    tentative = true;
  }

  void setInitializer(Expr initializer) {
    this.initializer = initializer;
  }
}
