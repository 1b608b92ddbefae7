package org.constir.frontend.eval.base;

import com.google.common.base.Strings;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.jspecify.annotations.Nullable;

/** Ends an evaluation. The machine adds the position and the call stack. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_SPELLED_BITS = 1 << 12;

  public final Kind kind;
  private final String template;
  private final transient Object[] values;
  private transient @Nullable SourcePosition position;

  /** Each {@code %s} in the template stands for one value, which is spelled only if it is shown. */
  public Failure(Kind kind, String template, Object... values) {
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
        .map(value -> value instanceof BigInteger number ? spell(number) : value.toString())
        .toList();
  }

  /** Returns a number's digits, unless they are too many to read. */
  public static String spell(BigInteger number) {
    return number.bitLength() > MAX_SPELLED_BITS
        ? "a number of " + number.bitLength() + " bits"
        : number.toString();
  }

  public Failure at(SourcePosition place) {
    position = place;
    return this;
  }

  public boolean isLimit() {
    return kind == Kind.STEP_LIMIT || kind == Kind.CALL_DEPTH_LIMIT || kind == Kind.MEMORY_LIMIT;
  }

  public EvalDiagnostic toDiagnostic(SourcePosition current, List<EvalDiagnostic.Frame> callStack) {
    return new EvalDiagnostic(
        kind, position == null ? current : position, getMessage(), spelledValues(), callStack);
  }
}
