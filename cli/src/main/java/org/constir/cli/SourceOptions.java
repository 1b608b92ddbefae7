package org.constir.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.c.Preprocessor;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options by which {@code eval} and {@code list} choose a target and a preprocessor. */
final class SourceOptions {
  @Option(
      names = "--target",
      paramLabel = "TRIPLE",
      description = "Read for this target. The default is x86-64 Linux.")
  @Nullable String triple;

  @Option(
      names = "-f",
      paramLabel = "OPTION",
      description =
          "As in Clang: -fshort-enums, -fshort-wchar, -fsigned-char, -funsigned-char, -fpack-struct[=N], -fms-extensions, -fblocks, -fbuiltin, their no- forms, and -fno-builtin-NAME.")
  List<String> features = new ArrayList<>();

  @Option(
      names = "-m",
      paramLabel = "OPTION",
      description = "As in Clang: -mms-bitfields and -mno-ms-bitfields.")
  List<String> machine = new ArrayList<>();

  @Option(names = "-I", paramLabel = "DIR", description = "Search this directory for headers.")
  List<String> directories = new ArrayList<>();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  List<String> macros = new ArrayList<>();

  @Option(
      names = "--cpp",
      paramLabel = "COMMAND",
      description = "Preprocess with this program and arguments. The default is cc -E, for C23.")
  @Nullable String cpp;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec spec;

  /** Checks the options, and returns the source of C that they describe. */
  CSource open(Terminal terminal) throws IOException {
    try {
      Target target =
          (triple == null ? Target.X86_64_LINUX : Target.of(triple))
              .withOptions(
                  Stream.concat(
                          features.stream().map("-f"::concat), machine.stream().map("-m"::concat))
                      .toArray(String[]::new));
      Preprocessor preprocessor = cpp == null ? Preprocessor.system() : Preprocessor.parse(cpp);
      for (String directory : directories) {
        preprocessor = preprocessor.include(Path.of(directory));
      }
      for (String macro : macros) {
        preprocessor = preprocessor.define(macro);
      }
      preprocessor.checkOptionsFor(target);
      return new CSource(
          terminal,
          target,
          preprocessor.withOptionsOf(target),
          !macros.isEmpty() || !directories.isEmpty());
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(), String.valueOf(e.getMessage()));
    }
  }

  /** Returns whether an expression without a file could have macros. */
  boolean mayDefineMacros() {
    return !macros.isEmpty() || cpp != null;
  }
}
