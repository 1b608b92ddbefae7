package org.constir.jmh.cases;

import com.google.common.base.Ascii;

/** The kinds of mixed work, each timed apart. */
public enum Family {
  INT,
  FLOAT,
  VECTOR,
  ADDRESS,
  LOAD,
  INTRINSIC,
  /** Operations on addresses that mostly stay nodes. */
  UNKNOWN;

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
