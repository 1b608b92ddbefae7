package org.constir.frontend.ast;

/** Says that a program breaks a rule of its language. The message does not hold the position. */
public final class AstException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final transient SourcePosition position;

  /** Makes the exception. A lazily supplied body throws one to say where it is wrong. */
  public AstException(SourcePosition position, String message) {
    super(message);
    this.position = position;
  }

  /** Returns where the fault is. */
  public SourcePosition position() {
    return position;
  }
}
