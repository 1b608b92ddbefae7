package org.constir.folding.pass;

import java.util.Arrays;
import org.constir.folding.engine.Rules;
import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Folds a constant of a few nodes by recursion, which costs far less than setting up a pass. */
final class SmallTrees {
  /** The most operands in all, counting a shared one each time. */
  private static final int MOST_OPERANDS = 24;

  private SmallTrees() {}

  /** Returns null for a constant that needs a pass, as one whose steps are reported does. */
  static @Nullable Constant fold(Rules rules, boolean keepsMembers, Constant constant) {
    if (constant.operandCount() == 0) {
      return constant;
    }
    return !rules.isExplained() && remainingBudget(constant, keepsMembers, MOST_OPERANDS) >= 0
        ? foldSmall(rules, constant)
        : null;
  }

  /** Counts the operands of a tree, and gives a negative number if it needs a whole pass. */
  private static int remainingBudget(Constant node, boolean keepsMembers, int budget) {
    int count = node.operandCount();
    if (count == 0) {
      return budget;
    } else if (count > budget
        || (keepsMembers && Rebuilding.holdsMembers(node))
        || Rewrite.inserts(node)) {
      return -1;
    }
    int left = budget - count;
    for (int i = 0; i < count && left >= 0; i++) {
      left = remainingBudget(node.operand(i), keepsMembers, left);
    }
    return left;
  }

  private static Constant foldSmall(Rules rules, Constant node) {
    Constant[] operands = new Constant[node.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Constant operand = node.operand(i);
      operands[i] = operand.operandCount() == 0 ? operand : foldSmall(rules, operand);
    }
    return Rebuilding.withOperands(rules, node, Arrays.asList(operands));
  }
}
