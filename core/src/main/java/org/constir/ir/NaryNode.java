package org.constir.ir;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.constir.internal.Hashes;

/**
 * A node that keeps its operands in an array, which nothing may change.
 *
 * <p>It is public only because the compiler may infer it as the common type of two nodes.
 */
public abstract class NaryNode extends Node {
  final Constant[] operands;

  NaryNode(TypeInContext owner, int hash, Constant[] operands) {
    super(owner, hash, summaryAbove(operands));
    this.operands = operands;
  }

  static long mixOperands(long state, Constant[] operands, int first) {
    for (int i = first; i < operands.length; i++) {
      Node node = Node.of(operands[i]);
      state = Hashes.mix(state, Hashes.pair(node.summary, node.hash));
    }
    return state;
  }

  @Override
  public List<Constant> operands() {
    return Collections.unmodifiableList(Arrays.asList(operands));
  }

  @Override
  public int operandCount() {
    return operands.length;
  }

  @Override
  public Constant operand(int index) {
    return operands[index];
  }
}
