package org.constir.folding.laws;

import java.util.function.Predicate;
import org.constir.folding.analysis.LaneSource;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Nodes;

/** Searches the operands of an operation, and the two levels below them. */
final class Parts {
  private static final int DEPTH = 2;

  private Parts() {}

  /** Returns whether a near part passes a test. A node with very many operands is not entered. */
  static boolean anyNear(ConstantExprKeyType operation, Predicate<Constant> test) {
    return Literals.anyOperand(operation, operand -> any(operand, test, DEPTH));
  }

  @DontInline
  private static boolean any(Constant value, Predicate<Constant> test, int depth) {
    int count = Nodes.operandCount(value);
    boolean found = test.test(value);
    for (int i = depth == 0 || count > LaneSource.MOST_LANES ? 0 : count; i > 0 && !found; i--) {
      found = any(Nodes.operand(value, i - 1), test, depth - 1);
    }
    return found;
  }
}
