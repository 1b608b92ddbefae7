package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.type.Target;
import org.constir.text.Diagnostic;
import org.constir.text.SourceText;

/** The constant values of a file, and its errors as {@code line:column: message}. */
public record Reading(List<String> values, List<String> errors) {
  static final CReader READER = CReader.of(Target.X86_64_LINUX);

  public static Reading of(String text) {
    return of(READER.read(text));
  }

  static Reading of(byte[] bytes) {
    return of(READER.read(SourceText.of("bytes.i", bytes)));
  }

  static Reading of(TranslationUnit unit) {
    List<Diagnostic> diagnostics = new ArrayList<>(unit.diagnostics());
    List<String> values = new ArrayList<>();
    for (CValue value : unit.values()) {
      diagnostics.addAll(value.diagnostics());
      if (value.isConstant()) {
        values.add(value.toString());
      }
    }
    return new Reading(
        values,
        diagnostics.stream()
            .filter(each -> each.severity() == Diagnostic.Severity.ERROR)
            .map(each -> each.line() + ":" + each.column() + ": " + each.message())
            .toList());
  }

  /** Returns the values of a text that must have no error. */
  static List<String> valuesOf(String text) {
    Reading reading = of(text);
    assertThat(reading.errors).isEmpty();
    return reading.values;
  }
}
