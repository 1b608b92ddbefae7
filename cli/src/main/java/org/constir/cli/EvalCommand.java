package org.constir.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.constir.frontend.c.CReader;
import org.constir.frontend.c.Preprocessor;
import org.constir.frontend.c.TranslationUnit;
import org.constir.frontend.eval.Limits;
import org.constir.frontend.type.Target;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options of {@code constir eval}. */
@Command(
    name = "eval",
    customSynopsis = {
      "constir eval [FILE.c | FILE.h | FILE.i | -] [-e EXPR]... [--target TRIPLE]",
      "                    [-fOPTION | -mOPTION]... [-I DIR]... [-D NAME[=VALUE]]...",
      "                    [--cpp COMMAND] [--strict] [--emit-llvm | --bytecode]",
      "                    [--max-steps N] [--max-total-steps N] [--max-depth N]",
      "                    [--max-memory BYTES]"
    },
    description = {
      "Evaluates the constants of a C file.",
      "Prints the type and value of each enumerator and variable of file scope.%n"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  constir eval -e '(unsigned char)-1 << 4'",
      "  constir eval linux/videodev2.h -e VIDIOC_QUERYCAP",
      "  constir eval table.i --target i386-linux-gnu --emit-llvm"
    })
final class EvalCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "A C file or header. FILE.i, and - for standard input, are taken as preprocessed.")
  @Nullable String file;

  @Option(
      names = "-e",
      paramLabel = "EXPR",
      description = "Evaluate this expression instead. It may use the file's macros and names.")
  List<String> expressions = new ArrayList<>();

  @Mixin SourceOptions options = new SourceOptions();

  @Option(names = "--strict", description = "Refuse undefined behaviour, as constexpr does.")
  boolean strict;

  @Option(names = "--emit-llvm", description = "Print a module that llvm-as accepts.")
  boolean emitLlvm;

  @Option(names = "--bytecode", description = "Print the bytecode instead of running it.")
  boolean bytecode;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "The steps that one value may take (default: ${DEFAULT-VALUE}).")
  long steps = Limits.DEFAULT.steps();

  @Option(
      names = "--max-total-steps",
      paramLabel = "N",
      description =
          "The steps that all values may take together (default: four times --max-steps, and at least 1000000000).")
  @Nullable Long totalSteps;

  @Option(
      names = "--max-depth",
      paramLabel = "N",
      description = "How deeply calls may nest (default: ${DEFAULT-VALUE}).")
  int callDepth = Limits.DEFAULT.callDepth();

  @Option(
      names = "--max-memory",
      paramLabel = "BYTES",
      description = "The memory that one value may use (default: ${DEFAULT-VALUE}).")
  long memoryBytes = Limits.DEFAULT.memoryBytes();

  @Spec @Nullable CommandSpec spec;

  private final Terminal terminal;

  EvalCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (file == null && expressions.isEmpty()) {
      throw badUsage("give a file, - for standard input, or -e EXPR");
    } else if (emitLlvm && bytecode) {
      throw badUsage("give only one of --emit-llvm and --bytecode");
    }
    CSource source = options.open(terminal);
    TranslationUnit unit;
    try {
      unit = reader(source.target).newUnit();
    } catch (IllegalArgumentException e) {
      throw badUsage(String.valueOf(e.getMessage()));
    }
    EvalOutput output = new EvalOutput(terminal, unit, read(unit, source));
    if (emitLlvm) {
      output.printModule();
    } else if (bytecode) {
      output.printBytecode();
    } else {
      output.printValues();
    }
    return terminal.hasErrors() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  /** Reads the file into a unit, and returns the expressions with their macros expanded. */
  private List<SourceText> read(TranslationUnit unit, CSource source) throws IOException {
    List<SourceText> texts = new ArrayList<>();
    for (String expression : expressions) {
      texts.add(SourceText.of("<expression>", expression));
    }
    Path path = null;
    if (file != null && CSource.isPreprocessed(file)) {
      unit.read(source.readPreprocessed(file));
    } else if (file != null) {
      path = Path.of(file);
    }
    if (path == null && (texts.isEmpty() || !options.mayDefineMacros())) {
      return texts;
    }
    Preprocessor.Output output = source.preprocess(path, texts);
    unit.read(output.file());
    return output.expressions();
  }

  private CReader reader(Target target) {
    Limits limits = new Limits(steps, callDepth, memoryBytes);
    CReader reader =
        CReader.of(target)
            .withLimits(limits)
            .withTotalSteps(totalSteps == null ? limits.defaultTotalSteps() : totalSteps)
            .shapedForText();
    return strict ? reader.strict() : reader;
  }

  private ParameterException badUsage(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
