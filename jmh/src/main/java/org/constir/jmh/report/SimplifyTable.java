package org.constir.jmh.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.constir.ir.Placeholder;
import org.constir.jmh.cases.UnknownFunctions;
import org.constir.jmh.mixed.Simplifying;
import org.constir.text.LlvmWriter;

/** Simplifying functions of unknown arguments, beside LLVM's {@code simplifyInstruction}. */
final class SimplifyTable {
  private static final String PEER = "jmh/target/simplify";
  private static final long SEED = 1;
  private static final int FUNCTIONS = 12_000;

  private SimplifyTable() {}

  static void print() throws IOException, InterruptedException {
    Path file = Path.of("jmh/target/unknown.ll");
    Files.writeString(
        file, LlvmWriter.toTextWithBodies(UnknownFunctions.draw(SEED, FUNCTIONS), warning -> {}));
    Turns.printTable(
        UnknownFunctions.FAMILIES,
        new String[] {PEER, "time", file.toString()},
        Processes.java(Simplifying.class, file.toString()));
    // Speed means little without what it buys.
    System.out.printf(
        "of %d functions, LLVM reduces %s to a constant or an argument, and constir %d%n",
        FUNCTIONS,
        Processes.output(PEER, "count", file.toString()).strip(),
        Simplifying.readAll(file).stream()
            .filter(fold -> fold.answer() instanceof Placeholder || !fold.answer().hasPlaceholder())
            .count());
  }
}
