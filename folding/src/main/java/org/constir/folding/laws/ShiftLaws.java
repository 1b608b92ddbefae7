package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.folding.laws.Terms.LAST_BIT;
import static org.constir.folding.laws.Terms.MINUS_ONE;
import static org.constir.folding.laws.Terms.POISON;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.Z;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.ashr;
import static org.constir.folding.laws.Terms.exact;
import static org.constir.folding.laws.Terms.known;
import static org.constir.folding.laws.Terms.lshr;
import static org.constir.folding.laws.Terms.nsw;
import static org.constir.folding.laws.Terms.nuw;
import static org.constir.folding.laws.Terms.or;
import static org.constir.folding.laws.Terms.shl;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.BinaryOpcode.ASHR;
import static org.constir.ir.BinaryOpcode.LSHR;
import static org.constir.ir.BinaryOpcode.SHL;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.analysis.LaneSource;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Shifts. One by the width or more is poison, so an amount is taken to be less. */
final class ShiftLaws {
  static final List<Law> ALL =
      List.of(
          law("zero shifted is 0", ShiftLaws::ofZero, SHL, LSHR, ASHR)
              .onlyFor(operand(0, Outline.NUMBERS)),
          law("the amount is too large, or undef", ShiftLaws::tooFar, SHL, LSHR, ASHR),
          law("the only amount that is not too large is 0", ShiftLaws::nowhere, SHL, LSHR, ASHR),
          law(nuw(shl(UNDEF, X)), UNDEF),
          law(nsw(shl(UNDEF, X)), UNDEF),
          law(exact(lshr(UNDEF, X)), UNDEF),
          law(exact(ashr(UNDEF, X)), UNDEF),
          law(lshr(X, X), ZERO),
          law(ashr(X, X), ZERO),
          law(ashr(MINUS_ONE, X), MINUS_ONE),
          law(ashr(shl(MINUS_ONE, X), X), MINUS_ONE),
          // A shift that undoes another
          law(shl(exact(lshr(X, Y)), Y), X),
          law(shl(exact(ashr(X, Y)), Y), X),
          law(lshr(nuw(shl(X, Y)), Y), X),
          law(ashr(nsw(shl(X, Y)), Y), X),
          law(
              lshr(or(nuw(shl(X, Y)), Z), Y),
              X,
              when("z has under y bits", ShiftLaws::isShiftedOut)),
          // A promise that only some operands can keep
          law(nsw(shl(X, Y)), POISON, when("the sign changes", ShiftLaws::changesSign)),
          law(nuw(shl(X, Y)), X, known(X, "is negative", Estimate::isNegative)),
          law(nuw(nsw(shl(X, LAST_BIT))), ZERO),
          law(exact(lshr(X, Y)), X, known(X, "is odd", ShiftLaws::isOdd)),
          law(exact(ashr(X, Y)), X, known(X, "is odd", ShiftLaws::isOdd)),
          law(ashr(X, Y), X, known(X, "is 0 or -1", x -> x.signBits() == x.width())));

  private ShiftLaws() {}

  private static @Nullable Constant ofZero(Scope scope, ConstantExprKeyType shift) {
    return Shapes.isZero(shift.operand(0)) ? scope.zero(shift.type()) : null;
  }

  private static @Nullable Constant tooFar(Scope scope, ConstantExprKeyType shift) {
    return isTooFar(scope.analysis(), shift.operand(1)) ? scope.poison(shift.type()) : null;
  }

  private static boolean isTooFar(Analysis analysis, Constant amount) {
    if (amount instanceof ConstantVector && amount.operandCount() <= LaneSource.MOST_LANES) {
      return amount.operands().stream().allMatch(lane -> isTooFar(analysis.acrossLanes(), lane));
    }
    Estimate amounts = analysis.estimate(amount);
    return amount.isUndefOrPoison() || !Literals.isBelow(amounts.unsignedMin(), amounts.width());
  }

  private static @Nullable Constant nowhere(Scope scope, ConstantExprKeyType shift) {
    Estimate amounts = scope.analysis().estimate(shift.operand(1));
    int width = amounts.width();
    if (amounts.isUnknown()) {
      return width == 1 ? shift.operand(0) : null;
    }
    IntRange moving = IntRange.unsigned(ApInt.one(width), ApInt.of(width, width - 1));
    return amounts.range().intersect(moving).isEmpty()
            || amounts.bits().trailingZeros() >= IntMath.log2(width, RoundingMode.CEILING)
        ? shift.operand(0)
        : null;
  }

  private static boolean isShiftedOut(Match match) {
    Estimate z = match.estimate(Z);
    int length = z.width() - z.unsignedMax().leadingZeros();
    return !Literals.isBelow(match.estimate(Y).unsignedMin(), length);
  }

  private static boolean changesSign(Match match) {
    Estimate x = match.estimate(X);
    if (!x.isNegative() && !x.isNonNegative()) {
      return false;
    }
    KnownBits shifted = x.bits().shiftLeft(match.estimate(Y).bits());
    return x.isNegative() ? shifted.isNonNegative() : shifted.isNegative();
  }

  private static boolean isOdd(Estimate value) {
    return value.bits().ones().testBit(0);
  }
}
