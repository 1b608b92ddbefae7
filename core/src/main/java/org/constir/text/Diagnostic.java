package org.constir.text;

import com.google.common.base.Ascii;
import java.io.Serializable;

/**
 * A message about a place in a source text, in any language.
 *
 * @param severity whether the text can still be used
 * @param file the name of the text
 * @param line the line, counted from 1
 * @param column the byte within the line, counted from 1
 * @param message what is wrong, in one line
 * @param excerpt two lines: the text around the place, and a caret under it
 */
public record Diagnostic(
    Severity severity, String file, int line, int column, String message, String excerpt)
    implements Serializable {
  /** How serious a diagnostic is. */
  public enum Severity {
    /** The text is refused. */
    ERROR,
    /** The text is read, but may not mean what its author intended. */
    WARNING
  }

  /** Returns {@code file:line:column: error: message}, and the excerpt below it. */
  @Override
  public String toString() {
    String label = Ascii.toLowerCase(severity.name());
    return file + ":" + line + ":" + column + ": " + label + ": " + message + "\n" + excerpt;
  }
}
