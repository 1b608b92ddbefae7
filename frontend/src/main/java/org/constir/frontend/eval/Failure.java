package org.constir.frontend.eval;

import com.google.common.base.Strings;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.jspecify.annotations.Nullable;

/** Ends an evaluation. The machine adds the position and the call stack. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Kind kind;
  private final String template;
  private final transient Object[] values;
  private transient @Nullable SourcePosition position;

  /** Each {@code %s} in the template stands for one value, which is spelled only if it is shown. */
  Failure(Kind kind, String template, Object... values) {
    super(null, null, false, false);
    this.kind = kind;
    this.template = template;
    this.values = values;
  }

  @Override
  public String getMessage() {
    return Strings.lenientFormat(template, spelledValues().toArray());
  }

  private List<String> spelledValues() {
    return Stream.of(values)
        .map(
            value ->
                value instanceof BigInteger number
                    ? ValuePrinter.integer(number)
                    : value.toString())
        .toList();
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
        kind, position == null ? current : position, getMessage(), spelledValues(), callStack);
  }
}
