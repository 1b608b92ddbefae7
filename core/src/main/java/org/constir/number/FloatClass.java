package org.constir.number;

/** The ten classes into which IEEE 754 divides floating-point values. */
public enum FloatClass {
  /** A signaling NaN of either sign. */
  SIGNALING_NAN(0),
  /** A quiet NaN of either sign. */
  QUIET_NAN(1),
  /** Negative infinity. */
  NEGATIVE_INFINITY(2),
  /** A negative number with full precision. */
  NEGATIVE_NORMAL(3),
  /** A negative number too close to zero for full precision. */
  NEGATIVE_SUBNORMAL(4),
  /** Negative zero. */
  NEGATIVE_ZERO(5),
  /** Positive zero. */
  POSITIVE_ZERO(6),
  /** A positive number too close to zero for full precision. */
  POSITIVE_SUBNORMAL(7),
  /** A positive number with full precision. */
  POSITIVE_NORMAL(8),
  /** Positive infinity. */
  POSITIVE_INFINITY(9);

  private final int bit;

  FloatClass(int bit) {
    this.bit = bit;
  }

  /** Returns the bit that selects this class in the test mask of {@code llvm.is.fpclass}. */
  public int mask() {
    return 1 << bit;
  }
}
