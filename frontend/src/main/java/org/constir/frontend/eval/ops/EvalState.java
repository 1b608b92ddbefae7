package org.constir.frontend.eval.ops;

import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.memory.Memory;
import org.constir.frontend.eval.memory.StaticObjects;

/** What an operation needs of the evaluation that it is part of. */
public abstract class EvalState {
  public final Options options;

  /** Whether this evaluation is strict, by the evaluator's mode or as that of a constexpr. */
  public final boolean strict;

  public final Meter meter;
  public final Memory memory;

  protected EvalState(Options options, StaticObjects statics, boolean strict) {
    this.options = options;
    this.strict = strict;
    this.meter = new Meter(options.limits);
    this.memory = new Memory(options, statics, meter, strict);
  }

  /** Meets undefined behaviour that Clang folds, with a warning, in a C initializer. */
  final void undefined(Failure failure) {
    undefinedSilently(failure);
    warn(failure);
  }

  /** Meets what only strict mode refuses, and Clang does not warn of. */
  final void undefinedSilently(Failure failure) {
    if (strict) {
      throw failure;
    }
    meter.work(Cost.TOLERATED_FAILURE);
  }

  protected abstract void warn(Failure failure);
}
