package org.constir.frontend.cast;

import org.constir.frontend.type.CType;

/**
 * One elementary conversion between two types. A reference type stands for an lvalue of the type
 * that it refers to.
 *
 * @param kind what the step does
 * @param from the operand's type
 * @param to the result's type
 */
public record CastStep(CastKind kind, CType from, CType to) {
  /** Returns the step in the form {@code IntegralCast 'char' to 'int'}. */
  @Override
  public String toString() {
    return kind.clangName() + " '" + from + "' to '" + to + "'";
  }
}
