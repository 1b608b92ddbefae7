package org.constir.frontend.ast;

/** An operator with one operand. */
public enum UnaryOperator {
  /** {@code +a}. */
  PLUS,
  /** {@code -a}. */
  NEGATE,
  /** {@code ~a}, which conjugates a complex number. */
  COMPLEMENT,
  /** {@code !a}. */
  NOT,
  /** {@code &a}. */
  ADDRESS_OF,
  /** {@code *a}. */
  DEREFERENCE,
  /** {@code __real__ a}. */
  REAL,
  /** {@code __imag__ a}. */
  IMAGINARY,
  /** {@code ++a}. */
  PRE_INCREMENT,
  /** {@code --a}. */
  PRE_DECREMENT,
  /** {@code a++}. */
  POST_INCREMENT,
  /** {@code a--}. */
  POST_DECREMENT
}
