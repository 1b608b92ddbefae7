package org.constir.ir;

import org.constir.internal.Hashes;
import org.constir.type.Type;

/** The classes of node, one for one, for an exhaustive {@code switch} in Java 17. */
public enum ConstantKind {
  /** A {@link ConstantInt}. */
  INTEGER,
  /** A {@link ConstantFP}. */
  FLOAT,
  /** A {@link ConstantPointerNull}. */
  NULL_POINTER,
  /** A {@link ConstantAggregateZero}. */
  AGGREGATE_ZERO,
  /** An {@link UndefValue}. */
  UNDEF,
  /** A {@link PoisonValue}. */
  POISON,
  /** A {@link ConstantData}. */
  DATA,
  /** A {@link ConstantSplat}. */
  SPLAT,
  /** A {@link ConstantTokenNone}. */
  TOKEN_NONE,
  /** A {@link ConstantArray}. */
  ARRAY,
  /** A {@link ConstantStruct}. */
  STRUCT,
  /** A {@link ConstantVector}. */
  VECTOR,
  /** A {@link GlobalVariable}. */
  VARIABLE,
  /** A {@link GlobalFunction}. */
  FUNCTION,
  /** A {@link GlobalAlias}. */
  ALIAS,
  /** A {@link GlobalIFunc}. */
  IFUNC,
  /** A {@link BlockAddress}. */
  BLOCK_ADDRESS,
  /** A {@link DsoLocalEquivalent}. */
  DSO_LOCAL_EQUIVALENT,
  /** A {@link NoCfiValue}. */
  NO_CFI,
  /** A {@link ConstantPtrAuth}. */
  PTR_AUTH,
  /** A {@link Placeholder}. */
  PLACEHOLDER,
  /** A {@link CastConstantExpr}. */
  CAST,
  /** A {@link BinaryConstantExpr}. */
  BINARY,
  /** A {@link GetElementPtrConstantExpr}. */
  GET_ELEMENT_PTR,
  /** A {@link ShuffleVectorConstantExpr}. */
  SHUFFLE_VECTOR,
  /** An {@link ExtractElementConstantExpr}. */
  EXTRACT_ELEMENT,
  /** An {@link InsertElementConstantExpr}. */
  INSERT_ELEMENT,
  /** A {@link FNegConstantExpr}. */
  FNEG,
  /** A {@link CompareConstantExpr}. */
  COMPARE,
  /** A {@link SelectConstantExpr}. */
  SELECT,
  /** An {@link ExtractValueConstantExpr}. */
  EXTRACT_VALUE,
  /** An {@link InsertValueConstantExpr}. */
  INSERT_VALUE,
  /** An {@link IntrinsicConstantExpr}. */
  INTRINSIC;

  /** Returns the state that the hash of such a node starts from. */
  @SuppressWarnings("EnumOrdinal") // Unlike an enum's own hash, it is the same in every run.
  long seed(Type type) {
    return Hashes.pair(type.hashCode(), ordinal() << 24);
  }
}
