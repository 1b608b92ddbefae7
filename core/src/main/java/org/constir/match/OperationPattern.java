package org.constir.match;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.function.Predicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Flags;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for an expression. Unless it is told otherwise, it takes the operands in the order
 * given and ignores flags.
 */
public final class OperationPattern extends Pattern {
  private final Operation operation;
  private final Pattern[] operands;
  private final boolean commutative;

  /** The operation accepts only nodes with at least as many operands as are given here. */
  OperationPattern(Operation operation, Pattern... operands) {
    this(operation, operands, false);
  }

  private OperationPattern(Operation operation, Pattern[] operands, boolean commutative) {
    super(totalSize(operands), anyUsesBindings(operands));
    this.operation = operation;
    this.operands = operands.clone();
    this.commutative = commutative;
  }

  /**
   * Returns a pattern that also tries the first two operands in the other order, where that means
   * the same. A comparison then takes the swapped predicate, so {@code a < b} matches {@code b >
   * a}.
   *
   * @throws IllegalArgumentException if the operation does not commute
   */
  public OperationPattern commutative() {
    checkArgument(operation.canCommute() && operands.length > 1, "%s does not commute", this);
    return new OperationPattern(operation, operands, true);
  }

  /**
   * Returns this pattern for nodes that have at least these flags.
   *
   * @throws IllegalArgumentException if the operation cannot have them
   */
  public OperationPattern withFlags(Flags flags) {
    return requiring(flags, " " + flags, node -> node.flags().contains(flags));
  }

  /**
   * Returns this pattern for nodes that have these flags and no others.
   *
   * @throws IllegalArgumentException if the operation cannot have them
   */
  public OperationPattern withExactFlags(Flags flags) {
    return requiring(flags, " [" + flags + "]", node -> node.flags() == flags);
  }

  private OperationPattern requiring(Flags flags, String suffix, Predicate<ConstantExpr> test) {
    checkArgument(operation.canHave(flags), "%s cannot be %s", operation.name(), flags);
    return new OperationPattern(operation.with(suffix, test), operands, commutative);
  }

  @Override
  boolean admits(Constant node) {
    return node instanceof ConstantExpr expression
        && (admits(expression, false) || (commutative && admits(expression, true)));
  }

  private boolean admits(ConstantExpr node, boolean swapped) {
    if (!(swapped ? operation.acceptsSwapped(node) : operation.accepts(node))) {
      return false;
    }
    for (int i = 0; i < operands.length; i++) {
      if (!operands[i].admits(operand(node, i, swapped))) {
        return false;
      }
    }
    return true;
  }

  @Override
  @Nullable Bindings bind(Constant node, Bindings bound, Rest rest) {
    ConstantExpr expression = (ConstantExpr) node;
    if (!commutative) {
      return bindFrom(0, node, false, bound, rest);
    }
    if (admits(expression, false)) {
      Bindings all = bindFrom(0, node, false, bound, rest);
      // Swapping equal operands would only repeat that attempt.
      if (all != null || node.operand(0) == node.operand(1)) {
        return all;
      }
    }
    return admits(expression, true) ? bindFrom(0, node, true, bound, rest) : null;
  }

  // The node's operands are swapped, not the patterns, so a guard always sees what is to its left.
  private @Nullable Bindings bindFrom(
      int index, Constant node, boolean swapped, Bindings bound, Rest rest) {
    Rest next =
        index + 1 == operands.length
            ? rest
            : more -> bindFrom(index + 1, node, swapped, more, rest);
    return operands[index].matchAdmitted(operand(node, index, swapped), bound, next);
  }

  private static Constant operand(Constant node, int index, boolean swapped) {
    return node.operand(swapped && index < 2 ? 1 - index : index);
  }

  @Override
  public String toString() {
    return describe(operation.name(), operands) + (commutative ? ".commutative()" : "");
  }
}
