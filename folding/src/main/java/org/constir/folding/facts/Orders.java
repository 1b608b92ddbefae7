package org.constir.folding.facts;

import org.constir.ir.IntPredicate;

/**
 * A set of the five ways in which two integers can compare: equal, or below or above as unsigned
 * numbers and less or greater as signed ones. Each predicate is such a set.
 */
public record Orders(int members) {
  private static final int EQUAL = 1;
  private static final int BELOW_AND_LESS = 2;
  private static final int BELOW_AND_GREATER = 4;
  private static final int ABOVE_AND_LESS = 8;
  private static final int ABOVE_AND_GREATER = 16;
  private static final int BELOW = BELOW_AND_LESS | BELOW_AND_GREATER;
  private static final int ABOVE = ABOVE_AND_LESS | ABOVE_AND_GREATER;
  private static final int LESS = BELOW_AND_LESS | ABOVE_AND_LESS;
  private static final int GREATER = BELOW_AND_GREATER | ABOVE_AND_GREATER;

  public static final Orders ANY = new Orders(EQUAL | BELOW | ABOVE);
  public static final Orders SAME_SIGN = new Orders(EQUAL | BELOW_AND_LESS | ABOVE_AND_GREATER);

  /** Returns the ways in which a predicate holds. */
  public static Orders of(IntPredicate predicate) {
    return new Orders(
        switch (predicate) {
          case EQ -> EQUAL;
          case NE -> BELOW | ABOVE;
          case ULT -> BELOW;
          case ULE -> BELOW | EQUAL;
          case UGT -> ABOVE;
          case UGE -> ABOVE | EQUAL;
          case SLT -> LESS;
          case SLE -> LESS | EQUAL;
          case SGT -> GREATER;
          case SGE -> GREATER | EQUAL;
        });
  }

  public Orders and(Orders other) {
    return new Orders(members & other.members);
  }

  public Orders and(IntPredicate predicate) {
    return and(of(predicate));
  }

  /** Returns whether the predicate holds in all these ways. */
  public boolean imply(IntPredicate predicate) {
    return (members & ~of(predicate).members) == 0;
  }

  /** Returns whether the predicate holds in all these ways or in none. */
  public boolean decide(IntPredicate predicate) {
    return imply(predicate) || imply(predicate.negated());
  }

  /** Returns how the second integer compares with the first. */
  public Orders swapped() {
    return new Orders(Integer.reverse(members >> 1) >>> (Integer.SIZE - 5) | (members & EQUAL));
  }

  /** Forgets all but whether the integers are equal. */
  public Orders equalityOnly() {
    return new Orders(widened(EQUAL) | widened(BELOW | ABOVE));
  }

  /** Forgets all but the signed order, or all but the unsigned order. */
  public Orders orderOnly(boolean signed) {
    return new Orders(
        widened(EQUAL) | widened(signed ? LESS : BELOW) | widened(signed ? GREATER : ABOVE));
  }

  private int widened(int group) {
    return (members & group) != 0 ? group : 0;
  }
}
