package org.constir.cli.fuzz;

import java.util.List;
import org.constir.frontend.c.CReader;
import org.constir.frontend.c.CValue;
import org.constir.frontend.c.TranslationUnit;
import org.constir.frontend.eval.Limits;
import org.constir.frontend.type.Target;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.constir.text.SourceException;
import org.constir.text.SourceText;

/** Any bytes give values and diagnostics, and a module that is read back. */
public final class CFuzzer {
  private static final Limits QUICK = new Limits(2_000, 32, 1 << 16);
  private static final List<CReader> READERS =
      List.of(
          CReader.of(Target.X86_64_LINUX),
          CReader.of(Target.X86_64_LINUX).strict(),
          CReader.of(Target.of("s390x-unknown-linux-gnu")),
          CReader.of(Target.of("i386-unknown-linux-gnu")),
          CReader.of(Target.of("x86_64-pc-windows-msvc")));

  private CFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    SourceText text;
    try {
      text = SourceText.of("input.i", input);
    } catch (SourceException refused) {
      return;
    }
    TranslationUnit unit = READERS.get(input.length % READERS.size()).withLimits(QUICK).read(text);
    for (CValue value : unit.values()) {
      if (value.isConstant() && value.toString().isEmpty()) {
        throw new AssertionError("a constant has no text");
      }
    }
    unit.variables().forEach(CValue::bytecode);
    new LlvmReader().readModule(LlvmWriter.toText(unit.module(unit.variables())));
  }
}
