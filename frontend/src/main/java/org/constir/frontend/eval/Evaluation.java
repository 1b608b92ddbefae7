package org.constir.frontend.eval;

import static com.google.common.base.Preconditions.checkState;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.emit.Symbols;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.eval.memory.Outcome;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.Strings;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.memory.ValuePrinter;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.ir.IrModule;
import org.constir.number.ApFloat;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of an evaluation: a constant, or the reason why there is none. It shares the state of
 * its {@link Evaluator}, and so its thread.
 */
public final class Evaluation {
  private final Symbols symbols;
  final Outcome outcome;

  Evaluation(Symbols symbols, Outcome outcome) {
    this.symbols = symbols;
    this.outcome = outcome;
  }

  /** Returns whether there is a constant. */
  public boolean isConstant() {
    return outcome.isConstant();
  }

  /** Returns why there is no constant, if there is none. */
  public Optional<EvalDiagnostic> failure() {
    return Optional.ofNullable(outcome.failure());
  }

  /** Returns the undefined behaviour that initializer mode let pass: each place once, up to 100. */
  public List<EvalDiagnostic> warnings() {
    return outcome.warnings();
  }

  /** Returns the source type of the value. */
  public CType type() {
    return outcome.result().type();
  }

  /** Returns how many of the {@linkplain Limits#steps steps} were used. */
  public long steps() {
    return outcome.steps();
  }

  /**
   * Returns the constant. An address is a global plus an offset in bytes. An integer expression has
   * its value type, {@code i1} for bool, and all else its memory type; but a packed struct of the
   * same size stands in for a type that cannot hold a union's member or a long run of zeros.
   *
   * <p>This declares the globals that the constant mentions, as they stand now. So ask for an
   * address once the variable that it points to has its definition, if it is to get one.
   *
   * @throws IllegalStateException with the reason, if there is no constant
   */
  public Constant constant() {
    checkState(isConstant(), "not a constant: %s", outcome.failure());
    return outcome.result().origin instanceof Origin.Unnamed
            && type() instanceof CIntegral
            && read() instanceof Value.Int value
        ? symbols.context.integer(value.bits())
        : symbols.constant(outcome.result());
  }

  /** Returns the mathematical value, if this is a constant integer that holds no address. */
  public Optional<BigInteger> integer() {
    return isConstant() && type() instanceof CIntegral && read() instanceof Value.Int value
        ? Optional.of(Types.exact(value.bits(), type()))
        : Optional.empty();
  }

  /** Returns the number, if this is a constant of a real floating type. */
  public Optional<ApFloat> floating() {
    return isConstant() && type() instanceof CFloat && read() instanceof Value.Real value
        ? Optional.of(value.real())
        : Optional.empty();
  }

  /**
   * Returns the bits of a constant pointer that is a plain number, such as null or {@code (void
   * *)-1}, extended with zeros. The address of an object or a function has none.
   */
  public OptionalLong address() {
    return isConstant()
            && (type() instanceof CPointer || type() instanceof CNullptr)
            && read() instanceof Pointer pointer
            && pointer.region() == null
        ? OptionalLong.of(pointer.offset() & (-1L >>> -Types.width(type())))
        : OptionalLong.empty();
  }

  /**
   * Returns the text, if this is a string literal, a pointer into one, or a constant array of
   * characters. A literal loses its terminator, and any other array all its trailing zeros. The
   * characters must be valid UTF-8, UTF-16 or UTF-32, according to their width.
   */
  public Optional<String> string() {
    return isConstant() ? Strings.of(outcome.result()) : Optional.empty();
  }

  private @Nullable Value read() {
    return Scalars.read(outcome.result().contents(), 0, type());
  }

  /**
   * Returns a module of all that the constant points to, directly or not. String literals and other
   * unnamed objects are private globals whose names start with a dot.
   *
   * @throws IllegalStateException with the reason, if there is no constant
   */
  public IrModule dependencies() {
    checkState(isConstant(), "not a constant: %s", outcome.failure());
    return symbols.module(symbols.targets(outcome.result()));
  }

  /** Returns the value in C's terms, such as {@code {.x = 1, .p = &a[2]}}, or else the reason. */
  @Override
  public String toString() {
    return isConstant() ? ValuePrinter.object(outcome.result()) : String.valueOf(outcome.failure());
  }
}
