package org.constir.ir;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;

/**
 * Tidies a weak table after each garbage collection, so that a context gives its memory back even
 * if it is idle. A busy table does not depend on this: its writers tidy it.
 */
final class Janitor implements Runnable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final WeakReference<WeakTable<?>> table;

  private Janitor(WeakTable<?> table) {
    this.table = new WeakReference<>(table);
  }

  /** Looks after a table for as long as it lives, and returns it. */
  static <T> WeakTable<T> tend(WeakTable<T> table) {
    new Janitor(table).awaitCollection();
    return table;
  }

  private void awaitCollection() {
    CLEANER.register(new Object(), this);
  }

  @Override
  public void run() {
    WeakTable<?> alive = table.get();
    if (alive != null) {
      awaitCollection();
      alive.tidy();
    }
  }
}
