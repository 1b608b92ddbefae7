package org.constir.frontend.eval.memory;

/** Interrupts a read until a variable's initializer has run. The instruction then starts again. */
public final class Suspension extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final transient Block needed;

  Suspension(Block needed) {
    super(null, null, false, false);
    this.needed = needed;
  }
}
