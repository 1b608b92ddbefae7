package org.constir.folding;

import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.text.LlvmReader;

/** A module and its folder, for tests that are written as text. */
record Example(IrModule module, Folder folder) {
  static Example of(String globals) {
    return of(DataLayout.X86_64_LINUX.toString(), globals);
  }

  static Example of(String layout, String globals) {
    IrModule module =
        new LlvmReader().readModule("target datalayout = \"" + layout + "\"\n" + globals);
    return new Example(module, Folder.of(module));
  }

  Example strict() {
    return new Example(module, folder.strict());
  }

  GlobalValue global(String name) {
    return World.global(module, name);
  }

  /** Reads an instruction or a constant, without folding it. */
  Constant read(String text) {
    return new LlvmReader().readExpression(module, text).result();
  }

  /** Returns what an instruction or a constant folds to, or "unknown". */
  String fold(String text) {
    return folder
        .foldBody(new LlvmReader().readExpression(module, text))
        .map(ConstantPrinter::print)
        .orElse("unknown");
  }
}
