package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * A GEP's {@code inrange}: the bytes that may be accessed through its result.
 *
 * @param start the first byte, relative to the result
 * @param end the byte after the last, relative to the result
 */
public record InRange(long start, long end) {
  /** Checks that the range is not empty. */
  public InRange {
    checkArgument(start < end, "inrange(%s, %s) must end after it starts", start, end);
  }

  @Override
  public String toString() {
    return "inrange(" + start + ", " + end + ")";
  }
}
