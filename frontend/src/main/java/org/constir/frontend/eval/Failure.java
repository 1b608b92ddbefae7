package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.jspecify.annotations.Nullable;

/** Ends an evaluation. The machine adds the position and the call stack. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Kind kind;
  private final transient List<String> values;
  private transient @Nullable SourcePosition position;

  /** Each {@code %s} in the template stands for one value. */
  Failure(Kind kind, String template, Object... values) {
    super(Strings.lenientFormat(template, values), null, false, false);
    this.kind = kind;
    this.values = Stream.of(values).map(String::valueOf).toList();
  }

  Failure at(SourcePosition place) {
    position = place;
    return this;
  }

  boolean isLimit() {
    return kind == Kind.STEP_LIMIT || kind == Kind.CALL_DEPTH_LIMIT || kind == Kind.MEMORY_LIMIT;
  }

  EvalDiagnostic toDiagnostic(SourcePosition current, List<EvalDiagnostic.Frame> callStack) {
    return new EvalDiagnostic(
        kind,
        position == null ? current : position,
        requireNonNull(getMessage()),
        values,
        callStack);
  }
}
