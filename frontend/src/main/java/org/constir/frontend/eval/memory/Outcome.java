package org.constir.frontend.eval.memory;

import java.util.List;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.base.Failure;
import org.jspecify.annotations.Nullable;

/**
 * How an evaluation ended.
 *
 * @param result the object that holds its value
 * @param failure why there is no value, if there is none
 */
public record Outcome(
    Block result, @Nullable EvalDiagnostic failure, List<EvalDiagnostic> warnings, long steps) {
  /** Returns the outcome of an evaluation that could not start. */
  public static Outcome refusal(Block result, Failure failure, SourcePosition position) {
    return new Outcome(result, failure.toDiagnostic(position, List.of()), List.of(), 0);
  }

  public boolean isConstant() {
    return failure == null;
  }
}
