package org.constir.frontend.eval;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;

/**
 * What one evaluation may use before it is stopped with a diagnostic.
 *
 * @param steps the work: one step for an operation on numbers, and more for others by their cost
 * @param callDepth how deeply calls may nest
 * @param memoryBytes the size of all live objects, with their bookkeeping. The untouched parts of
 *     static objects are free. The Java heap needs about three times as much.
 */
public record Limits(long steps, int callDepth, long memoryBytes) {
  /** 250 million steps, which take a few seconds; 512 calls; and 64 MiB. */
  public static final Limits DEFAULT = new Limits(250_000_000, 512, 64 << 20);

  /** Checks that no limit is negative. */
  public Limits {
    checkArgument(steps >= 0 && callDepth >= 0 && memoryBytes >= 0, "a limit cannot be negative");
  }

  /**
   * Returns the usual limit for all the evaluations of a text together: four times {@link #steps},
   * and at least a billion.
   */
  public long defaultTotalSteps() {
    return LongMath.saturatedMultiply(4, Math.max(steps, DEFAULT.steps));
  }

  /** Returns these limits with another number of steps. */
  public Limits withSteps(long count) {
    return new Limits(count, callDepth, memoryBytes);
  }

  /** Returns these limits with another call depth. */
  public Limits withCallDepth(int depth) {
    return new Limits(steps, depth, memoryBytes);
  }

  /** Returns these limits with another amount of memory. */
  public Limits withMemoryBytes(long bytes) {
    return new Limits(steps, callDepth, bytes);
  }
}
