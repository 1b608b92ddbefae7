package org.constir.frontend.ast;

/** An operator with two operands. */
public enum BinaryOperator {
  /** {@code a + b}. */
  ADD("+"),
  /** {@code a - b}. */
  SUBTRACT("-"),
  /** {@code a * b}. */
  MULTIPLY("*"),
  /** {@code a / b}. */
  DIVIDE("/"),
  /** {@code a % b}. */
  REMAINDER("%"),
  /** {@code a << b}. */
  SHIFT_LEFT("<<"),
  /** {@code a >> b}. */
  SHIFT_RIGHT(">>"),
  /** {@code a & b}. */
  AND("&"),
  /** {@code a | b}. */
  OR("|"),
  /** {@code a ^ b}. */
  XOR("^"),
  /** {@code a < b}. */
  LESS("<"),
  /** {@code a <= b}. */
  LESS_EQUAL("<="),
  /** {@code a > b}. */
  GREATER(">"),
  /** {@code a >= b}. */
  GREATER_EQUAL(">="),
  /** {@code a == b}. */
  EQUAL("=="),
  /** {@code a != b}. */
  NOT_EQUAL("!="),
  /** {@code a && b}. */
  LOGICAL_AND("&&"),
  /** {@code a || b}. */
  LOGICAL_OR("||"),
  /** {@code a, b}. */
  COMMA(",");

  private final String spelling;

  BinaryOperator(String spelling) {
    this.spelling = spelling;
  }

  /** Returns the operator's token. */
  public String spelling() {
    return spelling;
  }

  /** Returns whether this is one of the six comparisons. */
  public boolean isComparison() {
    return compareTo(LESS) >= 0 && compareTo(NOT_EQUAL) <= 0;
  }

  /** Returns whether this is {@code ==} or {@code !=}. */
  public boolean isEquality() {
    return this == EQUAL || this == NOT_EQUAL;
  }

  /** Returns whether this is {@code <<} or {@code >>}. */
  public boolean isShift() {
    return this == SHIFT_LEFT || this == SHIFT_RIGHT;
  }

  /** Returns whether there is an assignment form, such as {@code +=}. */
  public boolean hasAssignmentForm() {
    return compareTo(XOR) <= 0;
  }
}
