package org.constir.match;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.constir.ir.Constant;
import org.constir.ir.Traversal;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A description of constants, made with {@link Patterns}. It is immutable, thread-safe and belongs
 * to no context, so keep it in a static field.
 *
 * <p>Parts are tried from left to right. When one fails, matching goes back to the latest choice,
 * an alternative or an order of operands, so a match is found whenever there is one.
 *
 * <p>The time that a match takes depends on the pattern, and not on the size of the constant. A
 * node of the wrong shape is rejected before anything is captured. That allocates nothing, except
 * to read a number for a test, or an element that is not stored as a node.
 */
public abstract sealed class Pattern
    permits OperationPattern,
        NodePattern,
        CapturePattern,
        PartPattern,
        AllOfPattern,
        AnyOfPattern,
        GuardPattern,
        NoneOfPattern {
  /**
   * The most parts that a pattern may have, counting only the largest of each set of alternatives.
   * This bounds the stack that matching needs.
   */
  public static final int MAX_SIZE = 500;

  /** What remains to be matched. It gives the final bindings, or null to ask for another way. */
  interface Rest {
    Rest NOTHING = bound -> bound;

    @Nullable Bindings match(Bindings bound);
  }

  private final int size;

  /** Whether captures play a part, so that {@link #admits} is not the whole answer. */
  final boolean usesBindings;

  Pattern(int sizeOfParts, boolean usesBindings) {
    checkArgument(sizeOfParts < MAX_SIZE, "a pattern cannot have more than %s parts", MAX_SIZE);
    this.size = sizeOfParts + 1;
    this.usesBindings = usesBindings;
  }

  /** Returns whether the node has the right shape, whatever is captured. */
  abstract boolean admits(Constant node);

  /** Offers the rest each way to match a node that this {@link #admits}, until it accepts one. */
  abstract @Nullable Bindings bind(Constant node, Bindings bound, Rest rest);

  /** As {@link #bind}, but where nothing is captured all ways are alike, and one is enough. */
  final @Nullable Bindings matchAdmitted(Constant node, Bindings bound, Rest rest) {
    return usesBindings ? bind(node, bound, rest) : rest.match(bound);
  }

  final @Nullable Bindings firstWay(Constant node, Bindings bound) {
    return admits(node) ? matchAdmitted(node, bound, Rest.NOTHING) : null;
  }

  /** Returns whether the node matches. */
  public final boolean matches(Constant node) {
    return firstWay(node, Bindings.NONE) != null;
  }

  /** Returns the first way in which the node matches, if there is one. */
  public final Optional<Match> match(Constant node) {
    Bindings bound = firstWay(node, Bindings.NONE);
    return bound == null ? Optional.empty() : Optional.of(new Match(node, bound));
  }

  /** Returns the first match that {@link #findAll(Constant)} would give, and looks no further. */
  public final Optional<Match> findFirst(Constant root) {
    List<Match> found = new ArrayList<>();
    Traversal.withShortcut(
            node -> found.isEmpty() ? null : node,
            (Constant node, List<Constant> operands) -> {
              if (found.isEmpty()) {
                match(node).ifPresent(found::add);
              }
              return node;
            })
        .apply(root);
    return found.stream().findFirst();
  }

  /**
   * Returns a match for each distinct node at or under the root that has one, operands before their
   * users. It takes time linear in the number of distinct nodes, at any depth. The elements of
   * packed data and of {@code zeroinitializer} are not operands, and are not searched.
   */
  public final List<Match> findAll(Constant root) {
    return findAll(List.of(root));
  }

  /** As {@link #findAll(Constant)}, trying a node once even if several roots share it. */
  public final List<Match> findAll(Iterable<? extends Constant> roots) {
    List<Match> found = new ArrayList<>();
    Traversal<Constant> search =
        Traversal.of(
            (node, operands) -> {
              match(node).ifPresent(found::add);
              return node;
            });
    roots.forEach(search::apply);
    return List.copyOf(found);
  }

  /** Returns a pattern that tries this one, and then the other. */
  public final Pattern or(Pattern other) {
    return new AnyOfPattern(this, other);
  }

  /** Returns a pattern for nodes that match both. */
  public final Pattern and(Pattern other) {
    return new AllOfPattern(this, other);
  }

  /**
   * Returns a pattern for nodes that match this one and not the other. The other sees what has been
   * captured so far, and its own captures are dropped.
   */
  public final Pattern unless(Pattern other) {
    return and(new NoneOfPattern(other));
  }

  /** Returns this pattern for nodes of one type only, such as the result of a cast. */
  public final Pattern ofType(Type type) {
    return and(new NodePattern("ofType(" + type + ")", node -> node.type() == type));
  }

  /**
   * Returns this pattern with a guard. The guard is given this pattern's node, with the captures
   * within it and to its left. If it refuses, the next way to match is tried, so it may run several
   * times and should have no side effects.
   */
  public final Pattern where(Predicate<Match> guard) {
    return and(new GuardPattern(guard));
  }

  /** Returns the pattern's structure, for a person to read. */
  @Override
  public abstract String toString();

  static int totalSize(Pattern... patterns) {
    int total = 0;
    for (Pattern pattern : patterns) {
      total = Math.min(MAX_SIZE, total + pattern.size);
    }
    return total;
  }

  static boolean anyUsesBindings(Pattern... patterns) {
    return Arrays.stream(patterns).anyMatch(pattern -> pattern.usesBindings);
  }

  static String describe(String name, Pattern... parts) {
    return name + "(" + Joiner.on(", ").join(parts) + ")";
  }
}
