package org.constir.minilang;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.type.Target;
import org.constir.text.LlvmWriter;

/** Compiles a minilang file to LLVM IR on standard output. */
public final class Main {
  private Main() {}

  /** Takes a target triple and a file. */
  public static void main(String[] arguments) {
    if (arguments.length != 2) {
      exit(2, "usage: minilang TRIPLE FILE");
    }
    String file = arguments[1];
    try {
      Target target = Target.of(arguments[0]);
      Tokens tokens = new Tokens(file, Files.readString(Path.of(file)));
      System.out.print(LlvmWriter.toText(new Compiler(target, tokens).compile()));
    } catch (AstException e) {
      exit(1, e.position() + ": error: " + e.getMessage());
    } catch (IllegalArgumentException e) {
      exit(1, "minilang: error: " + e.getMessage());
    } catch (IOException e) {
      exit(1, "minilang: error: cannot read " + file + " as UTF-8 text");
    }
  }

  private static void exit(int status, String message) {
    System.err.println(message);
    System.exit(status);
  }
}
