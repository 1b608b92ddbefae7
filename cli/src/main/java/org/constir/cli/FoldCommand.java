package org.constir.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.constir.folding.Folder;
import org.constir.folding.link.Linker;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.text.LlvmReader;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options of {@code constir fold}. */
@Command(
    name = "fold",
    customSynopsis = {
      "constir fold [FILE.ll | -]... [-e EXPR]... [--strict] [--simplify]",
      "                    [--target TRIPLE | --layout STRING]",
      "                    [--bytes | --emit-llvm | --explain | --dot]"
    },
    description = {
      "Folds the constants of an LLVM module.",
      "Prints each global variable's initializer, then the value of each function that is one"
          + " block and depends on nothing unknown.%n"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  constir fold -e 'fdiv float 1.0, 3.0'",
      "  constir fold table.ll -e 'load i32, ptr @table'",
      "  constir fold main.ll tables.ll",
      "  clang -S -emit-llvm -o - data.c | constir fold --bytes -"
    })
final class FoldCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE.ll",
      description = "A module in LLVM's text; - is standard input. Several are linked first.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "-e",
      paramLabel = "EXPR",
      description =
          "Fold this instruction or typed constant instead. It may name the file's globals and"
              + " types.")
  List<String> expressions = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "TRIPLE",
      description =
          "Use this target's data layout. The default is the file's, or else LLVM's; without a"
              + " file it is x86-64 Linux.")
  @Nullable String triple;

  @Option(names = "--layout", paramLabel = "STRING", description = "Use this data layout.")
  @Nullable String layout;

  @Option(names = "--strict", description = "Give poison for a broken flag, such as nsw.")
  boolean strict;

  @Option(
      names = "--simplify",
      description =
          "Also simplify what is only partly known, and print each function that reduces to an argument. With --emit-llvm, write the functions that have no effects.")
  boolean simplify;

  @Option(names = "--bytes", description = "Print each value in hex, with its relocations.")
  boolean bytes;

  @Option(names = "--emit-llvm", description = "Print a module that llvm-as accepts.")
  boolean emitLlvm;

  @Option(names = "--explain", description = "Print the steps of each fold under its result.")
  boolean explain;

  @Option(names = "--dot", description = "Print the results as a graph for Graphviz.")
  boolean dot;

  @Spec @Nullable CommandSpec spec;

  private final Terminal terminal;

  FoldCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    checkUsage();
    DataLayout chosen = chosenLayout();
    LlvmReader reader = new LlvmReader().withWarnings(terminal::report);
    if (chosen != null) {
      reader = reader.withLayout(chosen);
    }
    IrModule module = readModule(reader);
    if (triple != null) {
      module = module.toBuilder().triple(triple).build();
    }
    List<Subject> subjects =
        expressions.isEmpty()
            ? Subject.allIn(module, simplify)
            : Subject.read(reader, module, expressions);
    Folder folder = strict ? Folder.of(module).strict() : Folder.of(module);
    FoldOutput output =
        new FoldOutput(terminal, simplify ? folder.simplifying() : folder, subjects);
    if (bytes) {
      output.printBytes();
    } else if (emitLlvm) {
      output.printModule(module, /* withBodies= */ simplify);
    } else if (dot) {
      output.printGraph();
    } else if (explain) {
      output.printExplanations();
    } else {
      output.printValues();
    }
    return ExitCode.OK;
  }

  private IrModule readModule(LlvmReader reader) throws IOException {
    if (files.size() <= 1) {
      return files.isEmpty()
          ? reader.readModule("")
          : reader.readModule(terminal.read(files.get(0)));
    }
    Linker linker = new Linker().reportingTo(terminal::warn);
    for (String file : files) {
      SourceText text = terminal.read(file);
      linker.add(text.name(), reader.readModule(text));
    }
    return linker.link().module();
  }

  private void checkUsage() {
    if (files.isEmpty() && expressions.isEmpty()) {
      throw badUsage("give a file, - for standard input, or -e EXPR");
    } else if (Collections.frequency(files, "-") > 1) {
      throw badUsage("give - only once");
    } else if (triple != null && layout != null) {
      throw badUsage("give only one of --target and --layout");
    } else if (Collections.frequency(List.of(bytes, emitLlvm, explain, dot), true) > 1) {
      throw badUsage("give only one of --bytes, --emit-llvm, --explain and --dot");
    }
  }

  private @Nullable DataLayout chosenLayout() {
    if (triple != null) {
      return DataLayout.forTriple(triple)
          .orElseThrow(
              () -> badUsage("unknown target '" + triple + "'; give its --layout instead"));
    } else if (layout == null) {
      return files.isEmpty() ? DataLayout.X86_64_LINUX : null;
    }
    try {
      return DataLayout.parse(layout);
    } catch (IllegalArgumentException e) {
      throw badUsage(String.valueOf(e.getMessage()));
    }
  }

  private ParameterException badUsage(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
