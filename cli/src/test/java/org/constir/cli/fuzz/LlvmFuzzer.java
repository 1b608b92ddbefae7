package org.constir.cli.fuzz;

import static com.google.common.base.Verify.verify;

import java.util.Optional;
import org.constir.folding.Folder;
import org.constir.folding.MemoryImage;
import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.text.DotWriter;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.constir.text.SourceException;
import org.constir.text.SourceText;

/** Any bytes are refused with a position, or are a module that folds and is read back alike. */
public final class LlvmFuzzer {
  private static final int WINDOW = 256;

  private LlvmFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    IrModule module;
    try {
      module = new LlvmReader().readModule(SourceText.of("input.ll", input));
    } catch (SourceException refused) {
      return;
    }
    Folder folder = Folder.of(module);
    for (GlobalValue global : module.globals()) {
      module.definition(global).ifPresent(value -> check(module, value));
      if (global instanceof GlobalFunction function && module.body(function).isPresent()) {
        check(module, module.body(function).orElseThrow().result());
        folder.foldBody(module.body(function).orElseThrow()).ifPresent(v -> check(module, v));
      }
    }
    written(folder.fold(module)).ifPresent(new LlvmReader()::readModule);
  }

  private static void check(IrModule module, Constant value) {
    Folder folder = Folder.of(module);
    Constant folded = folder.fold(value);
    verify(folded.type() == value.type(), "folding changes the type of %s", value);
    verify(folder.fold(folded) == folded, "%s folds further", folded);
    verify(folder.explaining(step -> {}).fold(value) == folded, "explaining changes %s", value);
    checkReadBack(module, value);
    checkReadBack(module, folder.keepingMemberSpelling().strict().fold(value));
    MemoryImage.of(value, module.layout(), 0, WINDOW);
    DotWriter.toDot(folded);
  }

  private static void checkReadBack(IrModule module, Constant value) {
    if (LlvmWriter.fitsOneLine(value)) {
      String text = ConstantPrinter.print(value);
      verify(new LlvmReader().readConstant(module, text) == value, "%s is read differently", value);
    }
  }

  /** Returns the module's text, unless it holds something that LLVM cannot. */
  private static Optional<String> written(IrModule module) {
    try {
      return Optional.of(LlvmWriter.toText(module));
    } catch (IllegalArgumentException refused) {
      return Optional.empty();
    }
  }
}
