package org.constir.frontend.c;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.lex.Lines;
import org.constir.frontend.c.scope.UnitState;
import org.constir.frontend.eval.Evaluation;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.constir.ir.Constant;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.text.Diagnostic;
import org.constir.text.SourceException;
import org.jspecify.annotations.Nullable;

/**
 * The type and value of an expression, a variable or an enumerator. The value is computed once,
 * when it is first needed. This shares the state of its {@link TranslationUnit}, and so its thread.
 */
public final class CValue {
  private final UnitState unit;
  private final String name;
  private final Expr expression;
  private final @Nullable Lines source;
  private final List<Diagnostic> diagnostics;
  private @Nullable Evaluation evaluation;

  CValue(
      UnitState unit,
      String name,
      Expr expression,
      @Nullable Lines source,
      List<Diagnostic> warnings) {
    this.unit = unit;
    this.name = name;
    this.expression = expression;
    this.source = source;
    this.diagnostics = new ArrayList<>(warnings);
  }

  /** Returns the name of the variable or enumerator. An expression's is empty. */
  public String name() {
    return name;
  }

  /** Returns the C type, which is known even if the value is not. An array does not decay. */
  public CType type() {
    Variable variable = variable();
    return variable == null ? expression.type() : variable.objectType();
  }

  /** Returns whether there is a constant. If not, the last of the diagnostics says why. */
  public boolean isConstant() {
    return evaluation().isConstant();
  }

  /**
   * Returns the constant, in the form that {@link Evaluation#constant} describes.
   *
   * @throws SourceException with the reason, if there is none
   */
  public Constant constant() {
    if (!isConstant()) {
      throw new SourceException(diagnostics.get(diagnostics.size() - 1));
    }
    Constant constant = evaluation().constant();
    // An expression that names a variable is evaluated as that variable, in its memory type.
    return name.isEmpty() && type() instanceof CIntegral integral && integer().isPresent()
        ? constant.context().integer(ApInt.of(integral.width(), integer().orElseThrow()))
        : constant;
  }

  /** Returns the mathematical value, if this is a constant integer that holds no address. */
  public Optional<BigInteger> integer() {
    return evaluation().integer();
  }

  /** Returns the number, if this is a constant of a real floating type. */
  public Optional<ApFloat> floating() {
    return evaluation().floating();
  }

  /** Returns the {@linkplain Evaluation#string text}, if this is a constant string. */
  public Optional<String> string() {
    return evaluation().string();
  }

  /** Returns the {@linkplain Evaluation#address bits} of a pointer such as {@code (void *)-1}. */
  public OptionalLong address() {
    return evaluation().address();
  }

  /** Returns the warnings, and then the error if there is no constant. */
  public List<Diagnostic> diagnostics() {
    evaluation();
    return List.copyOf(diagnostics);
  }

  /** Returns the evaluator's own account, with the kind of a failure and its whole call stack. */
  public Evaluation evaluation() {
    if (evaluation == null) {
      if (source != null) {
        unit.renewSteps();
      }
      Variable variable = variable();
      evaluation =
          variable == null
              ? unit.evaluator.evaluate(expression)
              : unit.evaluator.evaluate(variable);
      unit.reports.add(evaluation);
      diagnostics.addAll(unit.reports.take(source));
    }
    return evaluation;
  }

  /** Returns the bytecode that computes this and of the functions it uses, without running it. */
  public String bytecode() {
    Variable variable = variable();
    String listing =
        variable == null
            ? unit.evaluator.disassemble(expression)
            : unit.evaluator.disassemble(variable);
    diagnostics.addAll(unit.reports.take(source));
    return listing;
  }

  /** Returns this in C's terms: {@code int n = 3}, or for an expression {@code (int) 3}. */
  @Override
  public String toString() {
    String value = isConstant() ? evaluation().toString() : "<not constant>";
    return name.isEmpty() ? "(" + type() + ") " + value : type().declare(name) + " = " + value;
  }

  /** Returns the defined variable that this is, if any. */
  @Nullable Variable variable() {
    return expression instanceof Expr.Name named
            && named.declaration() instanceof Variable variable
            && variable.isDefined()
        ? variable
        : null;
  }

  /** Returns a variable with this value, for a module of {@code owner}. */
  Optional<Variable> asVariable(UnitState owner) {
    checkArgument(owner == unit, "the value belongs to another unit");
    if (variable() != null || !isConstant() || type() instanceof CVoid) {
      return Optional.ofNullable(variable());
    }
    AstBuilder b = unit.builder.at(expression.position());
    Variable holder = b.global(name.isEmpty() ? ".value" : "." + name, type());
    holder.add(Declaration.Trait.INTERNAL);
    b.define(holder, type() instanceof CArray ? b.precomputed(type(), constant()) : expression);
    return Optional.of(holder);
  }
}
