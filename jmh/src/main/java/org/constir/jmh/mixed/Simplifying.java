package org.constir.jmh.mixed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.Traversal;
import org.constir.text.LlvmReader;

/** Times the simplifying of a file's functions on request, as {@code simplify.cpp} does on LLVM. */
public final class Simplifying {
  private Simplifying() {}

  /** Answers requests as {@link Timer} does. One fold is here one whole function. */
  public static void main(String[] arguments) throws IOException {
    Timer.answerRequests(readAll(Path.of(arguments[0])));
  }

  /** Reads a module, and simplifies each function once. */
  public static List<Fold> readAll(Path file) throws IOException {
    IrModule module = new LlvmReader().readModule(file);
    Folder folder = Folder.of(module).simplifying();
    List<Fold> folds = new ArrayList<>();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalFunction function && module.body(function).isPresent()) {
        Folder knowing = module.facts(function).isEmpty() ? folder : folder.within(function);
        Supplier<Constant> calls = calls(knowing, module.body(function).orElseThrow().result());
        folds.add(new Fold(function.name(), calls, calls.get()));
      }
    }
    return folds;
  }

  /** Returns the calls that build each operation in turn, from operands that are simplified. */
  private static Supplier<Constant> calls(Folder folder, Constant result) {
    List<Supplier<Constant>> calls = new ArrayList<>();
    Traversal.forEachNode(
        result,
        node -> {
          if (node instanceof ConstantExpr operation) {
            Constant[] operands =
                node.operands().stream().map(folder::fold).toArray(Constant[]::new);
            calls.add(Fold.call(folder, ConstantExprKeyType.of(operation), operands));
          }
        });
    return () -> {
      Constant last = result;
      for (int i = 0; i < calls.size(); i++) {
        last = calls.get(i).get();
      }
      return last;
    };
  }
}
