package org.constir.frontend.c.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.constir.frontend.c.scope.UnitState;

/** Gives the parsers a stack that is enough for {@link Parser#MAX_NESTING}, on any thread. */
final class DeepStack {
  /** A text cannot nest much deeper than it has tokens, and any stack has room for this many. */
  private static final int SHALLOW = 100;

  /** Only the part that is used takes memory. */
  private static final long STACK_BYTES = 64L << 20;

  private DeepStack() {}

  /** Runs a parser of some tokens to its end, on a thread of its own unless they are few. */
  static <T> T run(UnitState unit, int tokens, Supplier<T> parser) {
    if (unit.depth + tokens <= SHALLOW) {
      return parser.get();
    }
    FutureTask<T> task = new FutureTask<>(parser::get);
    new Thread(null, task, "constir C reader", STACK_BYTES).start();
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(task));
    } catch (ExecutionException e) {
      if (e.getCause() != null) {
        Throwables.throwIfUnchecked(e.getCause());
      }
      throw new IllegalStateException(e);
    }
  }
}
