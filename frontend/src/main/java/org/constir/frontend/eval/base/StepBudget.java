package org.constir.frontend.eval.base;

import org.jspecify.annotations.Nullable;

/** The steps that all evaluations of a program share. It lends them to the one that is running. */
public final class StepBudget {
  private long limit = Long.MAX_VALUE;
  private long left = Long.MAX_VALUE;
  private @Nullable Meter running;

  public void reset(long steps) {
    Meter interrupted = switchTo(null);
    limit = steps;
    left = steps;
    switchTo(interrupted);
  }

  /** Settles with the evaluation that was running, and returns its meter. */
  public @Nullable Meter switchTo(@Nullable Meter next) {
    Meter previous = running;
    if (previous != null) {
      left -= previous.pause();
    }
    running = next;
    if (next != null) {
      next.resume(left, limit);
    }
    return previous;
  }
}
