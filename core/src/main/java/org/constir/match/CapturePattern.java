package org.constir.match;

import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Binds a capture, or, if it is already bound, asks for the same node again. */
final class CapturePattern extends Pattern {
  private final Capture<?> capture;

  CapturePattern(Capture<?> capture) {
    super(0, true);
    this.capture = capture;
  }

  @Override
  boolean admits(Constant node) {
    return capture.nodeClass.isInstance(node);
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    Constant earlier = bound.get(capture);
    if (earlier == null) {
      return rest.match(bound.with(capture, node));
    }
    return earlier == node ? rest.match(bound) : null;
  }

  @Override
  public String toString() {
    return "capture(" + capture + ")";
  }
}
