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
   * Returns whether a magnitude goes up, given its last kept bit ({@code odd}), the first dropped
   * bit ({@code half}) and whether any later bit is set ({@code sticky}).
   */
  boolean increments(boolean negative, boolean odd, boolean half, boolean sticky) {
    return switch (this) {
      case NEAREST_EVEN -> half && (sticky || odd);
      case NEAREST_AWAY -> half;
      case TOWARD_ZERO -> false;
      case TOWARD_POSITIVE -> !negative && (half || sticky);
      case TOWARD_NEGATIVE -> negative && (half || sticky);
    };
  }
}
