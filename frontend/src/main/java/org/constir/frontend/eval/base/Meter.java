package org.constir.frontend.eval.base;

import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.Limits;
import org.constir.frontend.type.CType;

/** Counts one evaluation's work and memory against its limits. */
public final class Meter {

  private static final int BYTES_PER_LANE = 64;

  private final Limits limits;
  private long stepsLeft;
  private long bytesLeft;

  /** Its own steps that it cannot have, because all evaluations together have fewer left. */
  private long withheld;

  private long lent;
  private long totalLimit;

  public Meter(Limits limits) {
    this.limits = limits;
    this.stepsLeft = limits.steps();
    this.bytesLeft = limits.memoryBytes();
  }

  /** Charges steps without checking the limit, which the next {@link #tick} or work does. */
  public void charge(long steps) {
    stepsLeft -= steps;
  }

  /** Charges one step, and returns whether it was within the limit. */
  public boolean tick() {
    return --stepsLeft >= 0;
  }

  public long stepsUsed() {
    return limits.steps() - stepsLeft;
  }

  /** Charges steps, and fails if they pass the limit. */
  public void work(long steps) {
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

  public Failure exhausted() {
    return withheld > 0
        ? new Failure(
            Kind.STEP_LIMIT, "all evaluations together reached their limit of %s steps", totalLimit)
        : new Failure(Kind.STEP_LIMIT, "evaluation reached its limit of %s steps", limits.steps());
  }

  public long liveBytes() {
    return limits.memoryBytes() - bytesLeft;
  }

  /** Charges for making or using a value on the general path, by its size. */
  public void handle(CType type) {
    long lanes = Types.laneCount(type);
    work(Cost.value(type.size(), lanes));
    allocate(lanes * BYTES_PER_LANE);
    free(lanes * BYTES_PER_LANE);
  }

  public void allocate(long bytes) {
    if (bytes > bytesLeft) {
      throw new Failure(
          Kind.MEMORY_LIMIT,
          "%s more bytes would pass the limit of %s bytes of memory",
          bytes,
          limits.memoryBytes());
    }
    bytesLeft -= bytes;
  }

  public void free(long bytes) {
    bytesLeft += bytes;
  }
}
