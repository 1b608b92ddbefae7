package org.constir.match;

import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** What has been captured so far. The list is persistent, so backtracking has nothing to undo. */
final class Bindings {
  static final Bindings NONE = new Bindings(null);

  private record Entry(Capture<?> capture, Constant node, @Nullable Entry earlier) {}

  private final @Nullable Entry latest;

  private Bindings(@Nullable Entry latest) {
    this.latest = latest;
  }

  Bindings with(Capture<?> capture, Constant node) {
    return new Bindings(new Entry(capture, node, latest));
  }

  @Nullable Constant get(Capture<?> capture) {
    for (Entry entry = latest; entry != null; entry = entry.earlier) {
      if (entry.capture == capture) {
        return entry.node;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Entry entry = latest; entry != null; entry = entry.earlier) {
      text.insert(0, (entry.earlier == null ? "" : ", ") + entry.capture + " = " + entry.node);
    }
    return "{" + text + "}";
  }
}
