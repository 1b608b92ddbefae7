package org.constir.miniopt;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.constir.ir.IrModule;
import org.constir.text.LlvmWriter;
import org.constir.text.SourceException;
import org.constir.text.SourceText;

/** Links and optimises LLVM modules, and prints the result on standard output. */
public final class Main {
  private Main() {}

  /** Takes the symbols to export, separated by commas, and then the files. */
  public static void main(String[] arguments) {
    if (arguments.length < 2) {
      exit(2, "usage: miniopt SYMBOL[,SYMBOL]... FILE.ll...");
    }
    try {
      List<SourceText> sources = new ArrayList<>();
      for (int i = 1; i < arguments.length; i++) {
        sources.add(SourceText.read(Path.of(arguments[i])));
      }
      Set<String> exports = Set.copyOf(Arrays.asList(arguments[0].split(",", -1)));
      IrModule module = new Optimiser(exports).optimise(sources);
      System.out.print(
          LlvmWriter.toTextWithBodies(
              module, warning -> System.err.println("miniopt: warning: " + warning)));
    } catch (SourceException e) {
      exit(1, e.diagnostic().toString());
    } catch (IllegalArgumentException e) {
      exit(1, "miniopt: error: " + e.getMessage());
    } catch (IOException e) {
      exit(1, "miniopt: error: cannot read " + e.getMessage());
    }
  }

  private static void exit(int status, String message) {
    System.err.println(message);
    System.exit(status);
  }
}
