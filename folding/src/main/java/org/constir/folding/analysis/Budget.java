package org.constir.folding.analysis;

/** Bounds the work that goes into one operation, however large its operands are. */
final class Budget {
  private static final int DEEPEST = 8;
  private static final int MOST_STEPS = 600;

  private int depth;
  private int steps;

  /** Returns whether a search may go one node further down. If so, it must {@link #leave}. */
  boolean enter() {
    if (depth == DEEPEST || !step()) {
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
    return steps++ < MOST_STEPS;
  }

  int depth() {
    return depth;
  }
}
