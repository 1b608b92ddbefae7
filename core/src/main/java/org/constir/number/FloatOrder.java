package org.constir.number;

/** How one floating-point value compares with another. */
public enum FloatOrder {
  /** The first is below the second. */
  LESS,
  /** They are the same number. The two zeros are equal. */
  EQUAL,
  /** The first is above the second. */
  GREATER,
  /** At least one is a NaN. */
  UNORDERED
}
