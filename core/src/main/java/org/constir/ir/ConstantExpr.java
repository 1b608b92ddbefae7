package org.constir.ir;

/** A pure operation on constants. {@link ConstantExprKeyType} defines its identity. */
public sealed interface ConstantExpr extends Constant
    permits CastConstantExpr,
        BinaryConstantExpr,
        GetElementPtrConstantExpr,
        ShuffleVectorConstantExpr,
        ExtractElementConstantExpr,
        InsertElementConstantExpr,
        FNegConstantExpr,
        CompareConstantExpr,
        SelectConstantExpr,
        ExtractValueConstantExpr,
        InsertValueConstantExpr,
        IntrinsicConstantExpr {
  /** Returns the operation. */
  Opcode opcode();

  /** Returns the promises, such as {@code nsw}, that the operation makes about its operands. */
  default Flags flags() {
    return Flags.NONE;
  }
}
