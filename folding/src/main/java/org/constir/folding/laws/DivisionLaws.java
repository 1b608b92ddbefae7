package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.folding.laws.Terms.MINUS_ONE;
import static org.constir.folding.laws.Terms.ONE;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.Z;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.exact;
import static org.constir.folding.laws.Terms.holds;
import static org.constir.folding.laws.Terms.known;
import static org.constir.folding.laws.Terms.mul;
import static org.constir.folding.laws.Terms.neg;
import static org.constir.folding.laws.Terms.nsw;
import static org.constir.folding.laws.Terms.nuw;
import static org.constir.folding.laws.Terms.sdiv;
import static org.constir.folding.laws.Terms.shl;
import static org.constir.folding.laws.Terms.srem;
import static org.constir.folding.laws.Terms.sub;
import static org.constir.folding.laws.Terms.udiv;
import static org.constir.folding.laws.Terms.urem;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.BinaryOpcode.SDIV;
import static org.constir.ir.BinaryOpcode.SREM;
import static org.constir.ir.BinaryOpcode.UDIV;
import static org.constir.ir.BinaryOpcode.UREM;
import static org.constir.ir.Flags.EXACT;
import static org.constir.ir.IntPredicate.ULT;

import java.util.List;
import java.util.function.BinaryOperator;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.analysis.LinearForm;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.UndefValue;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Quotients and remainders. Division by zero is poison here, so a divisor is taken not to be. */
final class DivisionLaws {
  private static final Law.Guard ONE_IF_NOT_ZERO =
      known(Y, "is 0 or 1", y -> y.bits().leadingZeros() >= y.width() - 1);
  private static final Law.Guard SMALLER_IN_MAGNITUDE = when("|x| < |y|", DivisionLaws::isSmaller);

  static final List<Law> ALL =
      List.of(
          law("the divisor is zero or undef", DivisionLaws::byZero, UDIV, SDIV, UREM, SREM),
          law(
                  "zero or undef divided by anything is 0",
                  DivisionLaws::ofZero,
                  UDIV,
                  SDIV,
                  UREM,
                  SREM)
              .onlyFor(operand(0, Outline.LITERAL)),
          law("an exact dividend has too few low zeros", DivisionLaws::inexact, UDIV, SDIV),
          law(udiv(X, X), ONE),
          law(sdiv(X, X), ONE),
          law(urem(X, X), ZERO),
          law(srem(X, X), ZERO),
          law(udiv(X, Y), X, ONE_IF_NOT_ZERO),
          law(sdiv(X, Y), X, ONE_IF_NOT_ZERO),
          law(urem(X, Y), ZERO, ONE_IF_NOT_ZERO),
          law(
              srem(X, Y),
              ZERO,
              known(
                  Y,
                  "is -1, 0 or 1",
                  y -> y.signBits() >= y.width() - 1 && Literals.isBelow(y.magnitudeMax(), 2))),
          // A product that did not wrap
          law(udiv(nuw(mul(X, Y)), Y), X),
          law(sdiv(nsw(mul(X, Y)), Y), X),
          law(urem(nuw(mul(X, Y)), Y), ZERO),
          law(srem(nsw(mul(X, Y)), Y), ZERO),
          law(udiv(mul(udiv(X, Y), Y), Y), udiv(X, Y)),
          law(sdiv(mul(sdiv(X, Y), Y), Y), sdiv(X, Y)),
          law(urem(mul(udiv(X, Y), Y), Y), ZERO),
          law(srem(mul(sdiv(X, Y), Y), Y), ZERO),
          law(urem(nuw(shl(X, Y)), X), ZERO),
          law(srem(nsw(shl(X, Y)), X), ZERO),
          law(urem(nuw(mul(X, Y)), Z), ZERO, multiple(ApInt::remainderUnsigned)),
          law(srem(nsw(mul(X, Y)), Z), ZERO, multiple(ApInt::remainderSigned)),
          law(exact(udiv(nsw(mul(X, Y)), Y)), X, hasOddFactor(Y)),
          law(exact(sdiv(nuw(mul(X, Y)), Y)), X, hasOddFactor(Y)),
          // A dividend that is the divisor's negation
          law(sdiv(nsw(neg(X)), X), MINUS_ONE),
          law(sdiv(X, nsw(neg(X))), MINUS_ONE),
          law(sdiv(nsw(sub(X, Y)), nsw(sub(Y, X))), MINUS_ONE),
          law(srem(X, Y), ZERO, when("x + y is 0", DivisionLaws::areOpposite)),
          // A dividend that is smaller than the divisor
          law(udiv(X, Y), ZERO, holds(X, ULT, Y)),
          law(urem(X, Y), X, holds(X, ULT, Y)),
          law(sdiv(srem(X, Y), Y), ZERO),
          law(srem(srem(X, Y), Y), srem(X, Y)),
          law(sdiv(X, Y), ZERO, SMALLER_IN_MAGNITUDE),
          law(srem(X, Y), X, SMALLER_IN_MAGNITUDE));

  private DivisionLaws() {}

  private static @Nullable Constant byZero(Scope scope, ConstantExprKeyType division) {
    Constant divisor = division.operand(1);
    return divisor instanceof UndefValue || scope.analysis().estimate(divisor).isZero()
        ? scope.poison(division.type())
        : null;
  }

  private static @Nullable Constant ofZero(Scope scope, ConstantExprKeyType division) {
    Constant dividend = division.operand(0);
    return dividend instanceof UndefValue || Shapes.isZero(dividend)
        ? scope.zero(division.type())
        : null;
  }

  private static @Nullable Constant inexact(Scope scope, ConstantExprKeyType division) {
    Analysis analysis = scope.analysis();
    return division.flags().contains(EXACT)
            && analysis.estimate(division.operand(0)).bits().ones().trailingZeros()
                < analysis.estimate(division.operand(1)).bits().trailingZeros()
        ? scope.poison(division.type())
        : null;
  }

  private static Law.Guard multiple(BinaryOperator<ApInt> remainder) {
    return when(
        "y is a multiple of z",
        match -> {
          ApInt y = match.number(Y);
          ApInt z = match.number(Z);
          return y != null && z != null && !z.isZero() && remainder.apply(y, z).isZero();
        });
  }

  /** Such a number cannot divide what a product gains or loses by wrapping. */
  private static Law.Guard hasOddFactor(Term.Variable value) {
    return when(
        value + " is a positive number with an odd factor",
        match -> {
          ApInt number = match.number(value);
          return number != null && !number.isNegative() && number.bitCount() > 1;
        });
  }

  private static boolean areOpposite(Match match) {
    ApInt sum = LinearForm.sum(match.analysis(), match.get(X), match.get(Y)).reduceToNumber();
    return sum != null && sum.isZero();
  }

  private static boolean isSmaller(Match match) {
    Estimate x = match.estimate(X);
    return !x.isUnknown() && x.magnitudeMax().compareUnsigned(match.estimate(Y).magnitudeMin()) < 0;
  }
}
