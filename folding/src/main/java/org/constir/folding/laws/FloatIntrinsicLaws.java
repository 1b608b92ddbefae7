package org.constir.folding.laws;

import static org.constir.folding.laws.FloatTerms.EITHER_ZERO;
import static org.constir.folding.laws.FloatTerms.MINUS_ZERO;
import static org.constir.folding.laws.FloatTerms.NAN;
import static org.constir.folding.laws.FloatTerms.PLUS_ONE;
import static org.constir.folding.laws.FloatTerms.TEN;
import static org.constir.folding.laws.FloatTerms.TWO;
import static org.constir.folding.laws.FloatTerms.fneg;
import static org.constir.folding.laws.FloatTerms.fsub;
import static org.constir.folding.laws.FloatTerms.knownFloat;
import static org.constir.folding.laws.FloatTerms.nsz;
import static org.constir.folding.laws.FloatTerms.reassoc;
import static org.constir.folding.laws.FloatTerms.unflushed;
import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Terms.POISON;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.op;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.CastOpcode.FP_EXT;
import static org.constir.ir.CastOpcode.FP_TRUNC;
import static org.constir.ir.CastOpcode.SI_TO_FP;
import static org.constir.ir.CastOpcode.UI_TO_FP;
import static org.constir.ir.Intrinsic.ARITHMETIC_FENCE;
import static org.constir.ir.Intrinsic.CANONICALIZE;
import static org.constir.ir.Intrinsic.CEIL;
import static org.constir.ir.Intrinsic.COPYSIGN;
import static org.constir.ir.Intrinsic.EXP;
import static org.constir.ir.Intrinsic.EXP10;
import static org.constir.ir.Intrinsic.EXP2;
import static org.constir.ir.Intrinsic.FABS;
import static org.constir.ir.Intrinsic.FLOOR;
import static org.constir.ir.Intrinsic.FREXP;
import static org.constir.ir.Intrinsic.LDEXP;
import static org.constir.ir.Intrinsic.LOG;
import static org.constir.ir.Intrinsic.LOG10;
import static org.constir.ir.Intrinsic.LOG2;
import static org.constir.ir.Intrinsic.NEARBYINT;
import static org.constir.ir.Intrinsic.POW;
import static org.constir.ir.Intrinsic.POWI;
import static org.constir.ir.Intrinsic.RINT;
import static org.constir.ir.Intrinsic.ROUND;
import static org.constir.ir.Intrinsic.ROUNDEVEN;
import static org.constir.ir.Intrinsic.TRUNC;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.OtherOpcode.EXTRACT_VALUE;

import java.util.Arrays;
import java.util.List;
import org.constir.folding.analysis.FloatAnalysis;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** The intrinsics on floats, but for the minima and maxima; and the casts. */
final class FloatIntrinsicLaws {
  private static final Intrinsic[] ROUNDINGS = {
    FLOOR, CEIL, TRUNC, ROUND, ROUNDEVEN, RINT, NEARBYINT
  };

  static final List<Law> ALL =
      List.of(
          law(op(FABS, X), X, knownFloat(X, "has a clear sign bit", x -> x.negative() == 0)),
          law(
              nsz(op(FABS, X)),
              X,
              knownFloat(
                  X, "is zero if its sign bit is set", x -> x.negative() == Magnitudes.ZERO)),
          law(op(COPYSIGN, X, X), X),
          law(op(COPYSIGN, fneg(X), X), X),
          law(op(COPYSIGN, fsub(MINUS_ZERO, X), X), X, unflushed(X)),
          law(op(COPYSIGN, nsz(fsub(EITHER_ZERO, X)), X), X, unflushed(X)),
          law(op(COPYSIGN, X, fneg(X)), fneg(X)),
          law(op(COPYSIGN, X, Y), X, when("x has the sign of y", FloatIntrinsicLaws::haveOneSign)),
          law("rounding a whole number leaves it", FloatIntrinsicLaws::alreadyWhole, ROUNDINGS),
          law(op(CANONICALIZE, op(CANONICALIZE, X)), op(CANONICALIZE, X)),
          law(op(ARITHMETIC_FENCE, op(ARITHMETIC_FENCE, X)), op(ARITHMETIC_FENCE, X)),
          law(reassoc(op(EXP, op(LOG, X))), X),
          law(reassoc(op(EXP2, op(LOG2, X))), X),
          law(reassoc(op(EXP10, op(LOG10, X))), X),
          law(reassoc(op(LOG, op(EXP, X))), X),
          law(reassoc(op(LOG2, op(EXP2, X))), X),
          law(reassoc(op(LOG10, op(EXP10, X))), X),
          law(reassoc(op(LOG2, op(POW, TWO, X))), X),
          law(reassoc(op(LOG10, op(POW, TEN, X))), X),
          law(op(POWI, X, ZERO), PLUS_ONE),
          law(op(POWI, X, Y), X, when("y is 1", FloatIntrinsicLaws::isFirstPower), unflushed(X)),
          law(op(LDEXP, X, POISON), X),
          law(op(LDEXP, UNDEF, X), NAN),
          law(op(LDEXP, X, UNDEF), X, unflushed(X)),
          law(
              "no power of two changes a zero, an infinity or a NaN",
              FloatIntrinsicLaws::unscaled,
              LDEXP),
          law(op(LDEXP, X, ZERO), X, unflushed(X)),
          law(
              "the fraction of a fraction is itself",
              FloatIntrinsicLaws::fractionAgain,
              EXTRACT_VALUE),
          law(op(FP_TRUNC, op(FP_EXT, X)), X, unflushed(X)));

  private FloatIntrinsicLaws() {}

  private static boolean haveOneSign(Match match) {
    FloatAnalysis floats = match.analysis().floats();
    FloatEstimate y = floats.estimate(match.get(Y));
    return (y.negative() == 0 && floats.estimate(match.get(X)).negative() == 0)
        || (y.positive() == 0 && floats.estimate(match.get(X)).positive() == 0);
  }

  /** The exponent is signed, so one bit cannot hold 1. */
  private static boolean isFirstPower(Match match) {
    ApInt exponent = match.number(Y);
    return exponent != null && exponent.isOne() && !exponent.isNegative();
  }

  private static @Nullable Constant alreadyWhole(Scope scope, ConstantExprKeyType rounding) {
    Constant x = rounding.operand(0);
    Opcode source = opcodeOf(x);
    return source == SI_TO_FP || source == UI_TO_FP || Arrays.asList(ROUNDINGS).contains(source)
        ? x
        : null;
  }

  private static @Nullable Constant unscaled(Scope scope, ConstantExprKeyType scaling) {
    Constant x = scaling.operand(0);
    return FloatLanes.all(x, number -> number.isZero() || !number.isFinite())
        ? FloatLanes.map(x, number -> number.isNaN() ? number.quieted() : number)
        : null;
  }

  private static @Nullable Constant fractionAgain(Scope scope, ConstantExprKeyType extraction) {
    Constant pair = extraction.operand(0);
    return Shapes.is(pair, FREXP)
            && extraction.indices().get(0) == 0
            && Shapes.is(pair.operand(0), EXTRACT_VALUE)
            && Shapes.is(pair.operand(0).operand(0), FREXP)
        ? pair.operand(0)
        : null;
  }
}
