package org.constir.number;

/** The rounding modes of IEEE 754. */
public enum Rounding {
  /** To the nearest value; a tie goes to the even one. This is the default everywhere. */
  NEAREST_EVEN,
  /** To the nearest value; a tie goes away from zero, as in C's {@code round}. */
  NEAREST_AWAY,
  /** Toward zero, as in C's {@code trunc}. */
  TOWARD_ZERO,
  /** Toward positive infinity, as in C's {@code ceil}. */
  TOWARD_POSITIVE,
  /** Toward negative infinity, as in C's {@code floor}. */
  TOWARD_NEGATIVE;

  /**
   * Returns 1 if a magnitude goes up, and otherwise 0. The three bits of the tail are, from the
   * highest: the last bit kept, the first bit dropped, and whether any later bit is set.
   */
  int increment(boolean negative, int tail) {
    int odd = tail >> 2;
    int half = (tail >> 1) & 1;
    int sticky = tail & 1;
    return switch (this) {
      case NEAREST_EVEN -> half & (sticky | odd);
      case NEAREST_AWAY -> half;
      case TOWARD_ZERO -> 0;
      case TOWARD_POSITIVE -> negative ? 0 : half | sticky;
      case TOWARD_NEGATIVE -> negative ? half | sticky : 0;
    };
  }

  /** Returns whether a result beyond the range is an infinity, and not the largest value. */
  boolean overflowsToInfinity(boolean negative) {
    return increment(negative, /* tail= */ 7) != 0;
  }
}
