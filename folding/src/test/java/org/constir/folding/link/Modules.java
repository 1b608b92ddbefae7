package org.constir.folding.link;

import java.util.List;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;

/** Modules as text. */
final class Modules {
  private Modules() {}

  static IrModule read(String text) {
    return new LlvmReader().readModule(text);
  }

  static List<String> lines(IrModule module) {
    return LlvmWriter.toText(module).lines().filter(line -> !line.isEmpty()).toList();
  }
}
