package org.constir.folding.analysis;

/** Bounds the work that goes into one operation or question, however large its operands are. */
final class Budget {
  private final boolean thorough;
  private int stepsLeft;
  private int depth;

  private Budget(boolean thorough) {
    this.thorough = thorough;
    this.stepsLeft = thorough ? 600 : 200;
  }

  /** A user asks few questions, and their operands need not have been simplified. */
  static Budget forQuestion() {
    return new Budget(/* thorough= */ true);
  }

  /** Every operation that is simplified pays this, so it is small. */
  static Budget forOperation() {
    return new Budget(/* thorough= */ false);
  }

  /** Returns whether a search may go one node further down. If so, it must {@link #leave}. */
  boolean enter() {
    if (depth == (thorough ? 8 : 6) || !step()) {
      return false;
    }
    depth++;
    return true;
  }

  /** Goes up again, and passes on what was found. */
  <T> T leave(T result) {
    depth--;
    return result;
  }

  boolean step() {
    return stepsLeft-- > 0;
  }

  /**
   * Returns whether to decide a comparison here. Each was tried on its own as it was made, and what
   * a supposition adds seldom repays a search further down.
   */
  boolean allowsComparison() {
    return thorough || depth <= 1;
  }

  /** Returns whether to suppose a condition here, which seldom repays its cost far down. */
  boolean allowsSupposition() {
    return thorough || depth <= 2;
  }

  /** Returns whether time may go into what seldom changes an answer. */
  boolean isThorough() {
    return thorough;
  }

  int depth() {
    return depth;
  }
}
