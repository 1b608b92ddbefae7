package org.constir.ir;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call of a pure intrinsic. Its operands are the arguments, after the callee if it is an {@link
 * Intrinsic#CALL}.
 */
public final class IntrinsicConstantExpr extends NaryNode implements ConstantExpr {
  private final Intrinsic intrinsic;
  final @Nullable Constraint constraint;

  IntrinsicConstantExpr(
      TypeInContext owner,
      int hash,
      Constant[] operands,
      Intrinsic intrinsic,
      Flags flags,
      @Nullable Constraint constraint) {
    super(owner, hash, Head.of(intrinsic, flags), operands);
    this.intrinsic = intrinsic;
    this.constraint = constraint;
  }

  /** Returns the name of the function that LLVM calls, such as {@code llvm.ctpop.v4i32}. */
  public String functionName() {
    return CallSpelling.functionName(ConstantExprKeyType.of(this));
  }

  /** Returns the operands that are not the callee. */
  public List<Constant> arguments() {
    return operands().subList(intrinsic == Intrinsic.CALL ? 1 : 0, operands.length);
  }

  /** Returns the constraint, if this is a constrained float operation. */
  public Optional<Constraint> constraint() {
    return Optional.ofNullable(constraint);
  }

  /** Returns the intrinsic. */
  @Override
  public Intrinsic opcode() {
    return intrinsic;
  }

  @Override
  public Flags flags() {
    return Head.flags(head);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitIntrinsic(this);
  }
}
