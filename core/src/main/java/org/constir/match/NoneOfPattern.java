package org.constir.match;

import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Matches where another pattern cannot, given what has been captured so far. */
final class NoneOfPattern extends Pattern {
  private final Pattern excluded;

  NoneOfPattern(Pattern excluded) {
    super(totalSize(excluded), excluded.usesBindings);
    this.excluded = excluded;
  }

  @Override
  boolean admits(Constant node) {
    return usesBindings || !excluded.admits(node);
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    return excluded.firstWay(node, bound) == null ? rest.match(bound) : null;
  }

  @Override
  public String toString() {
    return describe("unless", excluded);
  }
}
