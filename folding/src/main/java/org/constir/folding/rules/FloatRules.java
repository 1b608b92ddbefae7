package org.constir.folding.rules;

import org.constir.folding.engine.Rules;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Arithmetic on floats, in the default environment: rounding to nearest, and no traps. */
final class FloatRules {
  private FloatRules() {}

  static @Nullable Constant negate(Rules rules, ConstantExprKeyType key) {
    Constant value = key.operand(0);
    if (value.isUndefOrPoison()) {
      return value;
    } else if (value instanceof ConstantFP x) {
      return rules.context().floating(x.value().negate());
    }
    return key.type() instanceof VectorType ? Lanes.map(rules, key) : null;
  }
}
