package org.constir.frontend.type;

import com.google.common.base.Strings;

/** Says that the language or the target forbids a type. The message is fit for a diagnostic. */
public final class InvalidTypeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Makes the exception. */
  public InvalidTypeException(String message) {
    super(message);
  }

  /** Refuses what a program may have written, where {@code checkArgument} refuses misuse. */
  static void checkType(boolean allowed, String template, Object... arguments) {
    if (!allowed) {
      throw new InvalidTypeException(Strings.lenientFormat(template, arguments));
    }
  }
}
