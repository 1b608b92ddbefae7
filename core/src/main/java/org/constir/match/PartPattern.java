package org.constir.match;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Applies a pattern to something within a node, such as an element. */
final class PartPattern extends Pattern {
  private final String name;
  private final Function<Constant, @Nullable Constant> partOf;
  private final Pattern pattern;

  /** The function gives null for a node that has no such part. */
  PartPattern(String name, Function<Constant, @Nullable Constant> partOf, Pattern pattern) {
    super(totalSize(pattern), pattern.usesBindings);
    this.name = name;
    this.partOf = partOf;
    this.pattern = pattern;
  }

  @Override
  boolean admits(Constant node) {
    Constant part = partOf.apply(node);
    return part != null && pattern.admits(part);
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    return pattern.matchAdmitted(requireNonNull(partOf.apply(node)), bound, rest);
  }

  @Override
  public String toString() {
    return describe(name, pattern);
  }
}
