package org.constir.frontend.ast;

/**
 * A place in a source file.
 *
 * @param file the file's name
 * @param line the line, from 1
 * @param column the column, from 1
 */
public record SourcePosition(String file, int line, int column) {
  /** The position of a node that was given none. */
  public static final SourcePosition UNKNOWN = new SourcePosition("<unknown>", 0, 0);

  /** Returns {@code file:line:column}. */
  @Override
  public String toString() {
    return equals(UNKNOWN) ? file : file + ":" + line + ":" + column;
  }
}
