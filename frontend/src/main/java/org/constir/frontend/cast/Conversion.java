package org.constir.frontend.cast;

import java.util.List;
import java.util.Optional;

/** The outcome of {@link CastContext#classify}: the steps to take, or why there are none. */
public sealed interface Conversion {
  /**
   * A conversion that the language allows.
   *
   * @param steps the steps in order; none if the types differ at most in top-level qualifiers
   * @param warning what Clang would warn of in the types, such as a discarded qualifier
   */
  record Allowed(List<CastStep> steps, Optional<String> warning) implements Conversion {
    /** Copies the steps. */
    public Allowed {
      steps = List.copyOf(steps);
    }

    /** Returns the kind of each step. */
    public List<CastKind> kinds() {
      return steps.stream().map(CastStep::kind).toList();
    }
  }

  /**
   * A conversion that the language forbids.
   *
   * @param reason a message for the programmer that names both types
   */
  record Refused(String reason) implements Conversion {}

  /**
   * Returns this if it is allowed, or else throws {@link IllegalArgumentException} with the reason.
   */
  default Allowed orElseThrow() {
    if (this instanceof Refused refused) {
      throw new IllegalArgumentException(refused.reason());
    }
    return (Allowed) this;
  }
}
