package org.constir.frontend.eval;

/** Interrupts a read until a variable's initializer has run. The instruction then starts again. */
final class Suspension extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Block needed;

  Suspension(Block needed) {
    super(null, null, false, false);
    this.needed = needed;
  }
}
