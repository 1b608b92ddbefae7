package org.constir.ir;

/** A call of a pure intrinsic. Its operands are the arguments. */
public final class IntrinsicConstantExpr extends NaryNode implements ConstantExpr {
  private final Intrinsic intrinsic;
  private final short flags;

  IntrinsicConstantExpr(
      TypeInContext owner, int hash, Constant[] operands, Intrinsic intrinsic, Flags flags) {
    super(owner, hash, operands);
    this.intrinsic = intrinsic;
    this.flags = flags.code;
  }

  /** Returns the name of the function that LLVM calls, such as {@code llvm.ctpop.v4i32}. */
  public String functionName() {
    return intrinsic.functionName(type(), operands());
  }

  /** Returns the intrinsic. */
  @Override
  public Intrinsic opcode() {
    return intrinsic;
  }

  @Override
  public Flags flags() {
    return Flags.fromCode(flags);
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.INTRINSIC;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitIntrinsic(this);
  }
}
