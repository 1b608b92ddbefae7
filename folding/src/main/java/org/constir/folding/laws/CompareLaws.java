package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.anyOperand;

import java.util.List;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.IntPredicate;
import org.constir.ir.UndefValue;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Comparisons of integers and pointers. The arguments are in {@code analysis.Comparison}. */
final class CompareLaws {
  static final List<Law> ALL =
      List.of(
          law("undef may equal the other operand", CompareLaws::withUndef, IntPredicate.values())
              .onlyFor(anyOperand(Outline.UNDEF)),
          law(
              "what is known of the operands decides it",
              CompareLaws::decide,
              IntPredicate.values()));

  private CompareLaws() {}

  private static @Nullable Constant withUndef(Scope scope, ConstantExprKeyType comparison) {
    return Literals.anyOperand(comparison, UndefValue.class::isInstance)
        ? scope.bool(comparison.type(), ((IntPredicate) comparison.opcode()).holdsFor(0))
        : null;
  }

  private static @Nullable Constant decide(Scope scope, ConstantExprKeyType comparison) {
    ApInt outcome = scope.analysis().estimate(comparison).value();
    return outcome == null ? null : scope.number(comparison.type(), outcome);
  }
}
