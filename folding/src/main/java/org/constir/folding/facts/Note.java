package org.constir.folding.facts;

import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Fact;

/** One thing that is known of a value. It holds in each lane that is not poison. */
public sealed interface Note {
  /** The value is one of these. */
  record Within(Estimate estimate) implements Note {}

  /** The value compares with another in one of these ways. */
  record Related(Orders orders, Constant other) implements Note {}

  /** The number of bits that are set in the value is one of these. */
  record Population(Estimate count) implements Note {}

  /** An {@code fcmp} or an {@code is.fpclass} of the value has this outcome. */
  record FloatTest(ConstantExpr test, boolean outcome) implements Note {}

  /** No lane is poison, though one may be undef. */
  record NotPoison() implements Note {}

  /** A fact that is kept as it was stated, since no other note says it. */
  record Stated(Fact fact) implements Note {}
}
