package org.constir.folding.laws;

import static org.constir.folding.laws.FloatTerms.nnan;
import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.anyOperand;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.folding.laws.Terms.MINUS_ONE;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.op;
import static org.constir.ir.Intrinsic.IS_FPCLASS;
import static org.constir.ir.Intrinsic.MAXNUM;
import static org.constir.ir.Intrinsic.MINNUM;
import static org.constir.number.FloatOrder.UNORDERED;

import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.analysis.FloatAnalysis;
import org.constir.folding.facts.FloatOrders;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** {@code fcmp} and {@code is.fpclass}. The arguments are in {@code analysis.FloatTests}. */
final class FloatCompareLaws {
  private static final Opcode[] TESTS =
      Stream.concat(Stream.of(FloatPredicate.values()), Stream.of(IS_FPCLASS))
          .toArray(Opcode[]::new);

  static final List<Law> ALL =
      List.of(
          law(op(FloatPredicate.FALSE, X), ZERO),
          law(op(FloatPredicate.TRUE, X), MINUS_ONE),
          law("a float that is tested is poison", FloatCompareLaws::withPoison, TESTS)
              .onlyFor(anyOperand(Outline.POISON)),
          law("undef may be a NaN", FloatCompareLaws::withUndef, FloatPredicate.values())
              .onlyFor(anyOperand(Outline.UNDEF)),
          law(nnan(op(FloatPredicate.ORD, X, Y)), MINUS_ONE),
          law(nnan(op(FloatPredicate.UNO, X, Y)), ZERO),
          law("what is known of the floats decides it", FloatCompareLaws::decide, TESTS),
          law(op(IS_FPCLASS, UNDEF), UNDEF),
          law(
                  "minnum and maxnum may take a signaling NaN for a quiet one",
                  FloatCompareLaws::decideQuietly,
                  FloatPredicate.values())
              .onlyFor(operand(0, Outline.shapes(ConstantKind.INTRINSIC))),
          law("the test is the same for both outcomes of a condition", CaseSplit::reduce, TESTS)
              .onlyFor(CaseSplit.OUTLINES));

  private FloatCompareLaws() {}

  private static @Nullable Constant withPoison(Scope scope, ConstantExprKeyType test) {
    return Literals.anyOperand(test, PoisonValue.class::isInstance)
        ? scope.poison(test.type())
        : null;
  }

  private static @Nullable Constant withUndef(Scope scope, ConstantExprKeyType comparison) {
    return Literals.anyOperand(comparison, UndefValue.class::isInstance)
        ? scope.bool(comparison.type(), ((FloatPredicate) comparison.opcode()).holdsFor(UNORDERED))
        : null;
  }

  private static @Nullable Constant decide(Scope scope, ConstantExprKeyType test) {
    ApInt outcome = scope.analysis().estimate(test).value();
    return outcome == null ? null : scope.number(test.type(), outcome);
  }

  /**
   * The language reference leaves that choice open, so an estimate cannot make it. A law can, since
   * its literal result does not depend on the call.
   */
  private static @Nullable Constant decideQuietly(Scope scope, ConstantExprKeyType comparison) {
    Constant call = comparison.operand(0);
    if (!Shapes.is(call, MINNUM) && !Shapes.is(call, MAXNUM)) {
      return null;
    }
    FloatAnalysis floats = scope.analysis().floats();
    if (floats.estimate(call.operand(0)).mayBe(Magnitudes.NAN)
        && floats.estimate(call.operand(1)).mayBe(Magnitudes.NAN)) {
      return null;
    }
    int orders =
        floats
            .input(call, comparison.flags().with(Flags.NNAN))
            .orders(floats.input(comparison.operand(1), comparison.flags()));
    if (comparison.operand(1) == call) {
      orders &= FloatOrders.EQUAL;
    }
    FloatPredicate predicate = (FloatPredicate) comparison.opcode();
    boolean mayHold = FloatOrders.allow(orders, predicate, true);
    return mayHold && FloatOrders.allow(orders, predicate, false)
        ? null
        : scope.bool(comparison.type(), mayHold);
  }
}
