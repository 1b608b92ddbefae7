package org.constir.match;

import org.constir.ir.Constant;

/**
 * A variable of a pattern. It holds no node itself: a {@link Match} says what it stood for. Two
 * captures are the same variable only if they are the same object.
 *
 * @param <T> the class of node that it can stand for
 */
public final class Capture<T extends Constant> {
  private final String name;
  final Class<T> nodeClass;

  private Capture(String name, Class<T> nodeClass) {
    this.name = name;
    this.nodeClass = nodeClass;
  }

  /** Returns a new variable for any constant. The name serves only in messages. */
  public static Capture<Constant> of(String name) {
    return of(name, Constant.class);
  }

  /** Returns a new variable for nodes of one class. The name serves only in messages. */
  public static <T extends Constant> Capture<T> of(String name, Class<T> nodeClass) {
    return new Capture<>(name, nodeClass);
  }

  /** Returns the name. */
  @Override
  public String toString() {
    return name;
  }
}
