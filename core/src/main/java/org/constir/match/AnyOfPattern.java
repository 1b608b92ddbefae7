package org.constir.match;

import java.util.Arrays;
import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Tries alternatives in order. */
final class AnyOfPattern extends Pattern {
  private final Pattern[] alternatives;

  AnyOfPattern(Pattern... alternatives) {
    super(
        Arrays.stream(alternatives).mapToInt(Pattern::totalSize).max().orElse(0),
        anyUsesBindings(alternatives));
    this.alternatives = alternatives.clone();
  }

  @Override
  boolean admits(Constant node) {
    for (Pattern alternative : alternatives) {
      if (alternative.admits(node)) {
        return true;
      }
    }
    return false;
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    for (Pattern alternative : alternatives) {
      Bindings all = alternative.admits(node) ? alternative.matchAdmitted(node, bound, rest) : null;
      if (all != null) {
        return all;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return describe("anyOf", alternatives);
  }
}
