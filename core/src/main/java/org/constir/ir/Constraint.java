package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.constir.number.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * What a constrained float intrinsic says besides its operands: the plain operation that it stands
 * for, its rounding mode, and whether its exceptions matter. It is immutable.
 *
 * <pre>{@code
 * Constraint upward =
 *     Constraint.of(BinaryOpcode.FADD, Exceptions.IGNORE).withRounding(Rounding.TOWARD_POSITIVE);
 * Constant sum = folder.call(upward, x, y);
 * }</pre>
 */
public final class Constraint {
  /** Whether the program can tell that an operation raised an IEEE exception. */
  public enum Exceptions {
    /** It cannot. */
    IGNORE,
    /** An exception may be lost, but none may be added. */
    MAY_TRAP,
    /** Every exception must be raised at run time. */
    STRICT;

    private String metadata() {
      return "fpexcept." + Ascii.toLowerCase(name()).replace("_", "");
    }
  }

  private static final Set<Opcode> WITH_ROUNDING =
      ImmutableSet.of(
          BinaryOpcode.FADD,
          BinaryOpcode.FSUB,
          BinaryOpcode.FMUL,
          BinaryOpcode.FDIV,
          BinaryOpcode.FREM,
          CastOpcode.SI_TO_FP,
          CastOpcode.UI_TO_FP,
          CastOpcode.FP_TRUNC,
          Intrinsic.FMA,
          Intrinsic.FMULADD,
          Intrinsic.SQRT,
          Intrinsic.LDEXP,
          Intrinsic.POW,
          Intrinsic.POWI,
          Intrinsic.SIN,
          Intrinsic.COS,
          Intrinsic.TAN,
          Intrinsic.ASIN,
          Intrinsic.ACOS,
          Intrinsic.ATAN,
          Intrinsic.ATAN2,
          Intrinsic.SINH,
          Intrinsic.COSH,
          Intrinsic.TANH,
          Intrinsic.EXP,
          Intrinsic.EXP2,
          Intrinsic.LOG,
          Intrinsic.LOG2,
          Intrinsic.LOG10,
          Intrinsic.RINT,
          Intrinsic.NEARBYINT,
          Intrinsic.LRINT,
          Intrinsic.LLRINT);
  private static final Set<Opcode> WITHOUT_ROUNDING =
      ImmutableSet.of(
          CastOpcode.FP_TO_SI,
          CastOpcode.FP_TO_UI,
          CastOpcode.FP_EXT,
          Intrinsic.MINNUM,
          Intrinsic.MAXNUM,
          Intrinsic.MINIMUM,
          Intrinsic.MAXIMUM,
          Intrinsic.FLOOR,
          Intrinsic.CEIL,
          Intrinsic.TRUNC,
          Intrinsic.ROUND,
          Intrinsic.ROUNDEVEN,
          Intrinsic.LROUND,
          Intrinsic.LLROUND);
  private static final Set<FloatPredicate> COMPARISONS =
      EnumSet.range(FloatPredicate.OEQ, FloatPredicate.UNE);
  private static final Map<String, Opcode> BY_NAME =
      Maps.uniqueIndex(
          Iterables.concat(WITH_ROUNDING, WITHOUT_ROUNDING, COMPARISONS), Constraint::nameOf);
  private static final ImmutableBiMap<Rounding, String> ROUNDINGS =
      ImmutableBiMap.of(
          Rounding.NEAREST_EVEN, "round.tonearest",
          Rounding.NEAREST_AWAY, "round.tonearestaway",
          Rounding.TOWARD_ZERO, "round.towardzero",
          Rounding.TOWARD_POSITIVE, "round.upward",
          Rounding.TOWARD_NEGATIVE, "round.downward");
  private static final String DYNAMIC = "round.dynamic";

  private final Intrinsic intrinsic;
  private final Opcode operation;
  private final @Nullable Rounding rounding;
  private final Exceptions exceptions;
  private final boolean signaling;

  private Constraint(
      Intrinsic intrinsic,
      Opcode operation,
      @Nullable Rounding rounding,
      Exceptions exceptions,
      boolean signaling) {
    this.intrinsic = intrinsic;
    this.operation = operation;
    this.rounding = rounding;
    this.exceptions = exceptions;
    this.signaling = signaling;
  }

  /**
   * Constrains an operation. If it rounds, it does so in the mode that is current at run time.
   *
   * @throws IllegalArgumentException if LLVM has no constrained form of the operation
   */
  public static Constraint of(Opcode operation, Exceptions exceptions) {
    checkArgument(
        BY_NAME.get(nameOf(operation)) == operation,
        "%s has no constrained form",
        operation.mnemonic());
    return new Constraint(Intrinsic.EXPERIMENTAL_CONSTRAINED, operation, null, exceptions, false);
  }

  /** Constrains a comparison for which a quiet NaN is invalid too: LLVM's {@code fcmps}. */
  public static Constraint signaling(FloatPredicate predicate, Exceptions exceptions) {
    return new Constraint(of(predicate, exceptions).intrinsic, predicate, null, exceptions, true);
  }

  /** Returns the constraint of {@link Intrinsic#FPTRUNC_ROUND}. */
  public static Constraint truncation(Rounding rounding) {
    return new Constraint(
        Intrinsic.FPTRUNC_ROUND, CastOpcode.FP_TRUNC, rounding, Exceptions.IGNORE, false);
  }

  /**
   * Returns the constraint of a call as LLVM spells it, if this is one.
   *
   * @param function a name such as {@code llvm.experimental.constrained.fadd.f32}
   * @param metadata the strings that follow the operands, such as {@code fpexcept.strict}
   */
  public static Optional<Constraint> forCall(String function, List<String> metadata) {
    String first = Iterables.getFirst(metadata, "");
    String last = Iterables.getLast(metadata, "");
    Rounding rounding = ROUNDINGS.inverse().get(first);
    Optional<Constraint> guess;
    if (function.startsWith(Intrinsic.FPTRUNC_ROUND.mnemonic())) {
      guess = Optional.ofNullable(rounding).map(Constraint::truncation);
    } else {
      String name = Splitter.on('.').splitToStream(function).skip(3).findFirst().orElse("");
      Opcode operation = BY_NAME.get(name.startsWith("fcmp") ? "fcmp " + first : name);
      Intrinsic intrinsic = Intrinsic.EXPERIMENTAL_CONSTRAINED;
      guess =
          Arrays.stream(Exceptions.values())
              .filter(exceptions -> exceptions.metadata().equals(last))
              .findAny()
              .map(
                  exceptions ->
                      operation == null
                          ? null
                          : new Constraint(
                              intrinsic, operation, rounding, exceptions, name.equals("fcmps")));
    }
    return guess.filter(
        c -> (function + ".").startsWith(c.mnemonic() + ".") && c.metadata().equals(metadata));
  }

  private static String nameOf(Opcode operation) {
    return operation.mnemonic().replace("llvm.", "");
  }

  /**
   * Returns a copy that states the rounding mode.
   *
   * @throws IllegalArgumentException unless the operation {@link #rounds}
   */
  public Constraint withRounding(Rounding mode) {
    checkArgument(rounds(), "%s has no rounding mode", mnemonic());
    return new Constraint(intrinsic, operation, Objects.requireNonNull(mode), exceptions, false);
  }

  /** Returns the plain operation: an arithmetic opcode, a cast, a predicate or an intrinsic. */
  public Opcode operation() {
    return operation;
  }

  /** Returns whether the operation takes a rounding mode, as all but the exact ones do. */
  public boolean rounds() {
    return WITH_ROUNDING.contains(operation);
  }

  /** Returns the rounding mode, unless it is dynamic or the operation has none. */
  public Optional<Rounding> rounding() {
    return Optional.ofNullable(rounding);
  }

  /** Returns whether the operation's exceptions matter. */
  public Exceptions exceptions() {
    return exceptions;
  }

  /** Returns whether this is a {@linkplain #signaling signaling} comparison. */
  public boolean isSignaling() {
    return signaling;
  }

  Intrinsic intrinsic() {
    return intrinsic;
  }

  /** Returns the function's name without its types. */
  String mnemonic() {
    if (intrinsic == Intrinsic.FPTRUNC_ROUND) {
      return intrinsic.mnemonic();
    } else if (operation instanceof FloatPredicate) {
      return intrinsic.mnemonic() + (signaling ? ".fcmps" : ".fcmp");
    }
    return intrinsic.mnemonic() + "." + nameOf(operation);
  }

  /** Returns the strings that LLVM passes as metadata after the operands. */
  public List<String> metadata() {
    String mode = rounding == null ? DYNAMIC : Objects.requireNonNull(ROUNDINGS.get(rounding));
    if (intrinsic == Intrinsic.FPTRUNC_ROUND) {
      return List.of(mode);
    } else if (operation instanceof FloatPredicate predicate) {
      return List.of(Ascii.toLowerCase(predicate.name()), exceptions.metadata());
    }
    return rounds() ? List.of(mode, exceptions.metadata()) : List.of(exceptions.metadata());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Constraint that
        && intrinsic == that.intrinsic
        && operation == that.operation
        && rounding == that.rounding
        && exceptions == that.exceptions
        && signaling == that.signaling;
  }

  /** Returns a hash that is the same in every run. */
  @Override
  public int hashCode() {
    return Objects.hash(
        operation.mnemonic(), rounding == null ? "" : rounding.name(), exceptions.name());
  }

  @Override
  public String toString() {
    return mnemonic() + " " + metadata();
  }
}
