package org.constir.ir;

/**
 * Something that the text of a module had, and that an {@link IrModule} cannot hold. Later releases
 * may add more at the end.
 */
public enum Omission {
  /** Metadata, debug information and module summaries. */
  METADATA("metadata"),
  /** The attributes of functions and of their parameters, and any keyword on a variable. */
  ATTRIBUTES("some attributes"),
  /** A function's {@code prefix}, {@code prologue}, {@code personality} or {@code gc}. */
  FUNCTION_DATA("the prefix, prologue, personality or collector of a function"),
  /** {@code module asm}. */
  ASSEMBLY("module-level assembly"),
  /** {@code source_filename}. */
  SOURCE_FILE_NAME("the name of the source file");

  private final String description;

  Omission(String description) {
    this.description = description;
  }

  /** Returns a phrase for messages. */
  public String description() {
    return description;
  }
}
