package org.constir.frontend.ast;

/** One step of a designation, such as {@code .x[2]}, in an initializer or in {@code offsetof}. */
public sealed interface Designator {
  /**
   * {@code .name}.
   *
   * @param name the member, which may be in an anonymous struct or union
   */
  record Field(String name) implements Designator {}

  /**
   * {@code [value]}.
   *
   * @param value the index
   */
  record Index(Expr value) implements Designator {}

  /**
   * GNU's {@code [first ... last]}.
   *
   * @param first the first index
   * @param last the last index, which is included
   */
  record Range(Expr first, Expr last) implements Designator {}
}
