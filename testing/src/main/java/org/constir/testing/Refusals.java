package org.constir.testing;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions about misuse of the API. */
public final class Refusals {
  private Refusals() {}

  /** Asserts that the call throws IllegalArgumentException with exactly this message. */
  public static void assertRefused(ThrowingCallable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessage(message);
  }
}
