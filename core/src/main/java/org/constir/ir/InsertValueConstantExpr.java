package org.constir.ir;

import java.util.List;

/** {@code insertvalue}: an array or a struct with one member replaced. */
public final class InsertValueConstantExpr extends IndexedNode implements ConstantExpr {
  InsertValueConstantExpr(TypeInContext owner, int hash, Constant[] operands, List<Integer> path) {
    super(owner, hash, Head.of(ConstantKind.INSERT_VALUE), operands, path);
  }

  /** Returns the original array or struct. */
  public Constant aggregate() {
    return operands[0];
  }

  /** Returns the new value of the member. */
  public Constant element() {
    return operands[1];
  }

  /** Returns the indices that lead to the member. */
  public List<Integer> path() {
    return indices;
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.INSERT_VALUE;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitInsertValue(this);
  }
}
