package org.constir.folding.analysis;

import static org.constir.folding.facts.Magnitudes.ANY;
import static org.constir.folding.facts.Magnitudes.NAN;
import static org.constir.folding.facts.Magnitudes.NUMBER;
import static org.constir.folding.facts.Magnitudes.SUBNORMAL;
import static org.constir.folding.facts.Magnitudes.ZERO;
import static org.constir.ir.Intrinsic.FABS;
import static org.constir.ir.Nodes.flagsOf;
import static org.constir.ir.OtherOpcode.FNEG;

import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.FloatOrders;
import org.constir.folding.facts.Note;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;

/** {@code fcmp} and {@code is.fpclass}: what outcomes they can have, and what an outcome tells. */
public final class FloatTests {
  private FloatTests() {}

  /** Returns the ways in which the operands of an {@code fcmp} may compare. */
  @DontInline
  public static int orders(Analysis analysis, ConstantExprKeyType comparison) {
    Constant left = comparison.operand(0);
    Constant right = comparison.operand(1);
    FloatEstimate a = compared(analysis, left, comparison.flags());
    if (isSame(left, right)) {
      return withItself(a);
    }
    int orders = a.orders(compared(analysis, right, comparison.flags()));
    for (Note note : analysis.knowledge().about(left)) {
      if (note instanceof Note.FloatTest known && known.test().opcode() instanceof FloatPredicate) {
        for (int side = 0; side < 2; side++) {
          if (known.test().operand(side) == left && isSame(known.test().operand(1 - side), right)) {
            orders &= ordersOf(known, side);
          }
        }
      }
    }
    return orders;
  }

  private static int withItself(FloatEstimate x) {
    return (x.mayBe(NUMBER) ? FloatOrders.EQUAL : 0) | (x.mayBe(NAN) ? FloatOrders.UNORDERED : 0);
  }

  /**
   * An operand that always breaks a flag allows any outcome. LLVM's is the one without the flag.
   */
  private static FloatEstimate compared(Analysis analysis, Constant operand, Flags flags) {
    FloatEstimate all = analysis.floats().input(operand, Flags.NONE);
    FloatEstimate valid = FloatAnalysis.promised(flags, all);
    return valid.isEmpty() ? all : valid;
  }

  private static boolean isSame(Constant a, Constant b) {
    return a == b && !Shapes.hasUndefLane(a);
  }

  /** Returns how one side of a comparison with a known outcome may compare with the other. */
  private static int ordersOf(Note.FloatTest known, int side) {
    FloatPredicate written = (FloatPredicate) known.test().opcode();
    return FloatOrders.of(side == 0 ? written : written.swapped(), known.outcome());
  }

  /** Estimates the outcome of either test. */
  static Estimate outcome(Analysis analysis, ConstantExprKeyType test) {
    boolean mayHold;
    boolean mayFail;
    if (test.opcode() instanceof FloatPredicate predicate) {
      int orders = orders(analysis, test);
      mayHold = FloatOrders.allow(orders, predicate, true);
      mayFail = FloatOrders.allow(orders, predicate, false);
    } else {
      FloatEstimate x = analysis.floats().estimate(test.operand(0));
      mayHold = !classified(x, test.operand(1), true).isEmpty();
      mayFail = !classified(x, test.operand(1), false).isEmpty();
    }
    return mayHold && mayFail ? Estimate.unknown(1) : Estimate.of(mayHold);
  }

  private static FloatEstimate classified(FloatEstimate x, Constant mask, boolean outcome) {
    int classes = (int) Literals.lowBits(mask);
    return x.intersect(FloatEstimate.ofMask(x.format(), outcome ? classes : ~classes));
  }

  /** Narrows an estimate by the outcome of a test of the value, its magnitude or its negation. */
  @DontInline
  static FloatEstimate narrow(
      Analysis analysis, Constant value, FloatEstimate estimate, Note.FloatTest known) {
    FloatEstimate narrowed = estimate;
    for (int side = 0; side < 2 && analysis.canAffordStep(); side++) {
      Constant tested = known.test().operand(side);
      if (tested == value) {
        narrowed = passing(analysis, narrowed, known, side);
      } else if ((Shapes.is(tested, FABS) || Shapes.is(tested, FNEG))
          && tested.operand(0) == value) {
        FloatEstimate passing =
            passing(analysis, FloatEstimate.unknown(estimate.format()), known, side);
        passing = FloatAnalysis.promised(flagsOf(tested), passing);
        narrowed =
            narrowed.intersect(
                Shapes.is(tested, FNEG) ? passing.negate() : eitherSign(passing.only(ANY, 0)));
      }
    }
    return narrowed;
  }

  private static FloatEstimate eitherSign(FloatEstimate magnitude) {
    return magnitude.union(magnitude.negate());
  }

  /** Returns those of some values that can be on one side of a test with a known outcome. */
  @DontInline
  private static FloatEstimate passing(
      Analysis analysis, FloatEstimate values, Note.FloatTest known, int side) {
    ConstantExpr test = known.test();
    if (!(test.opcode() instanceof FloatPredicate)) {
      return classified(values, test.operand(1), known.outcome());
    }
    FloatAnalysis floats = analysis.floats();
    Flags promises = test.flags().without(Flags.NSZ);
    FloatEstimate valid = FloatAnalysis.promised(promises, values);
    int orders = ordersOf(known, side);
    Constant other = test.operand(1 - side);
    if (other == test.operand(side)) {
      return valid.only(
          ((orders & FloatOrders.EQUAL) != 0 ? NUMBER : 0)
              | ((orders & FloatOrders.UNORDERED) != 0 ? NAN : 0));
    }
    FloatEstimate others = floats.withoutTests().input(other, promises);
    FloatEstimate passing = floats.asInput(valid).where(orders, others);
    // A subnormal number that is read as zero passes where zero does.
    return floats.flushesInputs(values.format()) && passing.mayBe(ZERO)
        ? valid.intersect(passing.or(SUBNORMAL, SUBNORMAL))
        : valid.intersect(passing);
  }
}
