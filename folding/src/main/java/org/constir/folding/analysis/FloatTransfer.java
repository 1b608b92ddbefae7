package org.constir.folding.analysis;

import static org.constir.folding.facts.Magnitudes.ANY;
import static org.constir.folding.facts.Magnitudes.FINITE;
import static org.constir.folding.facts.Magnitudes.NAN;
import static org.constir.folding.facts.Magnitudes.NUMBER;
import static org.constir.folding.facts.Magnitudes.QUIET;
import static org.constir.folding.facts.Magnitudes.SIGNALING;

import java.util.List;
import java.util.function.BinaryOperator;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.number.FloatFormat;

/** Estimates the result of one float operation from the estimates of its operands. */
final class FloatTransfer {
  private final Analysis analysis;
  private final FloatAnalysis floats;
  private final ConstantExprKeyType operation;
  private final FloatFormat format;
  private final boolean mayRoundDown;

  /** The kinds of NaN among the inputs that have been read. */
  private int nans;

  FloatTransfer(Analysis analysis, FloatAnalysis floats, ConstantExprKeyType written) {
    this.analysis = analysis;
    this.floats = floats;
    this.operation = written.unconstrained();
    this.format = FloatLanes.format(written.type());
    this.mayRoundDown =
        written.constraint().isPresent()
            ? FloatAnalysis.mayRoundDown(written.constraint().get().rounding())
            : floats.mayRoundDown();
  }

  FloatEstimate result() {
    return switch (operation.kind()) {
      case FNEG -> bitsOf(0).negate();
      case BINARY -> computed(withPairSigns(binary((BinaryOpcode) operation.opcode())));
      case CAST -> cast((CastOpcode) operation.opcode());
      case SELECT -> arm(true).union(arm(false));
      case INTRINSIC -> call((Intrinsic) operation.opcode());
      case EXTRACT_VALUE -> member();
      case EXTRACT_ELEMENT, INSERT_ELEMENT, SHUFFLE_VECTOR -> moved();
      default -> FloatEstimate.unknown(format);
    };
  }

  /** Reads an operand for an operation that only moves bits. */
  private FloatEstimate bitsOf(int index) {
    return FloatAnalysis.promised(operation.flags(), floats.estimate(operation.operand(index)));
  }

  private FloatEstimate input(int index) {
    return input(operation.operand(index), operation.flags());
  }

  private FloatEstimate input(Constant operand, Flags flags) {
    FloatEstimate input = floats.input(operand, flags);
    nans |= input.magnitudes() & NAN;
    return input;
  }

  /** Adds the NaNs that pass through arithmetic. Any NaN may have either sign, and be quieted. */
  @DontInline
  private FloatEstimate computed(FloatEstimate result) {
    int passed = nans != 0 || result.mayBe(NAN) ? QUIET | nans : 0;
    return floats.asOutput(result.or(passed, passed));
  }

  private FloatEstimate binary(BinaryOpcode opcode) {
    return onFirstTwo(
        switch (opcode) {
          case FADD -> (a, b) -> FloatClasses.sum(a, b, mayRoundDown);
          case FSUB -> (a, b) -> FloatClasses.sum(a, b.negate(), mayRoundDown);
          case FMUL -> FloatClasses::product;
          case FDIV -> FloatClasses::quotient;
          default -> FloatClasses::remainder;
        });
  }

  /** A zero or an infinity from arithmetic on pairs of doubles need not have IEEE 754's sign. */
  private FloatEstimate withPairSigns(FloatEstimate result) {
    int unsigned =
        format == FloatFormat.PPC_FP128
            ? result.magnitudes() & (Magnitudes.ZERO | Magnitudes.INFINITE)
            : 0;
    return result.or(unsigned, unsigned);
  }

  /** Where both operands are one value, they have one sign. */
  private FloatEstimate onFirstTwo(BinaryOperator<FloatEstimate> function) {
    FloatEstimate a = input(0);
    Constant second = operation.operand(1);
    if (operation.operand(0) != second || Shapes.hasUndefLane(second)) {
      return function.apply(a, input(1));
    }
    boolean freeZeros = operation.flags().contains(Flags.NSZ);
    FloatEstimate positive = freeZeros ? a.only(ANY, 0).withUnsignedZero() : a.only(ANY, 0);
    FloatEstimate negative = freeZeros ? a.only(0, ANY).withUnsignedZero() : a.only(0, ANY);
    return function.apply(positive, positive).union(function.apply(negative, negative));
  }

  private FloatEstimate cast(CastOpcode opcode) {
    Constant source = operation.operand(0);
    return switch (opcode) {
      case FP_EXT, FP_TRUNC -> computed(FloatConversions.convert(input(0), format));
      case SI_TO_FP, UI_TO_FP ->
          FloatConversions.fromInteger(
              analysis.estimate(source),
              opcode == CastOpcode.SI_TO_FP,
              operation.flags().contains(Flags.NNEG),
              format);
      default ->
          Shapes.hasBits(source.type()) && Shapes.isLanewise(operation)
              ? FloatConversions.fromBits(analysis.estimate(source).bits(), format)
              : FloatEstimate.unknown(format);
    };
  }

  /** An arm is estimated knowing that it was chosen. */
  private FloatEstimate arm(boolean outcome) {
    Constant condition = operation.operand(0);
    Constant value = operation.operand(outcome ? 1 : 2);
    if (!analysis.knowledge().isEmpty() && analysis.isCertain(condition, !outcome)) {
      return FloatEstimate.empty(format);
    }
    return analysis.ofArm(condition, outcome, value).floats().estimate(value);
  }

  private FloatEstimate moved() {
    FloatEstimate all = FloatEstimate.empty(format);
    for (LaneSource source : LaneSource.drawnOnBy(operation, analysis.lane())) {
      all = all.union(source.analysisFrom(analysis).floats().estimate(source.value()));
    }
    return all;
  }

  @DontInline
  private FloatEstimate call(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case FABS -> bitsOf(0).abs();
      case COPYSIGN -> copySign(bitsOf(0).abs(), bitsOf(1));
      case ARITHMETIC_FENCE -> bitsOf(0);
      case VECTOR_REVERSE -> analysis.acrossLanes().floats().estimate(operation.operand(0));
      case CANONICALIZE -> computed(input(0)).only(ANY & ~SIGNALING);
      case MINIMUM, MINNUM, MINIMUMNUM, MAXIMUM, MAXNUM, MAXIMUMNUM ->
          floats.asOutput(Extremum.of(intrinsic).estimate(input(0), input(1)));
      case VECTOR_REDUCE_FMIN, VECTOR_REDUCE_FMAX, VECTOR_REDUCE_FMINIMUM, VECTOR_REDUCE_FMAXIMUM ->
          computed(someLane());
      case FMA, FMULADD ->
          computed(
              FloatClasses.fusedSum(onFirstTwo(FloatClasses::product), input(2), mayRoundDown));
      case LDEXP ->
          computed(FloatClasses.scaled(input(0), analysis.estimate(operation.operand(1))));
      case POWI -> computed(integerPower(input(0), analysis.estimate(operation.operand(1))));
      case POW -> computed(onFirstTwo((base, exponent) -> power(base)));
      case ATAN2 -> computed(onFirstTwo((y, x) -> angle(y)));
      default ->
          intrinsic.isLanewise()
                  && operation.operandCount() == 1
                  && operation.operand(0).type() == operation.type()
              ? computed(FloatClasses.function(intrinsic, input(0)))
              : FloatEstimate.unknown(format);
    };
  }

  private FloatEstimate copySign(FloatEstimate magnitude, FloatEstimate sign) {
    FloatEstimate none = FloatEstimate.empty(format);
    return (sign.positive() != 0 ? magnitude : none)
        .union(sign.negative() != 0 ? magnitude.negate() : none);
  }

  private FloatEstimate someLane() {
    FloatEstimate lanes =
        analysis.acrossLanes().floats().input(operation.operand(0), operation.flags());
    nans |= lanes.magnitudes() & NAN;
    return lanes;
  }

  private FloatEstimate integerPower(FloatEstimate base, Estimate exponent) {
    boolean even = exponent.bits().trailingZeros() > 0;
    return FloatEstimate.of(format, NUMBER, even || (base.negative() & NUMBER) == 0 ? 0 : NUMBER);
  }

  private FloatEstimate power(FloatEstimate base) {
    return FloatEstimate.of(format, NUMBER, (base.negative() & NUMBER) == 0 ? 0 : NUMBER | QUIET);
  }

  private FloatEstimate angle(FloatEstimate y) {
    return FloatEstimate.of(
        format,
        (y.positive() & NUMBER) != 0 ? FINITE : 0,
        (y.negative() & NUMBER) != 0 ? FINITE : 0);
  }

  /** A part of what {@code frexp}, {@code modf} or {@code sincos} gives. */
  private FloatEstimate member() {
    ConstantExprKeyType pair = Shapes.operation(operation.operand(0));
    if (pair == null
        || !List.of(Intrinsic.FREXP, Intrinsic.MODF, Intrinsic.SINCOS).contains(pair.opcode())) {
      return FloatEstimate.unknown(format);
    }
    boolean second = operation.indices().get(0) == 1;
    Intrinsic function =
        switch ((Intrinsic) pair.opcode()) {
          case SINCOS -> second ? Intrinsic.COS : Intrinsic.SIN;
          case MODF -> second ? Intrinsic.TRUNC : Intrinsic.MODF;
          default -> Intrinsic.FREXP;
        };
    FloatEstimate part = FloatClasses.function(function, input(pair.operand(0), pair.flags()));
    return FloatAnalysis.promised(pair.flags(), computed(part));
  }
}
