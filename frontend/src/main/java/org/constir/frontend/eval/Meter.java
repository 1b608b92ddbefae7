package org.constir.frontend.eval;

import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CType;

/** Counts one evaluation's work and memory against its limits. */
final class Meter {
  /** About how many simple instructions take as long as a general one. */
  static final int GENERAL = 16;

  final Limits limits;
  long stepsLeft;
  private long bytesLeft;

  Meter(Limits limits) {
    this.limits = limits;
    this.stepsLeft = limits.steps();
    this.bytesLeft = limits.memoryBytes();
  }

  void work(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new Failure(
          Kind.STEP_LIMIT, "evaluation reached its limit of %s steps", limits.steps());
    }
  }

  /** Charges for making or using a boxed value, by its size. */
  void handle(CType type) {
    work(
        Types.isUnboxed(type)
            ? GENERAL / 2
            : 4 * type.size() + 2L * GENERAL * Types.laneCount(type));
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
