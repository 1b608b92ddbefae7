package org.constir.ir;

import java.util.List;

/** {@code extractvalue}: one member of an array or a struct. */
public final class ExtractValueConstantExpr extends IndexedNode implements ConstantExpr {
  ExtractValueConstantExpr(TypeInContext owner, int hash, Constant[] operands, List<Integer> path) {
    super(owner, hash, Head.of(ConstantKind.EXTRACT_VALUE), operands, path);
  }

  /** Returns the array or struct. */
  public Constant aggregate() {
    return operands[0];
  }

  /** Returns the indices that lead to the member. */
  public List<Integer> path() {
    return indices;
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.EXTRACT_VALUE;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitExtractValue(this);
  }
}
