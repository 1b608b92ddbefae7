package org.constir.folding.facts;

import org.constir.ir.FloatPredicate;
import org.constir.number.FloatOrder;

/** Sets of the four ways in which two floats can compare, as masks. */
public final class FloatOrders {
  public static final int LESS = of(FloatOrder.LESS);
  public static final int EQUAL = of(FloatOrder.EQUAL);
  public static final int GREATER = of(FloatOrder.GREATER);
  public static final int UNORDERED = of(FloatOrder.UNORDERED);

  private FloatOrders() {}

  @SuppressWarnings("EnumOrdinal") // No mask is stored.
  public static int of(FloatOrder order) {
    return 1 << order.ordinal();
  }

  /** Returns the orders for which a comparison has an outcome. */
  public static int of(FloatPredicate predicate, boolean outcome) {
    return (predicate.holdsFor(FloatOrder.LESS) == outcome ? LESS : 0)
        | (predicate.holdsFor(FloatOrder.EQUAL) == outcome ? EQUAL : 0)
        | (predicate.holdsFor(FloatOrder.GREATER) == outcome ? GREATER : 0)
        | (predicate.holdsFor(FloatOrder.UNORDERED) == outcome ? UNORDERED : 0);
  }

  /** Returns whether a comparison can have an outcome, given the orders that are possible. */
  public static boolean allow(int orders, FloatPredicate predicate, boolean outcome) {
    return (orders & of(predicate, outcome)) != 0;
  }
}
