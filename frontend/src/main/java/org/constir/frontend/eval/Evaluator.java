package org.constir.frontend.eval;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Disassembler;
import org.constir.frontend.eval.compile.CodeCache;
import org.constir.frontend.eval.emit.Symbols;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Outcome;
import org.constir.frontend.eval.memory.StaticObjects;
import org.constir.frontend.eval.run.Scheduler;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.IrModule;

/**
 * Evaluates expressions, initializers and calls at compile time, for one target.
 *
 * <p>It compiles each function once, and keeps the value of each variable that it has evaluated. So
 * keep one for a translation unit. It is not thread-safe. No program makes it throw, hang or
 * overflow the Java stack: whatever has no value gets an {@link EvalDiagnostic}.
 */
public final class Evaluator {
  /** Which programs have a value. */
  public enum Mode {
    /** C++'s constant expressions: no undefined behaviour, and no reinterpreting of memory. */
    STRICT,
    /**
     * What C compilers accept in a static initializer, such as {@code (long)&x + 4} and {@code 1.0
     * / 0.0}, with Clang's values. A {@code constexpr} variable's initializer is still strict.
     */
    INITIALIZER
  }

  private final Target target;
  private final StaticObjects statics;
  private final CodeCache code;
  private final Scheduler scheduler;
  private final Symbols symbols;
  private final AstBuilder builder;
  private final Map<Variable, Evaluation> evaluations = new HashMap<>();

  /** Tests turn {@code fastPaths} off, to compare the results. */
  Evaluator(
      Context context,
      Target target,
      Language language,
      Mode mode,
      Limits limits,
      boolean fastPaths) {
    Options options = new Options(target, language, mode == Mode.STRICT, limits);
    this.target = target;
    this.statics = new StaticObjects(options, context);
    this.code = new CodeCache(options, statics);
    this.scheduler = new Scheduler(options, statics, code, fastPaths);
    this.symbols = new Symbols(context, target, statics, scheduler);
    this.builder = AstBuilder.of(target, language, this::integerValue);
  }

  /** Returns an evaluator with the default limits, whose constants belong to {@code context}. */
  public static Evaluator of(Context context, Target target, Language language, Mode mode) {
    return of(context, target, language, mode, Limits.DEFAULT);
  }

  /** Returns an evaluator whose limits apply to each expression and each variable by itself. */
  public static Evaluator of(
      Context context, Target target, Language language, Mode mode, Limits limits) {
    return new Evaluator(
        context, target, requireNonNull(language), requireNonNull(mode), limits, true);
  }

  /**
   * Lets all evaluations from now on take so many {@linkplain Limits#steps steps} together, and
   * returns this evaluator. Once those are used, each fails with {@link
   * EvalDiagnostic.Kind#STEP_LIMIT}, until the next call of this. At first there is no such limit.
   */
  public Evaluator limitTotalSteps(long steps) {
    checkArgument(steps >= 0, "a limit cannot be negative");
    scheduler.limitTotalSteps(steps);
    return this;
  }

  /**
   * Gives results the types that keep their LLVM text short, and returns this evaluator. A record
   * is a struct named as in Clang, such as {@code %struct.point}, in place of its literal {@link
   * CType#irType}. An array over 1 MiB of records or arrays is bytes, unless it holds an address.
   *
   * <p>Evaluators that share a context never give one name to two bodies.
   *
   * @throws IllegalStateException if anything has been evaluated
   */
  public Evaluator shapeForText() {
    checkState(statics.isUnused(), "the evaluator has already been used");
    symbols.shapeForText();
    return this;
  }

  /** Returns a builder for this target and language, which gets its integers from here. */
  public AstBuilder builder() {
    return builder;
  }

  /** Returns the value of an expression. An object is read, and an array is read whole. */
  public Evaluation evaluate(Expr expression) {
    return new Evaluation(symbols, scheduler.evaluate(valueOf(expression)));
  }

  /**
   * Returns the value that a variable, const or not, starts with. Its initializer runs only once,
   * and a tentative definition is zero, so an initializer that follows makes it invalid.
   */
  public Evaluation evaluate(Variable variable) {
    checkTarget(variable.type());
    Outcome outcome = scheduler.evaluate(variable);
    Evaluation known = evaluations.get(variable);
    if (known == null || !known.outcome.equals(outcome)) {
      known = new Evaluation(symbols, outcome);
      evaluations.put(variable, known);
    }
    return known;
  }

  /**
   * Returns the result of a function for the host's constants.
   *
   * @throws IllegalArgumentException if they do not fit the parameters
   */
  public Evaluation call(Function function, Constant... arguments) {
    List<CType> parameters = function.type().parameterTypes();
    checkArgument(
        parameters.size() == arguments.length,
        "'%s' does not take %s arguments",
        function,
        arguments.length);
    AstBuilder at = builder.at(function.position());
    List<Expr> values =
        IntStream.range(0, arguments.length)
            .mapToObj(i -> at.precomputed(parameters.get(i), arguments[i]))
            .toList();
    return evaluate(at.call(at.name(function), values));
  }

  /**
   * Returns a module of these static variables, in order, and then of all that they point to. A
   * variable without a constant value is only declared. So is a function, unless it is static or
   * aliased: then it is a definition without code. A global that the context already had under a
   * symbol's name is used as it is.
   *
   * @throws IllegalArgumentException if two variables define one symbol, or if a global does not
   *     fit its declaration: it is the host's, or was made before the declaration last changed
   */
  public IrModule module(List<Variable> variables) {
    return module(variables, List.of());
  }

  /**
   * Like {@link #module(List)}, with {@linkplain Declaration#redirect aliases and ifuncs} that
   * belong in the module even if nothing points to them.
   */
  public IrModule module(List<Variable> variables, List<? extends Declaration> aliases) {
    List<Block> roots = new ArrayList<>();
    for (Declaration root : Iterables.<Declaration>concat(variables, aliases)) {
      checkTarget(root.type());
      checkArgument(
          !(root instanceof Variable variable && variable.isLocal()),
          "'%s' is a local variable",
          root);
      roots.add(statics.block(root));
    }
    return symbols.module(roots);
  }

  /** Returns the bytecode of an expression and of the functions that it uses, for people. */
  public String disassemble(Expr expression) {
    Expr value = valueOf(expression);
    return Disassembler.listing("expression", () -> code.initializer(value), code::function);
  }

  /** Returns the bytecode of a function or initializer and of the functions that it uses. */
  public String disassemble(Declaration declaration) {
    checkTarget(declaration.type());
    checkArgument(declaration.isDefined(), "'%s' is not defined", declaration);
    return Disassembler.listing(
        declaration.name(),
        () ->
            declaration instanceof Variable variable
                ? code.initializer(statics.initializer(variable))
                : code.function((Function) declaration),
        code::function);
  }

  private Expr valueOf(Expr e) {
    checkTarget(e.type());
    return e.type() instanceof CArray && e.type().isComplete()
        ? e
        : builder.at(e.position()).rvalue(e);
  }

  private void checkTarget(CType type) {
    checkArgument(
        type.target() == target, "'%s' belongs to %s, not to %s", type, type.target(), target);
  }

  private BigInteger integerValue(Expr e) {
    if (e instanceof Expr.IntegerLiteral literal) {
      return Types.exact(literal.value(), e.type());
    }
    Evaluation evaluation = evaluate(e);
    EvalDiagnostic failure = evaluation.failure().orElse(null);
    if (failure != null) {
      throw new AstException(failure.position(), "not a constant: " + failure.message());
    }
    return evaluation
        .integer()
        .orElseThrow(
            () ->
                new AstException(
                    e.position(),
                    "not a constant: " + evaluation + " is not known before linking"));
  }
}
