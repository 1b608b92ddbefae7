package org.constir.frontend.ast;

import java.math.BigInteger;

/** Gives the builder the values that typing depends on, such as those of case labels. */
@FunctionalInterface
public interface IntegerEvaluator {
  /**
   * Returns the mathematical value of an expression of integer type.
   *
   * @throws AstException with the reason, if it is not constant
   */
  BigInteger evaluate(Expr expression);
}
