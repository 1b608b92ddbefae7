package org.constir.folding.facts;

/**
 * Sets of float classes without their sign, as masks, and what arithmetic makes of them. The tables
 * hold in every format and rounding mode.
 */
public final class Magnitudes {
  public static final int ZERO = 1;
  public static final int SUBNORMAL = 2;
  public static final int NORMAL = 4;
  public static final int INFINITE = 8;
  public static final int QUIET = 16;
  public static final int SIGNALING = 32;

  public static final int FINITE = ZERO | SUBNORMAL | NORMAL;
  public static final int NUMBER = FINITE | INFINITE;
  public static final int NAN = QUIET | SIGNALING;
  public static final int ANY = NUMBER | NAN;

  /** The letters of the classes in a table, in the order of their bits. */
  private static final String LETTERS = "zsniq";

  // A row is for a left operand that is zero, subnormal, normal or infinite; a column for a right.

  /** The sum of two numbers of one sign. */
  public static final Table SUM =
      new Table(
          """
          z  s   n   i
          s  sn  ni  i
          n  ni  ni  i
          i  i   i   i
          """);

  /** What is left of the first number, if anything, when the second is taken away. */
  public static final Table EXCESS =
      new Table(
          """
          -  -   -   -
          s  s   -   -
          n  sn  sn  -
          i  i   i   q
          """);

  public static final Table PRODUCT =
      new Table(
          """
          z  z    z     q
          z  zs   zsn   i
          z  zsn  zsni  i
          q  i    i     i
          """);

  public static final Table QUOTIENT =
      new Table(
          """
          q  z   z     z
          i  n   zsn   z
          i  ni  zsni  z
          i  i   i     q
          """);

  public static final Table REMAINDER =
      new Table(
          """
          q  z   z    z
          q  zs  s    s
          q  zs  zsn  n
          q  q   q    q
          """);

  private Magnitudes() {}

  /** Returns the classes that a function gives for a set of numbers, from those for each class. */
  public static int map(int set, int ofZero, int ofSubnormal, int ofNormal, int ofInfinite) {
    return ((set & ZERO) != 0 ? ofZero : 0)
        | ((set & SUBNORMAL) != 0 ? ofSubnormal : 0)
        | ((set & NORMAL) != 0 ? ofNormal : 0)
        | ((set & INFINITE) != 0 ? ofInfinite : 0);
  }

  /** An operation on two sets of numbers. It ignores the NaNs among its operands. */
  public static final class Table {
    private final byte[][] bySets = new byte[NUMBER + 1][NUMBER + 1];

    private Table(String text) {
      String[] cells = text.strip().split("\\s+", -1);
      for (int left = 0; left <= NUMBER; left++) {
        for (int right = 0; right <= NUMBER; right++) {
          for (int cell = 0; cell < cells.length; cell++) {
            boolean applies = (left >> (cell / 4) & right >> (cell % 4) & 1) != 0;
            bySets[left][right] |= (byte) (applies ? parse(cells[cell]) : 0);
          }
        }
      }
    }

    private static int parse(String cell) {
      int set = 0;
      for (int bit = 0; bit < LETTERS.length(); bit++) {
        set |= cell.indexOf(LETTERS.charAt(bit)) >= 0 ? 1 << bit : 0;
      }
      return set;
    }

    public int apply(int left, int right) {
      return bySets[left & NUMBER][right & NUMBER];
    }
  }
}
