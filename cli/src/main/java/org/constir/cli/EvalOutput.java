package org.constir.cli;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.c.CValue;
import org.constir.frontend.c.TranslationUnit;
import org.constir.text.LlvmWriter;
import org.constir.text.SourceException;
import org.constir.text.SourceText;

/** Prints what {@code constir eval} found, and its diagnostics. */
final class EvalOutput {
  private final Terminal terminal;
  private final TranslationUnit unit;
  private final List<SourceText> expressions;

  EvalOutput(Terminal terminal, TranslationUnit unit, List<SourceText> expressions) {
    this.terminal = terminal;
    this.unit = unit;
    this.expressions = expressions;
    unit.diagnostics().forEach(terminal::report);
  }

  void printValues() {
    for (CValue value : expressions.isEmpty() ? unit.values() : asked()) {
      value.diagnostics().forEach(terminal::report);
      if (value.isConstant()) {
        terminal.out.print(value + "\n");
      }
    }
  }

  void printModule() {
    List<CValue> values = expressions.isEmpty() ? unit.variables() : asked();
    for (CValue value : values) {
      value.diagnostics().forEach(terminal::report);
    }
    terminal.out.print(
        LlvmWriter.toText(
            expressions.isEmpty() ? unit.module() : unit.module(values), terminal::warn));
  }

  void printBytecode() {
    for (CValue value : expressions.isEmpty() ? unit.variables() : asked()) {
      terminal.out.print(value.bytecode());
    }
  }

  private List<CValue> asked() {
    List<CValue> values = new ArrayList<>();
    for (SourceText expression : expressions) {
      try {
        values.add(unit.evaluate(expression));
      } catch (SourceException e) {
        terminal.report(e.diagnostic());
      }
    }
    return values;
  }
}
