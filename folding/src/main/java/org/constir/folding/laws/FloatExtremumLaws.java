package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.ir.Intrinsic.MAXIMUM;
import static org.constir.ir.Intrinsic.MAXIMUMNUM;
import static org.constir.ir.Intrinsic.MAXNUM;
import static org.constir.ir.Intrinsic.MINIMUM;
import static org.constir.ir.Intrinsic.MINIMUMNUM;
import static org.constir.ir.Intrinsic.MINNUM;

import java.util.Arrays;
import java.util.List;
import org.constir.folding.analysis.Extremum;
import org.constir.folding.analysis.FloatAnalysis;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.FloatOrders;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.number.ApFloat;
import org.constir.number.FloatOrder;
import org.jspecify.annotations.Nullable;

/** The minima and maxima of floats, all of which take -0.0 to be less than 0.0. */
final class FloatExtremumLaws {
  private static final Intrinsic[] EXTREMA = {
    MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM
  };

  static final List<Law> ALL =
      List.of(
          law(
              "a float is picked from itself and itself, undef or poison",
              FloatExtremumLaws::alone,
              EXTREMA),
          law("a literal always wins, or never does", FloatExtremumLaws::withLiteral, EXTREMA),
          law(
              "the winner of x and y also beats x, y and the loser",
              FloatExtremumLaws::again,
              EXTREMA));

  private FloatExtremumLaws() {}

  private static @Nullable Constant alone(Scope scope, ConstantExprKeyType call) {
    Constant x = call.operand(0);
    Constant other = call.operand(1);
    return (other == x || other.isUndefOrPoison()) && scope.analysis().floats().isNeverFlushed(x)
        ? x
        : null;
  }

  private static @Nullable Constant again(Scope scope, ConstantExprKeyType call) {
    for (int side = 0; side < 2; side++) {
      // Under nsz, the first winner may be a zero of the losing sign.
      if (call.operand(side) instanceof ConstantExpr winner
          && winner.opcode() == call.opcode()
          && (call.flags().contains(Flags.NSZ) || !winner.flags().contains(Flags.NSZ))
          && winner.operands().stream().noneMatch(Shapes::hasUndefLane)
          && isAmongOperands(call.operand(1 - side), winner)) {
        return winner;
      }
    }
    return null;
  }

  /** Returns whether a value is an operand of a minimum or a maximum, or is picked from the two. */
  private static boolean isAmongOperands(Constant value, ConstantExpr winner) {
    return winner.operands().contains(value)
        || (value instanceof ConstantExpr other
            && other.opcode() instanceof Intrinsic kind
            && Arrays.asList(EXTREMA).contains(kind)
            && Extremum.of(kind).passed() == Extremum.of((Intrinsic) winner.opcode()).passed()
            && winner.operands().containsAll(other.operands())
            && other.operands().containsAll(winner.operands()));
  }

  private static @Nullable Constant withLiteral(Scope scope, ConstantExprKeyType call) {
    Constant x = call.operand(0);
    Constant literal = call.operand(1);
    FloatAnalysis floats = scope.analysis().floats();
    if (!FloatLanes.all(literal, lane -> true) || !floats.isNeverFlushed(literal)) {
      return null;
    }
    Contest contest =
        new Contest(
            Extremum.of((Intrinsic) call.opcode()),
            floats.input(x, call.flags().without(Flags.NSZ)));
    if (FloatLanes.all(literal, contest::isWonBy)) {
      return FloatLanes.map(literal, lane -> lane.isNaN() ? lane.quieted() : lane);
    }
    return FloatLanes.all(literal, contest::isLostBy) && floats.isNeverFlushed(x) ? x : null;
  }

  /** A minimum or maximum of some unknown value and one literal after another. */
  private record Contest(Extremum extremum, FloatEstimate rival) {
    boolean isWonBy(ApFloat literal) {
      FloatEstimate own = FloatEstimate.of(literal);
      return literal.isNaN()
          ? own.mayBe(extremum.passed())
          : !rival.mayBe(extremum.passed()) && !mayBeat(rival, own);
    }

    boolean isLostBy(ApFloat literal) {
      FloatEstimate own = FloatEstimate.of(literal);
      return literal.isNaN()
          ? !own.mayBe(extremum.passed())
          : !rival.mayBe(Magnitudes.NAN & ~extremum.passed()) && !mayBeat(own, rival);
    }

    private boolean mayBeat(FloatEstimate a, FloatEstimate b) {
      int bySign =
          extremum.winning() == FloatOrder.LESS
              ? a.negative() & b.positive()
              : a.positive() & b.negative();
      return (bySign & Magnitudes.ZERO) != 0
          || (a.orders(b) & FloatOrders.of(extremum.winning())) != 0;
    }
  }
}
