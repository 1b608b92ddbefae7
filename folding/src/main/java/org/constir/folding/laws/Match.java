package org.constir.folding.laws;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** The values of an equation's variables, as far as they have been found. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would cost more than the matching.
final class Match {
  private static final int VARIABLES = Term.Variable.values().length;

  private final Scope scope;
  private final @Nullable Constant[] values = new Constant[VARIABLES];

  Match(Scope scope) {
    this.scope = scope;
  }

  Scope scope() {
    return scope;
  }

  Analysis analysis() {
    return scope.analysis();
  }

  Constant get(Term.Variable variable) {
    return requireNonNull(values[variable.ordinal()]);
  }

  /** Returns the number that a variable stands for, if it does. */
  @Nullable ApInt number(Term.Variable variable) {
    return analysis().number(get(variable));
  }

  Estimate estimate(Term.Variable variable) {
    return analysis().estimate(get(variable));
  }

  /** Two uses of a literal with an undef lane need not agree, so it fits a variable only once. */
  boolean bind(Term.Variable variable, Constant value) {
    Constant bound = values[variable.ordinal()];
    values[variable.ordinal()] = value;
    return bound == null || (bound == value && !Shapes.hasUndefLane(value));
  }

  void clear() {
    Arrays.fill(values, null);
  }
}
