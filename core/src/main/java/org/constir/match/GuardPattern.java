package org.constir.match;

import java.util.function.Predicate;
import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** A test of what has been captured so far. */
final class GuardPattern extends Pattern {
  private final Predicate<Match> guard;

  GuardPattern(Predicate<Match> guard) {
    super(0, true);
    this.guard = guard;
  }

  @Override
  boolean admits(Constant node) {
    return true;
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    return guard.test(new Match(node, bound)) ? rest.match(bound) : null;
  }

  @Override
  public String toString() {
    return "where(...)";
  }
}
