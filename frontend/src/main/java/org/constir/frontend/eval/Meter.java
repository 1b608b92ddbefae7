package org.constir.frontend.eval;

import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CType;

/** Counts one evaluation's work and memory against its limits. */
final class Meter {
  /** About how many simple instructions take as long as a general one. */
  static final int GENERAL = 16;

  /** About how many take as long as making a small Java object. */
  static final int SMALL_OBJECT = 3;

  /** About how many take as long as a read from outside the processor's caches. */
  static final int CACHE_MISS = 16;

  /** About how much evaluated memory those caches hold. */
  static final int CACHED_BYTES = 1 << 19;

  private static final int BYTES_PER_LANE = 64;

  final Limits limits;
  long stepsLeft;
  private long bytesLeft;

  /** Its own steps that it cannot have, because all evaluations together have fewer left. */
  private long withheld;

  private long lent;
  private long totalLimit;

  Meter(Limits limits) {
    this.limits = limits;
    this.stepsLeft = limits.steps();
    this.bytesLeft = limits.memoryBytes();
  }

  void work(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw exhausted();
    }
  }

  /** Starts or goes on, when all evaluations together have so many steps left of their limit. */
  void resume(long totalLeft, long total) {
    totalLimit = total;
    withheld = Math.max(0, stepsLeft - totalLeft);
    stepsLeft -= withheld;
    lent = Math.max(0, stepsLeft);
  }

  /** Returns the steps that were used since {@link #resume}. */
  long pause() {
    stepsLeft = Math.max(0, stepsLeft);
    long used = lent - stepsLeft;
    stepsLeft += withheld;
    withheld = 0;
    return used;
  }

  Failure exhausted() {
    return withheld > 0
        ? new Failure(
            Kind.STEP_LIMIT, "all evaluations together reached their limit of %s steps", totalLimit)
        : new Failure(Kind.STEP_LIMIT, "evaluation reached its limit of %s steps", limits.steps());
  }

  /** Charges for reading a stored pointer, which leads through several Java objects. */
  void followLink() {
    stepsLeft -= limits.memoryBytes() - bytesLeft > 4 * CACHED_BYTES ? 4 * CACHE_MISS : 1;
  }

  /** Charges for making or using a boxed value, by its size. */
  void handle(CType type) {
    long lanes = Types.laneCount(type);
    work(GENERAL / 2 + type.size() + 2 * GENERAL * lanes);
    allocate(lanes * BYTES_PER_LANE);
    free(lanes * BYTES_PER_LANE);
  }

  void allocate(long bytes) {
    if (bytes > bytesLeft) {
      throw new Failure(
          Kind.MEMORY_LIMIT,
          "%s more bytes would pass the limit of %s bytes of memory",
          bytes,
          limits.memoryBytes());
    }
    bytesLeft -= bytes;
  }

  void free(long bytes) {
    bytesLeft += bytes;
  }
}
