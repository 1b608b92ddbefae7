package org.constir.frontend.c.lex;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.Evaluation;
import org.constir.text.Diagnostic;
import org.constir.text.Diagnostic.Severity;
import org.jspecify.annotations.Nullable;

/** Collects errors and warnings, and gives them the excerpts of their lines. */
public final class Reports {
  private static final int CALLS_SHOWN = 3;

  private record Report(Severity severity, SourcePosition position, String message) {
    boolean isErrorAt(SourcePosition other) {
      return severity == Severity.ERROR && position.equals(other);
    }
  }

  private final List<Report> pending = new ArrayList<>();
  private final List<Lines> files = new ArrayList<>();

  /** Keeps a text whose declarations later evaluations may lead into. */
  public void keep(Lines file) {
    files.add(file);
  }

  public void error(AstException fault) {
    // What stopped an initializer may also stop its declaration.
    if (pending.isEmpty() || !pending.get(pending.size() - 1).isErrorAt(fault.position())) {
      pending.add(new Report(Severity.ERROR, fault.position(), String.valueOf(fault.getMessage())));
    }
  }

  public void warn(SourcePosition position, String message) {
    pending.add(new Report(Severity.WARNING, position, message));
  }

  public void add(Evaluation evaluation) {
    evaluation.warnings().forEach(warning -> add(Severity.WARNING, warning));
    evaluation.failure().ifPresent(failure -> add(Severity.ERROR, failure));
  }

  private void add(Severity severity, EvalDiagnostic cause) {
    StringBuilder message = new StringBuilder(cause.message());
    List<EvalDiagnostic.Frame> calls = cause.callStack();
    for (int i = 0; i < calls.size(); i++) {
      if (i < CALLS_SHOWN - 1 || i == calls.size() - 1) {
        message.append(i < CALLS_SHOWN ? ", in " : ", ..., in ").append(calls.get(i).call());
        message.append(" called at ").append(calls.get(i).position());
      }
    }
    pending.add(new Report(severity, cause.position(), message.toString()));
  }

  /** Returns what was reported since the last call, about the files or about one more text. */
  public List<Diagnostic> take(@Nullable Lines other) {
    List<Diagnostic> taken = pending.stream().map(report -> locate(report, other)).toList();
    pending.clear();
    return taken;
  }

  /** Forgets what was reported since the last call, and returns whether it had an error. */
  public boolean discard() {
    boolean failed = pending.stream().anyMatch(report -> report.severity == Severity.ERROR);
    pending.clear();
    return failed;
  }

  /** Returns a fault in one of the files as a diagnostic, without reporting it. */
  public Diagnostic describe(AstException fault) {
    return locate(
        new Report(Severity.ERROR, fault.position(), String.valueOf(fault.getMessage())), null);
  }

  private Diagnostic locate(Report report, @Nullable Lines other) {
    SourcePosition at = report.position;
    String message = CharMatcher.javaIsoControl().replaceFrom(report.message, ' ');
    Diagnostic found = other == null ? null : other.locate(report.severity, at, message);
    for (int i = files.size() - 1; found == null && i >= 0; i--) {
      found = files.get(i).locate(report.severity, at, message);
    }
    return found != null
        ? found
        : new Diagnostic(report.severity, at.file(), at.line(), at.column(), message, "\n^");
  }
}
