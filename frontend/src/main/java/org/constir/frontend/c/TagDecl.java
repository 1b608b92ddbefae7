package org.constir.frontend.c;

import java.util.Optional;
import org.constir.frontend.ast.SourcePosition;
import org.constir.text.Diagnostic;
import org.jspecify.annotations.Nullable;

/** A struct, union or enum, with or without a tag. */
public abstract sealed class TagDecl extends CDeclaration permits EnumDecl, RecordDecl {
  /** How much is known of the type. One that the unit never mentions is not listed at all. */
  public enum State {
    /** It has its members or enumerators. */
    DEFINED,
    /** It is only declared, as in {@code struct handle;}. */
    OPAQUE,
    /** The source defines it, but the reader refused that. See {@link TagDecl#failure}. */
    FAILED
  }

  private final boolean defined;
  private final @Nullable Diagnostic failure;

  TagDecl(String tag, SourcePosition position, boolean defined, @Nullable Diagnostic failure) {
    super(tag, position);
    this.defined = defined;
    this.failure = defined ? null : failure;
  }

  /** Returns whether the type is defined, opaque or failed. */
  public final State state() {
    return defined ? State.DEFINED : failure == null ? State.OPAQUE : State.FAILED;
  }

  /** Returns the error that stopped the definition, if it failed. */
  public final Optional<Diagnostic> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public final String toString() {
    return type().toString();
  }
}
