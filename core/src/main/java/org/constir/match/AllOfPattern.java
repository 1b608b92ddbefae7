package org.constir.match;

import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Applies several patterns to one node, in order. */
final class AllOfPattern extends Pattern {
  private final Pattern[] patterns;

  AllOfPattern(Pattern... patterns) {
    super(totalSize(patterns), anyUsesBindings(patterns));
    this.patterns = patterns.clone();
  }

  @Override
  boolean admits(Constant node) {
    for (Pattern pattern : patterns) {
      if (!pattern.admits(node)) {
        return false;
      }
    }
    return true;
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    return bindFrom(0, node, bound, rest);
  }

  private @Nullable Bindings bindFrom(int index, Constant node, Bindings bound, Rest rest) {
    Rest next = index + 1 == patterns.length ? rest : more -> bindFrom(index + 1, node, more, rest);
    return patterns[index].matchAdmitted(node, bound, next);
  }

  @Override
  public String toString() {
    return describe("allOf", patterns);
  }
}
