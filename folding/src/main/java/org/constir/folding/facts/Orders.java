package org.constir.folding.facts;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.ir.IntPredicate;

/**
 * A set of the five ways in which two integers can compare: equal, or below or above as unsigned
 * numbers and less or greater as signed ones. Each predicate is such a set. Equal sets are the same
 * object.
 */
public final class Orders {
  private static final int EQUAL = 1;
  private static final int BELOW_AND_LESS = 2;
  private static final int BELOW_AND_GREATER = 4;
  private static final int ABOVE_AND_LESS = 8;
  private static final int ABOVE_AND_GREATER = 16;
  private static final int BELOW = BELOW_AND_LESS | BELOW_AND_GREATER;
  private static final int ABOVE = ABOVE_AND_LESS | ABOVE_AND_GREATER;
  private static final int LESS = BELOW_AND_LESS | ABOVE_AND_LESS;
  private static final int GREATER = BELOW_AND_GREATER | ABOVE_AND_GREATER;

  private static final Orders[] ALL =
      IntStream.range(0, 2 * ABOVE_AND_GREATER).mapToObj(Orders::new).toArray(Orders[]::new);

  private static final Orders[] BY_PREDICATE =
      Stream.of(IntPredicate.values()).map(Orders::where).toArray(Orders[]::new);

  public static final Orders ANY = of(EQUAL | BELOW | ABOVE);
  public static final Orders SAME_SIGN = of(EQUAL | BELOW_AND_LESS | ABOVE_AND_GREATER);

  private final int members;

  private Orders(int members) {
    this.members = members;
  }

  private static Orders of(int members) {
    return ALL[members];
  }

  /** Returns the ways in which a predicate holds. */
  @SuppressWarnings("EnumOrdinal") // This is asked many times for each comparison.
  public static Orders of(IntPredicate predicate) {
    return BY_PREDICATE[predicate.ordinal()];
  }

  private static Orders where(IntPredicate predicate) {
    boolean signed = predicate.isSigned();
    return of(
        (predicate.holdsFor(-1) ? (signed ? LESS : BELOW) : 0)
            | (predicate.holdsFor(0) ? EQUAL : 0)
            | (predicate.holdsFor(1) ? (signed ? GREATER : ABOVE) : 0));
  }

  public Orders and(Orders other) {
    return of(members & other.members);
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
    return imply(predicate) || and(predicate).members == 0;
  }

  /** Returns how the second integer compares with the first. */
  public Orders swapped() {
    return of(Integer.reverse(members >> 1) >>> (Integer.SIZE - 5) | (members & EQUAL));
  }

  /** Forgets all but whether the integers are equal. */
  public Orders equalityOnly() {
    return of(widened(EQUAL) | widened(BELOW | ABOVE));
  }

  /** Forgets all but the signed order, or all but the unsigned order. */
  public Orders orderOnly(boolean signed) {
    return of(widened(EQUAL) | widened(signed ? LESS : BELOW) | widened(signed ? GREATER : ABOVE));
  }

  private int widened(int group) {
    return (members & group) != 0 ? group : 0;
  }
}
