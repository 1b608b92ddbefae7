package org.constir.frontend.c;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.constir.frontend.c.parse.Parser;
import org.constir.frontend.c.scope.UnitState;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.eval.Limits;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;
import org.constir.text.SourceException;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * Reads preprocessed C for one target. It is immutable and thread-safe. Only {@link #readHeader}
 * runs another program.
 */
public final class CReader {
  /** How deeply operands, statements, declarators and braces may nest within each other. */
  public static final int MAX_NESTING = Parser.MAX_NESTING;

  private final Target target;
  private final Evaluator.Mode mode;
  private final Limits limits;
  private final OptionalLong totalSteps;
  private final boolean forText;
  private final @Nullable Context context;

  private CReader(
      Target target,
      Evaluator.Mode mode,
      Limits limits,
      OptionalLong totalSteps,
      boolean forText,
      @Nullable Context context) {
    this.target = target;
    this.mode = mode;
    this.limits = limits;
    this.totalSteps = totalSteps;
    this.forText = forText;
    this.context = context;
  }

  /** Returns a reader that accepts what C compilers accept in a static initializer. */
  public static CReader of(Target target) {
    return new CReader(
        target, Evaluator.Mode.INITIALIZER, Limits.DEFAULT, OptionalLong.empty(), false, null);
  }

  /** Returns a reader like this one that refuses undefined behaviour and reinterpreted memory. */
  public CReader strict() {
    return new CReader(target, Evaluator.Mode.STRICT, limits, totalSteps, forText, context);
  }

  /** Returns a reader like this one with other limits for each evaluation. */
  public CReader withLimits(Limits others) {
    return new CReader(target, mode, others, totalSteps, forText, context);
  }

  /**
   * Returns a reader like this one whose units may each take so many steps in their whole lives.
   * Without this, a unit has {@link Limits#defaultTotalSteps} anew whenever it is given a text or
   * an expression, so one that is kept for long does not run out.
   */
  public CReader withTotalSteps(long steps) {
    checkArgument(steps >= 0, "a limit cannot be negative");
    return new CReader(target, mode, limits, OptionalLong.of(steps), forText, context);
  }

  /**
   * Returns a reader like this one whose constants and modules have named structs, and are
   * otherwise {@linkplain Evaluator#shapeForText shaped for LLVM's text}.
   */
  public CReader shapedForText() {
    return new CReader(target, mode, limits, totalSteps, true, context);
  }

  /**
   * Returns a reader like this one whose constants belong to a context, where an external name is
   * one global for all units. A static whose name is taken gets a suffix, and an external name that
   * a static has taken is refused. A global is either a declaration or a definition, so units that
   * share a variable cannot each give a module. Without this, each unit has a context of its own.
   */
  public CReader withContext(Context shared) {
    return new CReader(target, mode, limits, totalSteps, forText, shared);
  }

  /**
   * Evaluates an expression by itself.
   *
   * @throws SourceException if the text is not a valid expression
   */
  public CValue evaluate(String expression) {
    return newUnit().evaluate(expression);
  }

  /** Returns a unit without declarations, to which the caller can add types and constants. */
  public TranslationUnit newUnit() {
    Context owner = context == null ? new Context() : context;
    Evaluator evaluator = Evaluator.of(owner, target, Language.C, mode, limits);
    if (forText) {
      evaluator.shapeForText();
    }
    totalSteps.ifPresent(evaluator::limitTotalSteps);
    OptionalLong stepsPerText =
        totalSteps.isPresent() ? OptionalLong.empty() : OptionalLong.of(limits.defaultTotalSteps());
    return new TranslationUnit(owner, new UnitState(evaluator, stepsPerText));
  }

  /** Reads declarations. Those that fail are in the unit's diagnostics, and the rest are kept. */
  public TranslationUnit read(SourceText text) {
    return newUnit().read(text);
  }

  /** Reads declarations from a string, as {@link #read(SourceText)} does. */
  public TranslationUnit read(String text) {
    return newUnit().read(text);
  }

  /**
   * Preprocesses a file with its {@linkplain Preprocessor#withMacros macros} and the target's
   * options, and reads it. What the preprocessor warns of is dropped; {@link Preprocessor#run}
   * gives that.
   *
   * @param header a file, or a header that {@code #include} would find
   * @throws IOException if the preprocessor is missing or fails
   * @throws IllegalArgumentException if its {@linkplain Preprocessor#checkOptionsFor options} or
   *     the system headers that it included are another target's
   */
  public TranslationUnit readHeader(Path header, Preprocessor preprocessor) throws IOException {
    preprocessor.checkOptionsFor(target);
    Preprocessor prepared = preprocessor.withOptionsOf(target).withMacros();
    Preprocessor.Output output = prepared.run(header, List.of());
    checkArgument(
        !output.usesSystemHeaders() || !prepared.isForOtherTargetThan(target),
        "the preprocessor '%s' has the headers of another target; try 'clang -E --target=%s'",
        prepared,
        target.triple());
    return read(output.file());
  }
}
