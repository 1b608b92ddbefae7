package org.constir.folding.analysis;

import static org.constir.folding.facts.Magnitudes.ANY;
import static org.constir.folding.facts.Magnitudes.INFINITE;
import static org.constir.folding.facts.Magnitudes.NUMBER;
import static org.constir.folding.facts.Magnitudes.SUBNORMAL;
import static org.constir.folding.facts.Magnitudes.ZERO;
import static org.constir.ir.Nodes.typeOf;

import java.util.List;
import java.util.Optional;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Note;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.DenormalMode;
import org.constir.ir.DenormalMode.Handling;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.number.FloatClass;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;
import org.constir.type.FloatType;

/**
 * Estimates floats, within the budget of an {@link Analysis}. An estimate holds for every result
 * that the language reference allows: a NaN of either sign, a zero of either sign under {@code
 * nsz}, and a subnormal number whether it is flushed or not.
 */
public final class FloatAnalysis {
  private final Analysis analysis;
  private final boolean usesTests;

  FloatAnalysis(Analysis analysis) {
    this(analysis, /* usesTests= */ true);
  }

  private FloatAnalysis(Analysis analysis, boolean usesTests) {
    this.analysis = analysis;
    this.usesTests = usesTests;
  }

  /** Leaves out the outcomes of tests, which would lead from each side of one to the other. */
  FloatAnalysis withoutTests() {
    return new FloatAnalysis(analysis, /* usesTests= */ false);
  }

  /** Estimates an operation that need not have a node. */
  @DontInline
  public FloatEstimate estimate(ConstantExprKeyType operation) {
    return promised(operation.flags(), new FloatTransfer(analysis, this, operation).result());
  }

  /** Estimates a float, or all the lanes of a vector of them. */
  @DontInline
  public FloatEstimate estimate(Constant value) {
    if (value instanceof ConstantFP number) {
      return FloatEstimate.of(number.value());
    }
    Budget budget = analysis.budget();
    FloatEstimate estimate =
        value instanceof Placeholder || !budget.enter()
            ? FloatEstimate.unknown(FloatLanes.format(typeOf(value)))
            : budget.leave(fromOperands(value));
    for (Note note : analysis.knowledge().about(value)) {
      if (note instanceof Note.Stated stated && stated.fact() instanceof Fact.FloatClasses fact) {
        int mask = fact.possible().stream().mapToInt(FloatClass::mask).sum();
        estimate = estimate.intersect(FloatEstimate.ofMask(estimate.format(), mask));
      } else if (usesTests && note instanceof Note.FloatTest test) {
        estimate = FloatTests.narrow(analysis, value, estimate, test);
      }
    }
    return estimate;
  }

  private FloatEstimate fromOperands(Constant value) {
    ConstantExprKeyType operation = Shapes.operation(value);
    if (operation != null) {
      return estimate(operation);
    }
    FloatFormat format = FloatLanes.format(typeOf(value));
    List<Constant> lanes = FloatLanes.of(value);
    if (lanes.isEmpty() && !(value instanceof PoisonValue)) {
      return FloatEstimate.unknown(format);
    }
    FloatEstimate all = FloatEstimate.empty(format);
    for (Constant lane :
        analysis.isOfOneLane() && lanes.size() > 1 ? List.of(lanes.get(analysis.lane())) : lanes) {
      all = all.union(analysis.acrossLanes().floats().estimate(lane));
    }
    return all;
  }

  /** Estimates an operand as arithmetic or a comparison with some flags reads it. */
  public FloatEstimate input(Constant operand, Flags flags) {
    return promised(flags, asInput(estimate(operand)));
  }

  /** Returns what fast-math flags make of an operand or a result. */
  static FloatEstimate promised(Flags flags, FloatEstimate estimate) {
    if (flags == Flags.NONE) {
      return estimate;
    }
    int kept = flags.contains(Flags.NNAN) ? NUMBER : ANY;
    FloatEstimate valid = estimate.only(flags.contains(Flags.NINF) ? kept & ~INFINITE : kept);
    return flags.contains(Flags.NSZ) ? valid.withUnsignedZero() : valid;
  }

  /** Returns whether arithmetic reads a value as it is, and not as zero for being subnormal. */
  public boolean isNeverFlushed(Constant value) {
    return !flushesInputs(FloatLanes.format(typeOf(value))) || !estimate(value).mayBe(SUBNORMAL);
  }

  /** Returns whether the folder's environment is one in which {@code x - x} may be -0.0. */
  public boolean mayRoundDown() {
    return mayRoundDown(environment().rounding());
  }

  /** Returns whether a rounding mode is downward, or is known only at run time. */
  public static boolean mayRoundDown(Optional<Rounding> mode) {
    return mode.orElse(Rounding.TOWARD_NEGATIVE) == Rounding.TOWARD_NEGATIVE;
  }

  public FloatEnvironment environment() {
    return analysis.rules().settings().environment();
  }

  boolean flushesInputs(FloatFormat format) {
    return denormals(format).input() != Handling.IEEE;
  }

  FloatEstimate asInput(FloatEstimate estimate) {
    return flushed(estimate, denormals(estimate.format()).input());
  }

  FloatEstimate asOutput(FloatEstimate estimate) {
    return flushed(estimate, denormals(estimate.format()).output());
  }

  private DenormalMode denormals(FloatFormat format) {
    return environment().denormals(FloatType.of(format));
  }

  /** Adds the zeros that subnormal numbers may become. */
  private static FloatEstimate flushed(FloatEstimate estimate, Handling handling) {
    int positive = (estimate.positive() & SUBNORMAL) != 0 ? ZERO : 0;
    int negative = (estimate.negative() & SUBNORMAL) != 0 ? ZERO : 0;
    return switch (handling) {
      case IEEE -> estimate;
      case PRESERVE_SIGN -> estimate.or(positive, negative);
      case POSITIVE_ZERO -> estimate.or(positive | negative, 0);
      case DYNAMIC -> estimate.or(positive | negative, negative);
    };
  }
}
