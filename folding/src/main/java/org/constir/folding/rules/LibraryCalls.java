package org.constir.folding.rules;

import java.util.List;
import org.constir.folding.arithmetic.LibraryArithmetic;
import org.constir.folding.arithmetic.RoundedArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.DenormalMode;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalValue;
import org.constir.ir.LibraryFunction;
import org.constir.number.ApInt;
import org.constir.number.FloatStatus;
import org.constir.number.Rounded;
import org.jspecify.annotations.Nullable;

/** Calls of the C library's mathematical functions. */
final class LibraryCalls {
  private LibraryCalls() {}

  static @Nullable Constant fold(Rules rules, ConstantExprKeyType call) {
    List<Constant> arguments = call.arguments();
    if (!arguments.stream().allMatch(Literals::isNumber)) {
      return null;
    }
    GlobalValue callee = (GlobalValue) call.operand(0);
    LibraryFunction function = rules.module().libraryFunction(call);
    if (function == null) {
      return rules.decline("no rule says what %s computes", callee);
    }
    FloatEnvironment environment = rules.settings().environment();
    for (Constant argument : arguments) {
      if (isFlushed(environment, argument)) {
        return rules.decline("the library may read %s as zero", argument);
      }
    }
    Rounded<ApInt> result =
        RoundedArithmetic.inMode(
            environment.rounding(),
            rounding -> LibraryArithmetic.evaluate(function, call.type(), arguments, rounding));
    if (result == null) {
      return rules.decline("the result depends on the target or on its rounding mode");
    } else if (isError(result.status()) && !callee.attributes().has(GlobalAttributes.Trait.PURE)) {
      return rules.decline("%s may set errno", callee);
    }
    return Literals.number(rules.context(), call.type(), result.value());
  }

  private static boolean isFlushed(FloatEnvironment environment, Constant argument) {
    return argument instanceof ConstantFP x
        && x.value().isSubnormal()
        && !environment.denormals(x.type()).equals(DenormalMode.IEEE);
  }

  /** These are C's domain, pole and range errors. */
  private static boolean isError(FloatStatus status) {
    return status.isInvalid()
        || status.isDivisionByZero()
        || status.isOverflow()
        || status.isUnderflow();
  }
}
