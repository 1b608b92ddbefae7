package org.constir.text;

/** Thrown for text that cannot be read. Its message is its {@link Diagnostic}, in full. */
public final class SourceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Where and why the text was refused. */
  private final Diagnostic diagnostic;

  /** Makes the exception that reports a diagnostic. */
  public SourceException(Diagnostic diagnostic) {
    super(diagnostic.toString());
    this.diagnostic = diagnostic;
  }

  /** Returns where and why the text was refused. */
  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
