package org.constir.ir;

import java.util.List;

/** {@code shufflevector}: a vector whose lanes a mask picks from two others. */
public final class ShuffleVectorConstantExpr extends IndexedNode implements ConstantExpr {
  ShuffleVectorConstantExpr(
      TypeInContext owner, int hash, Constant[] operands, List<Integer> mask) {
    super(owner, hash, Head.of(ConstantKind.SHUFFLE_VECTOR), operands, mask);
  }

  /** Returns the vector whose lanes the mask numbers from 0. */
  public Constant first() {
    return operands[0];
  }

  /** Returns the vector whose lanes the mask numbers after the first's. */
  public Constant second() {
    return operands[1];
  }

  /** Returns the lane that each lane of the result comes from, or -1 for poison. */
  public List<Integer> mask() {
    return indices;
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.SHUFFLE_VECTOR;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitShuffleVector(this);
  }
}
