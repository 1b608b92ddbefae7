package org.constir.number;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** An immutable set of IEEE 754 exception flags. Equal sets are the same object. */
public final class FloatStatus {
  private static final List<String> NAMES =
      List.of("invalid", "division by zero", "overflow", "underflow", "inexact");
  private static final List<FloatStatus> SETS =
      IntStream.range(0, 1 << NAMES.size()).mapToObj(FloatStatus::new).toList();

  /** No flag. */
  public static final FloatStatus OK = SETS.get(0);

  /** An operand was a signaling NaN, or the operation has no meaningful result. */
  public static final FloatStatus INVALID = SETS.get(1);

  /** A finite number other than zero was divided by zero. */
  public static final FloatStatus DIVISION_BY_ZERO = SETS.get(2);

  /** The rounded result is beyond the largest finite value. It comes with {@link #INEXACT}. */
  public static final FloatStatus OVERFLOW = SETS.get(4);

  /** The result is inexact, and before rounding was below the smallest normal value. */
  public static final FloatStatus UNDERFLOW = SETS.get(8);

  /** Rounding changed the result. */
  public static final FloatStatus INEXACT = SETS.get(16);

  static final FloatStatus TOO_LARGE = OVERFLOW.union(INEXACT);
  static final FloatStatus TOO_SMALL = UNDERFLOW.union(INEXACT);

  private final int flags;

  private FloatStatus(int flags) {
    this.flags = flags;
  }

  /** Returns the flags that are in either set. */
  public FloatStatus union(FloatStatus other) {
    return SETS.get(flags | other.flags);
  }

  /** Returns whether no flag is raised. */
  public boolean isOk() {
    return flags == 0;
  }

  /** Returns whether {@link #INVALID} is raised. */
  public boolean isInvalid() {
    return has(INVALID);
  }

  /** Returns whether {@link #DIVISION_BY_ZERO} is raised. */
  public boolean isDivisionByZero() {
    return has(DIVISION_BY_ZERO);
  }

  /** Returns whether {@link #OVERFLOW} is raised. */
  public boolean isOverflow() {
    return has(OVERFLOW);
  }

  /** Returns whether {@link #UNDERFLOW} is raised. */
  public boolean isUnderflow() {
    return has(UNDERFLOW);
  }

  /** Returns whether {@link #INEXACT} is raised. */
  public boolean isInexact() {
    return has(INEXACT);
  }

  private boolean has(FloatStatus flag) {
    return (flags & flag.flags) != 0;
  }

  /** Returns the names of the flags, such as {@code overflow, inexact}, or {@code ok}. */
  @Override
  public String toString() {
    StringJoiner names = new StringJoiner(", ").setEmptyValue("ok");
    for (int i = 0; i < NAMES.size(); i++) {
      if ((flags >> i & 1) != 0) {
        names.add(NAMES.get(i));
      }
    }
    return names.toString();
  }
}
