package org.constir.text.write;

import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantLiteral;
import org.constir.ir.ConstantSplat;
import org.constir.ir.Traversal;

/**
 * The size of a constant on one line, where a shared node is spelled at each use.
 *
 * @param nodes how many nodes are spelled, or {@link #TOO_MANY}
 * @param depth how deeply they nest
 */
public record LineSize(long nodes, int depth) {
  private static final long TOO_MANY = 1 << 26;
  private static final long MOST_IN_EXPRESSION = 1 << 16;

  /** LLVM's parser recurses, and overflows its stack not far beyond this. */
  private static final int DEEPEST = 5_000;

  private static final int PLAINLY_SMALL = 100;
  private static final int NUMBERS_PER_NODE = 4;

  public static boolean fits(Constant constant) {
    if (budgetAfter(constant, PLAINLY_SMALL) >= 0) {
      return true;
    }
    LineSize size = Traversal.of(LineSize::measure).apply(constant);
    return size.nodes < TOO_MANY && size.depth <= DEEPEST;
  }

  /** Most constants are tiny, and this spares them a table. The budget bounds the recursion. */
  private static int budgetAfter(Constant node, int budget) {
    int left = budget - 1;
    for (int i = 0; i < node.operandCount() && left >= 0; i++) {
      left = node instanceof ConstantSplat ? -1 : budgetAfter(node.operand(i), left);
    }
    return left;
  }

  private static LineSize measure(Constant node, List<LineSize> operands) {
    long nodes = node instanceof ConstantData data ? data.length() / NUMBERS_PER_NODE : 0;
    int depth = 0;
    for (LineSize operand : operands) {
      nodes += operand.nodes;
      depth = Math.max(depth, operand.depth);
    }
    if (node instanceof ConstantSplat splat && !(splat.element() instanceof ConstantLiteral)) {
      nodes *= splat.type().length();
    }
    boolean sprawls = node instanceof ConstantExpr && nodes > MOST_IN_EXPRESSION;
    return new LineSize(sprawls ? TOO_MANY : Math.min(TOO_MANY, nodes + 1), depth + 1);
  }
}
