package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.constir.folding.MemoryImage;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.type.Language;
import org.constir.ir.Constant;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;

/** Compares the bytes and relocations of a module's variables with those that Clang emits. */
final class CompiledBytes {
  private CompiledBytes() {}

  /** C17 is asked for because in C23 Clang 22 cannot emit an initializer that it had to fold. */
  static void assertSameAsClang(Shorthand unit, List<Variable> variables, String source) {
    String text =
        Clang.run(
                unit.target,
                Language.C,
                source,
                "-std=gnu17",
                "-Dbool=_Bool",
                "-S",
                "-emit-llvm",
                "-w")
            .accepted();
    IrModule theirs = new LlvmReader().readModule(text);
    IrModule ours =
        new LlvmReader().readModule(LlvmWriter.toText(unit.evaluator.module(variables)));
    List<String> differences = new ArrayList<>();
    for (Variable variable : variables) {
      String expected = image(theirs, variable.name());
      String actual = image(ours, variable.name());
      if (!actual.equals(expected)) {
        String line =
            source
                .lines()
                .filter(each -> each.matches(".*\\b" + variable.name() + "\\b.*"))
                .findFirst()
                .orElseThrow();
        differences.add(
            line
                + " is "
                + expected
                + ", not "
                + actual
                + ": "
                + unit.evaluator.evaluate(variable));
      }
    }
    assertThat(differences.stream().limit(10).toList()).as("on %s", unit.target).isEmpty();
  }

  /** An unnamed object is spelled by its own image. */
  private static String image(IrModule module, String name) {
    Constant initializer =
        module.definition(module.context().global(name).orElseThrow()).orElse(null);
    if (initializer == null) {
      return "undefined";
    }
    return Pattern.compile("@(\\.[\\w.]+|\"[^\"]*\")")
        .matcher(MemoryImage.of(initializer, module.layout()).orElseThrow().toString())
        .replaceAll(match -> "(" + image(module, match.group(1).replace("\"", "")) + ")");
  }
}
