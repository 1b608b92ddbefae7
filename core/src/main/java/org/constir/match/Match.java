package org.constir.match;

import java.util.Optional;
import org.constir.ir.Constant;

/** A node that matched a pattern, with what the pattern captured. It is immutable. */
public final class Match {
  private final Constant node;
  private final Bindings bindings;

  Match(Constant node, Bindings bindings) {
    this.node = node;
    this.bindings = bindings;
  }

  /** Returns the node that matched. */
  public Constant node() {
    return node;
  }

  /**
   * Returns what a capture stood for.
   *
   * @throws IllegalArgumentException if the capture had no part in this match
   */
  public <T extends Constant> T get(Capture<T> capture) {
    Constant captured = bindings.get(capture);
    if (captured == null) {
      throw new IllegalArgumentException(capture + " was not captured in " + this);
    }
    return capture.nodeClass.cast(captured);
  }

  /** Returns what a capture stood for, or nothing if it is in an alternative that was not taken. */
  public <T extends Constant> Optional<T> tryGet(Capture<T> capture) {
    return Optional.ofNullable(capture.nodeClass.cast(bindings.get(capture)));
  }

  /** Returns the node and the captures, for a person to read. */
  @Override
  public String toString() {
    return node + " with " + bindings;
  }
}
