package org.constir.folding.pass;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.Nodes;
import org.jspecify.annotations.Nullable;

/** Folds a constant of a few nodes by recursion, which costs far less than setting up a pass. */
final class SmallTrees {
  /** The most operands in all, counting a shared one each time. */
  private static final int MOST_OPERANDS = 24;

  private SmallTrees() {}

  /** Returns null for a constant that needs a pass, as one whose steps are reported does. */
  static @Nullable Constant fold(Rules rules, boolean keepsMembers, Constant constant) {
    if (Literals.isLeaf(constant)) {
      return constant;
    } else if (rules.isExplained()) {
      return null;
    } else if (hasOnlyLeaves(constant)) {
      return Rebuilding.withSameOperands(rules, constant);
    }
    return foldTree(rules, keepsMembers, constant);
  }

  @DontInline
  private static @Nullable Constant foldTree(Rules rules, boolean keepsMembers, Constant constant) {
    boolean members = keepsMembers && Rebuilding.holdsMembers(constant);
    // The tree must be all within LLVM's members, or all outside them.
    Predicate<Constant> needsPass =
        members
            ? node -> !Rebuilding.hasSpellingInLlvm(node)
            : keepsMembers ? Rebuilding::holdsMembers : node -> false;
    return remainingBudget(constant, needsPass, MOST_OPERANDS) >= 0
        ? foldSmall(members ? rules.withoutLayout() : rules, constant)
        : null;
  }

  private static boolean hasOnlyLeaves(Constant node) {
    boolean leaves = true;
    for (int i = Nodes.operandCount(node) - 1; leaves && i >= 0; i--) {
      leaves = Literals.isLeaf(node.operand(i));
    }
    return leaves;
  }

  /** Counts the operands of a tree, and gives a negative number if it needs a whole pass. */
  @DontInline
  private static int remainingBudget(Constant node, Predicate<Constant> needsPass, int budget) {
    int count = Nodes.operandCount(node);
    if (count > budget || needsPass.test(node) || Rewrite.inserts(node)) {
      return -1;
    }
    int left = budget - count;
    for (int i = 0; i < count && left >= 0; i++) {
      Constant operand = node.operand(i);
      left = Literals.isLeaf(operand) ? left : remainingBudget(operand, needsPass, left);
    }
    return left;
  }

  @DontInline
  private static Constant foldSmall(Rules rules, Constant node) {
    List<Constant> changed = null;
    for (int i = 0, count = Nodes.operandCount(node); i < count; i++) {
      Constant operand = node.operand(i);
      Constant folded = Literals.isLeaf(operand) ? operand : foldSmall(rules, operand);
      if (folded != operand) {
        changed = changed != null ? changed : new ArrayList<>(node.operands());
        changed.set(i, folded);
      }
    }
    return changed == null
        ? Rebuilding.withSameOperands(rules, node)
        : Rebuilding.withOperands(rules, node, changed);
  }
}
