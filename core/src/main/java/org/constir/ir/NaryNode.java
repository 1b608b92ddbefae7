package org.constir.ir;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.constir.internal.Hashes;
import org.constir.type.Type;

/**
 * A node that keeps its operands in an array, which nothing may change.
 *
 * <p>It is public only because the compiler may infer it as the common type of two nodes.
 */
public abstract class NaryNode extends Node {
  final Constant[] operands;

  NaryNode(TypeInContext owner, int hash, char head, Constant[] operands) {
    super(owner, hash, head, summaryAbove(operands));
    this.operands = operands;
  }

  static long mixOperands(long state, Constant[] operands, int first) {
    for (int i = first; i < operands.length; i++) {
      Node node = Node.of(operands[i]);
      state = mixOperand(state, node.summary, node.hash);
    }
    return state;
  }

  static long mixOperand(long state, int summary, int hash) {
    return Hashes.mix(state, Hashes.pair(summary, hash));
  }

  /** Compares by identity, where {@link Arrays#equals} would call a method of each operand. */
  static boolean same(Constant[] a, Constant[] b) {
    boolean same = a.length == b.length;
    for (int i = 0; same && i < a.length; i++) {
      same = a[i] == b[i];
    }
    return same;
  }

  final boolean has(Type type, Constant[] others) {
    return owner.type() == type && same(operands, others);
  }

  @Override
  boolean isTwinOf(Node other) {
    return super.isTwinOf(other) && same(operands, ((NaryNode) other).operands);
  }

  @Override
  public List<Constant> operands() {
    return Collections.unmodifiableList(Arrays.asList(operands));
  }
}
