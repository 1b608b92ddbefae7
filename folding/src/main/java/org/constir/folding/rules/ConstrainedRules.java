package org.constir.folding.rules;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.constir.folding.arithmetic.RoundedArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.Constraint;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.Rounded;
import org.constir.type.FloatType;
import org.jspecify.annotations.Nullable;

/** Constrained float operations on scalars. */
final class ConstrainedRules {
  private static final Set<Opcode> TO_INTEGRAL =
      Set.copyOf(EnumSet.range(Intrinsic.FLOOR, Intrinsic.NEARBYINT));

  private ConstrainedRules() {}

  static @Nullable Constant fold(Rules rules, Constraint constraint, ConstantExprKeyType call) {
    List<Constant> operands = call.operands();
    if (Literals.anyOperand(call, PoisonValue.class::isInstance)) {
      return rules.context().poison(call.type());
    } else if (!operands.stream().allMatch(Literals::isNumber)) {
      return null;
    }
    Rounded<ApInt> result =
        RoundedArithmetic.inMode(
            constraint.rounding(),
            mode ->
                RoundedArithmetic.evaluate(constraint.operation(), call.type(), operands, mode));
    if (result == null) {
      return rules.decline("the result depends on the target or on its rounding mode");
    }
    boolean raises =
        !result.status().isOk()
            || (constraint.isSignaling() && Literals.anyOperand(call, ConstrainedRules::isNaN));
    return raises && constraint.exceptions() == Constraint.Exceptions.STRICT
        ? rules.decline("it must raise its exception at run time")
        : answer(rules, constraint, call, result);
  }

  /** LLVM drops the payload of a signaling NaN that is rounded to an integer. */
  private static Constant answer(
      Rules rules, Constraint constraint, ConstantExprKeyType call, Rounded<ApInt> result) {
    return result.status().isInvalid() && TO_INTEGRAL.contains(constraint.operation())
        ? rules.context().floating(ApFloat.nan(((FloatType) call.type()).format()))
        : Literals.number(rules.context(), call.type(), result.value());
  }

  private static boolean isNaN(Constant number) {
    return number instanceof ConstantFP x && x.value().isNaN();
  }
}
