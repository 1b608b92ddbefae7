package org.constir.folding.laws;

import static org.constir.folding.laws.FloatTerms.unflushed;
import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Terms.POISON;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.op;
import static org.constir.ir.Intrinsic.MAXIMUM;
import static org.constir.ir.Intrinsic.MAXIMUMNUM;
import static org.constir.ir.Intrinsic.MAXNUM;
import static org.constir.ir.Intrinsic.MINIMUM;
import static org.constir.ir.Intrinsic.MINIMUMNUM;
import static org.constir.ir.Intrinsic.MINNUM;

import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.analysis.Extremum;
import org.constir.folding.analysis.FloatAnalysis;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.number.ApFloat;
import org.constir.number.FloatOrder;
import org.jspecify.annotations.Nullable;

/** The minima and maxima of floats, all of which take -0.0 to be less than 0.0. */
final class ExtremumLaws {
  private static final Intrinsic[] EXTREMA = {
    MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM
  };

  static final List<Law> ALL =
      Stream.of(
              List.of(
                  law("a literal always wins, or never does", ExtremumLaws::withLiteral, EXTREMA)),
              lattice(MINNUM, MAXNUM),
              lattice(MAXNUM, MINNUM),
              lattice(MINIMUM, MAXIMUM),
              lattice(MAXIMUM, MINIMUM),
              lattice(MINIMUMNUM, MAXIMUMNUM),
              lattice(MAXIMUMNUM, MINIMUMNUM))
          .flatMap(List::stream)
          .toList();

  private ExtremumLaws() {}

  private static List<Law> lattice(Intrinsic pick, Intrinsic opposite) {
    Term.Operation picked = op(pick, X, Y);
    return List.of(
        law(op(pick, X, X), X, unflushed(X)),
        law(op(pick, X, UNDEF), X, unflushed(X)),
        law(op(pick, X, POISON), X),
        law(op(pick, picked, X), picked),
        law(op(pick, picked, op(opposite, X, Y)), picked));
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
      return (bySign & Magnitudes.ZERO) != 0 || a.orders(b).contains(extremum.winning());
    }
  }
}
