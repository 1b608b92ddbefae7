package org.constir.ir;

/** An {@code icmp} or an {@code fcmp}. It gives {@code i1}, or a vector of {@code i1}. */
public final class CompareConstantExpr extends NaryNode implements ConstantExpr {
  private final ComparePredicate predicate;

  CompareConstantExpr(
      TypeInContext owner, int hash, Constant[] operands, ComparePredicate predicate, Flags flags) {
    super(owner, hash, Head.of(predicate, flags), operands);
    this.predicate = predicate;
  }

  /** Returns the first operand. */
  public Constant left() {
    return operands[0];
  }

  /** Returns the second operand. */
  public Constant right() {
    return operands[1];
  }

  /** Returns the predicate. */
  @Override
  public ComparePredicate opcode() {
    return predicate;
  }

  @Override
  public Flags flags() {
    return Head.flags(head);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitCompare(this);
  }
}
