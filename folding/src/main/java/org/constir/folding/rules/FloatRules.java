package org.constir.folding.rules;

import org.constir.folding.engine.Rules;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.DenormalMode;
import org.constir.type.FloatType;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Arithmetic on floats, in the default environment: rounding to nearest, and no traps. */
final class FloatRules {
  private FloatRules() {}

  /**
   * Returns whether an operand may be read as zero for being subnormal. A literal has been already.
   */
  static boolean mayBeFlushed(Rules rules, Constant operand) {
    return operand.type().scalarType() instanceof FloatType lane
        && rules.settings().environment().denormals(lane).input() != DenormalMode.Handling.IEEE
        && !Shapes.isLiteral(operand);
  }

  @DontInline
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
