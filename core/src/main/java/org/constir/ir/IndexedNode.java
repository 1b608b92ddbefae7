package org.constir.ir;

import java.util.List;

/**
 * A node with a list of plain integers beside its operands: a mask or a path.
 *
 * <p>It is public only because the compiler may infer it as the common type of two nodes.
 */
public abstract class IndexedNode extends NaryNode {
  final List<Integer> indices;

  IndexedNode(
      TypeInContext owner, int hash, char head, Constant[] operands, List<Integer> indices) {
    super(owner, hash, head, operands);
    this.indices = indices;
  }
}
