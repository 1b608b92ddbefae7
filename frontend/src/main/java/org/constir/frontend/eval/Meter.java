package org.constir.frontend.eval;

import org.constir.frontend.eval.EvalDiagnostic.Kind;

/** Counts one evaluation's work and memory against its limits. */
final class Meter {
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
