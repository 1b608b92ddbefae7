package org.constir.folding.laws;

import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.OtherOpcode.GET_ELEMENT_PTR;

import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Nodes;
import org.constir.ir.Placeholder;
import org.constir.type.VectorType;

/**
 * Notices where the default folder answers with more operations than it was given, as when it takes
 * a vector apart. The simplifier declines those answers.
 */
final class Growth {
  private static final int DEEPEST = 3;

  private Growth() {}

  @DontInline
  static boolean grows(ConstantExprKeyType operation, Constant result) {
    boolean onlyMoves =
        switch (operation.kind()) {
          case INSERT_VALUE, EXTRACT_VALUE, INSERT_ELEMENT, SHUFFLE_VECTOR -> true;
          case EXTRACT_ELEMENT -> !Shapes.is(operation.operand(0), GET_ELEMENT_PTR);
          default -> false;
        };
    if (operation.opcode() == GET_ELEMENT_PTR && operation.type() instanceof VectorType) {
      return result.hasPlaceholder() && result != operation.operand(0); // It spreads a scalar.
    }
    return !onlyMoves && newOperations(operation, result, DEEPEST) > 1;
  }

  private static int newOperations(ConstantExprKeyType given, Constant node, int depth) {
    if (!Nodes.hasPlaceholder(node)
        || node instanceof Placeholder
        || Parts.anyNear(given, part -> part == node)) {
      return 0;
    }
    int count = depth == 0 ? 2 : opcodeOf(node) == null ? 0 : 1;
    for (int i = 0; i < Nodes.operandCount(node) && count < 2; i++) {
      count += newOperations(given, Nodes.operand(node, i), depth - 1);
    }
    return count;
  }
}
