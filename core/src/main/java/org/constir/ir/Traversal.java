package org.constir.ir;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Computes a result for each node of a DAG from the results for its operands.
 *
 * <p>It does not recurse and it visits each distinct node once, so it takes linear time on a chain
 * a million deep and on a DAG with 2<sup>200</sup> paths. It remembers its results from one {@link
 * #apply} to the next, and is not thread-safe.
 *
 * @param <R> the result for a node
 */
public final class Traversal<R> {
  /**
   * How to get the result for one node.
   *
   * @param <R> the result for a node
   */
  @FunctionalInterface
  public interface Rule<R> {
    /** Returns the result for a node, given those for its operands in order. */
    R compute(Constant node, List<R> operandResults);
  }

  private record Frame<R>(Constant node, List<R> operandResults) {
    Frame(Constant node) {
      this(node, new ArrayList<>(node.operandCount()));
    }
  }

  private final Function<Constant, @Nullable R> shortcut;
  private final Rule<R> rule;
  // Most constants are tiny, so the table starts small.
  private final Map<Constant, R> results = new Object2ObjectOpenHashMap<>(2);

  private Traversal(Function<Constant, @Nullable R> shortcut, Rule<R> rule) {
    this.shortcut = shortcut;
    this.rule = rule;
  }

  /** Returns a traversal that applies the rule to every node. */
  public static <R> Traversal<R> of(Rule<R> rule) {
    return new Traversal<>(node -> null, rule);
  }

  /**
   * Returns a traversal that first offers each node to a shortcut. If that gives a result rather
   * than null, the node's operands are not visited. A shortcut's results are not remembered.
   */
  public static <R> Traversal<R> withShortcut(
      Function<Constant, @Nullable R> shortcut, Rule<R> rule) {
    return new Traversal<>(shortcut, rule);
  }

  /** Passes each distinct node under the root to an action, operands first and the root last. */
  public static void forEachNode(Constant root, Consumer<? super Constant> action) {
    Rule<Constant> visit =
        (node, operands) -> {
          action.accept(node);
          return node;
        };
    of(visit).apply(root);
  }

  /** Returns the result for a node. */
  public R apply(Constant root) {
    R result = known(root);
    if (result != null) {
      return result;
    }
    Deque<Frame<R>> waiting = new ArrayDeque<>(2);
    Frame<R> frame = new Frame<>(root);
    while (true) {
      int next = frame.operandResults.size();
      if (next < frame.node.operandCount()) {
        Constant operand = frame.node.operand(next);
        result = known(operand);
        if (result == null) {
          waiting.push(frame);
          frame = new Frame<>(operand);
          continue;
        }
      } else {
        result = requireNonNull(rule.compute(frame.node, frame.operandResults));
        results.put(frame.node, result);
        if (waiting.isEmpty()) {
          return result;
        }
        frame = waiting.pop();
      }
      frame.operandResults.add(result);
    }
  }

  private @Nullable R known(Constant node) {
    R result = shortcut.apply(node);
    return result != null ? result : results.get(node);
  }
}
