package org.constir.ir;

/**
 * An operation with a case for each class of node. Each case defaults to that of its parent in the
 * hierarchy, and in the end to {@link #visitConstant}, so override only those that matter.
 *
 * @param <R> the result of a visit
 */
public interface ConstantVisitor<R> {
  /** Visits a node that no other case handles. */
  R visitConstant(Constant node);

  /** Visits any literal. */
  default R visitLiteral(ConstantLiteral node) {
    return visitConstant(node);
  }

  /** Visits any aggregate. */
  default R visitAggregate(ConstantAggregate node) {
    return visitConstant(node);
  }

  /** Visits any address. */
  default R visitAddress(ConstantAddress node) {
    return visitConstant(node);
  }

  /** Visits any global. */
  default R visitGlobal(GlobalValue node) {
    return visitAddress(node);
  }

  /** Visits any expression. */
  default R visitExpression(ConstantExpr node) {
    return visitConstant(node);
  }

  /** Visits a {@link ConstantInt}. */
  default R visitInteger(ConstantInt node) {
    return visitLiteral(node);
  }

  /** Visits a {@link ConstantFP}. */
  default R visitFloat(ConstantFP node) {
    return visitLiteral(node);
  }

  /** Visits a {@link ConstantPointerNull}. */
  default R visitNullPointer(ConstantPointerNull node) {
    return visitLiteral(node);
  }

  /** Visits a {@link ConstantAggregateZero}. */
  default R visitAggregateZero(ConstantAggregateZero node) {
    return visitLiteral(node);
  }

  /** Visits an {@link UndefValue}. */
  default R visitUndef(UndefValue node) {
    return visitLiteral(node);
  }

  /** Visits a {@link PoisonValue}. */
  default R visitPoison(PoisonValue node) {
    return visitLiteral(node);
  }

  /** Visits a {@link ConstantData}. */
  default R visitData(ConstantData node) {
    return visitLiteral(node);
  }

  /** Visits a {@link ConstantSplat}. */
  default R visitSplat(ConstantSplat node) {
    return visitLiteral(node);
  }

  /** Visits a {@link ConstantTokenNone}. */
  default R visitTokenNone(ConstantTokenNone node) {
    return visitLiteral(node);
  }

  /** Visits a {@link ConstantArray}. */
  default R visitArray(ConstantArray node) {
    return visitAggregate(node);
  }

  /** Visits a {@link ConstantStruct}. */
  default R visitStruct(ConstantStruct node) {
    return visitAggregate(node);
  }

  /** Visits a {@link ConstantVector}. */
  default R visitVector(ConstantVector node) {
    return visitAggregate(node);
  }

  /** Visits a {@link GlobalVariable}. */
  default R visitVariable(GlobalVariable node) {
    return visitGlobal(node);
  }

  /** Visits a {@link GlobalFunction}. */
  default R visitFunction(GlobalFunction node) {
    return visitGlobal(node);
  }

  /** Visits a {@link GlobalAlias}. */
  default R visitAlias(GlobalAlias node) {
    return visitGlobal(node);
  }

  /** Visits a {@link GlobalIFunc}. */
  default R visitIFunc(GlobalIFunc node) {
    return visitGlobal(node);
  }

  /** Visits a {@link BlockAddress}. */
  default R visitBlockAddress(BlockAddress node) {
    return visitAddress(node);
  }

  /** Visits a {@link DsoLocalEquivalent}. */
  default R visitDsoLocalEquivalent(DsoLocalEquivalent node) {
    return visitAddress(node);
  }

  /** Visits a {@link NoCfiValue}. */
  default R visitNoCfi(NoCfiValue node) {
    return visitAddress(node);
  }

  /** Visits a {@link ConstantPtrAuth}. */
  default R visitPtrAuth(ConstantPtrAuth node) {
    return visitAddress(node);
  }

  /** Visits a {@link Placeholder}. */
  default R visitPlaceholder(Placeholder node) {
    return visitConstant(node);
  }

  /** Visits a {@link CastConstantExpr}. */
  default R visitCast(CastConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits a {@link BinaryConstantExpr}. */
  default R visitBinary(BinaryConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits a {@link GetElementPtrConstantExpr}. */
  default R visitGetElementPtr(GetElementPtrConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits a {@link ShuffleVectorConstantExpr}. */
  default R visitShuffleVector(ShuffleVectorConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits an {@link ExtractElementConstantExpr}. */
  default R visitExtractElement(ExtractElementConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits an {@link InsertElementConstantExpr}. */
  default R visitInsertElement(InsertElementConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits a {@link FNegConstantExpr}. */
  default R visitFNeg(FNegConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits a {@link CompareConstantExpr}. */
  default R visitCompare(CompareConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits a {@link SelectConstantExpr}. */
  default R visitSelect(SelectConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits an {@link ExtractValueConstantExpr}. */
  default R visitExtractValue(ExtractValueConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits an {@link InsertValueConstantExpr}. */
  default R visitInsertValue(InsertValueConstantExpr node) {
    return visitExpression(node);
  }

  /** Visits an {@link IntrinsicConstantExpr}. */
  default R visitIntrinsic(IntrinsicConstantExpr node) {
    return visitExpression(node);
  }
}
