package org.constir.match;

import java.util.function.Predicate;
import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** A test of one node that captures nothing. */
final class NodePattern extends Pattern {
  private final String description;
  private final Predicate<Constant> test;

  NodePattern(String description, Predicate<Constant> test) {
    super(0, false);
    this.description = description;
    this.test = test;
  }

  @Override
  boolean admits(Constant node) {
    return test.test(node);
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    return rest.match(bound);
  }

  @Override
  public String toString() {
    return description;
  }
}
