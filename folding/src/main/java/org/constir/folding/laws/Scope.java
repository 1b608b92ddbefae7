package org.constir.folding.laws;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.analysis.Analysis;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.Context;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Where an operation stands: what is known there, and how much more may be supposed. */
final class Scope {
  /** Each supposition tries the laws again, so their nesting is kept shallow. */
  private static final int MOST_SUPPOSITIONS = 2;

  private final Analysis analysis;
  private final int suppositions;
  private @Nullable Match match;

  Scope(Rules rules) {
    this(Analysis.forOperation(rules), 0);
  }

  private Scope(Analysis analysis, int suppositions) {
    this.analysis = analysis;
    this.suppositions = suppositions;
  }

  boolean canSuppose() {
    return suppositions < MOST_SUPPOSITIONS && analysis.canAffordStep();
  }

  /** Returns the scope of the lanes in which a condition has an outcome. */
  Scope supposing(Constant condition, boolean outcome) {
    return new Scope(analysis.assuming(condition, outcome), suppositions + 1);
  }

  Scope withoutSupposing() {
    return new Scope(analysis, MOST_SUPPOSITIONS);
  }

  /**
   * Returns the literal or the existing value that a supposed operation is, if there is one. It
   * makes no node for the operation.
   */
  @DontInline
  @Nullable Constant reduce(ConstantExprKeyType operation) {
    if (!analysis.canAffordStep()) {
      return null;
    } else if (!Literals.anyOperand(operation, operand -> !Shapes.isLiteral(operand))) {
      Constant folded = rules().build(operation);
      return Shapes.isLiteral(folded) ? withoutPoisonLanes(folded) : null;
    }
    return Laws.INDEX.apply(this, operation);
  }

  /** Reports the law that gave a result, unless the operation was only supposed. */
  void cite(Law law) {
    if (suppositions == 0) {
      rules().cite(law.statement());
    }
  }

  /** Returns the literal that the notes on an integer make it, if they do. */
  @DontInline
  @Nullable Constant notedValue(Constant value) {
    ApInt number =
        analysis.knowledge().mentions(value) && typeOf(value).scalarType() instanceof IntegerType
            ? analysis.estimate(value).value()
            : null;
    return number == null ? null : number(typeOf(value), number);
  }

  /** Returns a literal with its poison lanes filled in, if the others are all one number. */
  Constant withoutPoisonLanes(Constant literal) {
    ApInt number = literal instanceof ConstantVector ? Shapes.number(literal) : null;
    return number == null ? literal : number(literal.type(), number);
  }

  /** Returns the scope of one lane. What is found there says nothing of the others. */
  Scope inLane(int lane) {
    return new Scope(analysis.inLane(lane), suppositions + 1);
  }

  /** Like {@link #reduce}, for a law that leads to another operation in this same scope. */
  @Nullable Constant reduceAside(ConstantExprKeyType operation) {
    return canSuppose() ? new Scope(analysis, suppositions + 1).reduce(operation) : null;
  }

  Analysis analysis() {
    return analysis;
  }

  Rules rules() {
    return analysis.rules();
  }

  Context context() {
    return rules().context();
  }

  /** Returns the one match that all equations use in turn. */
  Match match() {
    if (match == null) {
      match = new Match(this);
    }
    return match;
  }

  Constant zero(Type type) {
    return context().zero(type);
  }

  Constant poison(Type type) {
    return context().poison(type);
  }

  Constant bool(Type type, boolean value) {
    return Literals.bool(context(), type, value);
  }

  /** Returns a number, in every lane if the type is a vector. */
  @DontInline
  Constant number(Type type, ApInt value) {
    return Literals.shaped(type, context().integer(value));
  }
}
