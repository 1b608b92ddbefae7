package org.constir.cli;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.c.CValue;
import org.constir.frontend.c.TranslationUnit;
import org.constir.text.Diagnostic;
import org.constir.text.LlvmWriter;
import org.constir.text.SourceException;
import org.constir.text.SourceText;
import picocli.CommandLine.ExitCode;

/** Prints what {@code constir eval} found, and its diagnostics. */
final class EvalOutput {
  /** How many errors are shown, and how many warnings. */
  private static final int MAX_SHOWN = 100;

  private final Terminal terminal;
  private final TranslationUnit unit;
  private final List<SourceText> expressions;
  private int errors;
  private int warnings;

  EvalOutput(Terminal terminal, TranslationUnit unit, List<SourceText> expressions) {
    this.terminal = terminal;
    this.unit = unit;
    this.expressions = expressions;
    unit.diagnostics().forEach(this::report);
  }

  void printValues() {
    for (CValue value : expressions.isEmpty() ? unit.values() : asked()) {
      value.diagnostics().forEach(this::report);
      if (value.isConstant()) {
        terminal.out.print(value + "\n");
      }
    }
  }

  void printModule() {
    List<CValue> values = expressions.isEmpty() ? unit.variables() : asked();
    for (CValue value : values) {
      value.diagnostics().forEach(this::report);
    }
    terminal.out.print(LlvmWriter.toText(unit.module(values)));
  }

  void printBytecode() {
    for (CValue value : expressions.isEmpty() ? unit.variables() : asked()) {
      terminal.out.print(value.bytecode());
    }
  }

  /** Says how many diagnostics were left out, and returns the exit status. */
  int finish() {
    if (warnings > MAX_SHOWN) {
      terminal.warn((warnings - MAX_SHOWN) + " more warnings are not shown");
    }
    if (errors > MAX_SHOWN) {
      terminal.error((errors - MAX_SHOWN) + " more errors are not shown");
    }
    return errors == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private List<CValue> asked() {
    List<CValue> values = new ArrayList<>();
    for (SourceText expression : expressions) {
      try {
        values.add(unit.evaluate(expression));
      } catch (SourceException e) {
        report(e.diagnostic());
      }
    }
    return values;
  }

  private void report(Diagnostic diagnostic) {
    if ((diagnostic.severity() == Diagnostic.Severity.ERROR ? ++errors : ++warnings) <= MAX_SHOWN) {
      terminal.report(diagnostic);
    }
  }
}
