package org.constir.frontend.eval.base;

import org.constir.frontend.ast.BinaryOperator;

/** The outcomes of a comparison, as bits, so that an operator is the set that makes it true. */
public final class Order {
  public static final int LESS = 1;
  public static final int EQUAL = 2;
  public static final int GREATER = 4;
  public static final int UNORDERED = 8;

  private Order() {}

  /** Returns the outcomes of which a comparison is true. */
  public static int satisfying(BinaryOperator comparison) {
    return switch (comparison) {
      case LESS -> LESS;
      case LESS_EQUAL -> LESS | EQUAL;
      case GREATER -> GREATER;
      case GREATER_EQUAL -> GREATER | EQUAL;
      case EQUAL -> EQUAL;
      default -> LESS | GREATER | UNORDERED;
    };
  }

  /** Returns the outcome that the sign of a {@code compareTo} stands for. */
  public static int of(int comparison) {
    return comparison < 0 ? LESS : comparison == 0 ? EQUAL : GREATER;
  }

  public static boolean isEquality(int orders) {
    return orders == EQUAL || (orders & UNORDERED) != 0;
  }
}
