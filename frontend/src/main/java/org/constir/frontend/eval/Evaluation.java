package org.constir.frontend.eval;

import static com.google.common.base.Preconditions.checkState;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.ir.IrModule;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of an evaluation: a constant, or the reason why there is none. It shares the state of
 * its {@link Evaluator}, and so its thread.
 */
public final class Evaluation {
  private final Symbols symbols;
  private final Block result;
  private final @Nullable EvalDiagnostic failure;
  private final List<EvalDiagnostic> warnings;
  private final long steps;

  Evaluation(
      Symbols symbols,
      Block result,
      @Nullable EvalDiagnostic failure,
      List<EvalDiagnostic> warnings,
      long steps) {
    this.symbols = symbols;
    this.result = result;
    this.failure = failure;
    this.warnings = List.copyOf(warnings);
    this.steps = steps;
  }

  /** Returns whether there is a constant. */
  public boolean isConstant() {
    return failure == null;
  }

  /** Returns why there is no constant, if there is none. */
  public Optional<EvalDiagnostic> failure() {
    return Optional.ofNullable(failure);
  }

  /** Returns the undefined behaviour that initializer mode let pass: each place once, up to 100. */
  public List<EvalDiagnostic> warnings() {
    return warnings;
  }

  /** Returns the source type of the value. */
  public CType type() {
    return result.type();
  }

  /** Returns how many of the {@linkplain Limits#steps steps} were used. */
  public long steps() {
    return steps;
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
    checkState(failure == null, "not a constant: %s", failure);
    return result.origin instanceof Expr
            && type() instanceof CIntegral
            && read() instanceof ApInt bits
        ? symbols.context().integer(bits)
        : symbols.constant(result);
  }

  /** Returns the mathematical value, if this is a constant integer that holds no address. */
  public Optional<BigInteger> integer() {
    return failure == null && type() instanceof CIntegral && read() instanceof ApInt bits
        ? Optional.of(Types.exact(bits, type()))
        : Optional.empty();
  }

  private @Nullable Object read() {
    return Scalars.read(result.contents(), 0, type());
  }

  /**
   * Returns a module of all that the constant points to, directly or not. String literals and other
   * unnamed objects are private globals whose names start with a dot.
   *
   * @throws IllegalStateException with the reason, if there is no constant
   */
  public IrModule dependencies() {
    checkState(failure == null, "not a constant: %s", failure);
    return symbols.module(symbols.targets(result));
  }

  /** Returns the value in C's terms, such as {@code {.x = 1, .p = &a[2]}}, or else the reason. */
  @Override
  public String toString() {
    return failure == null ? ValuePrinter.object(result) : failure.toString();
  }
}
