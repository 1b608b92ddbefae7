package org.constir.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.constir.frontend.c.Preprocessor;
import org.constir.frontend.type.Target;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/** Gets the text of C for a target, and says which {@code --cpp} to give if that goes wrong. */
final class CSource {
  final Target target;
  private final Terminal terminal;
  private final Preprocessor preprocessor;
  private final boolean hasMacrosOrDirectories;

  CSource(
      Terminal terminal, Target target, Preprocessor preprocessor, boolean hasMacrosOrDirectories) {
    this.terminal = terminal;
    this.target = target;
    this.preprocessor = preprocessor;
    this.hasMacrosOrDirectories = hasMacrosOrDirectories;
  }

  static boolean isPreprocessed(String file) {
    return file.equals("-") || file.endsWith(".i");
  }

  SourceText readPreprocessed(String file) throws IOException {
    SourceText text = terminal.read(file);
    if (hasMacrosOrDirectories) {
      terminal.warn("-D and -I do not apply to " + file + ", which is taken as preprocessed");
    }
    return text;
  }

  /** Preprocesses a file and expressions. Another target's preprocessor gets a warning. */
  Preprocessor.Output preprocess(@Nullable Path file, List<SourceText> expressions)
      throws IOException {
    boolean foreign = isForeign();
    Preprocessor.Output output = run(preprocessor, file, expressions, foreign);
    warn(output, foreign);
    return output;
  }

  /** Preprocesses a header with its macros. Another target's system headers are refused. */
  SourceText preprocessHeader(Path file) throws IOException {
    boolean foreign = isForeign();
    Preprocessor.Output output = run(preprocessor.withMacros(), file, List.of(), foreign);
    if (foreign && output.usesSystemHeaders()) {
      throw new IOException(misfit());
    }
    warn(output, foreign);
    return output.file();
  }

  private boolean isForeign() throws IOException {
    try {
      return preprocessor.isForOtherTargetThan(target);
    } catch (IOException e) {
      throw target.options().isEmpty()
          ? e
          : new IOException(e.getMessage() + "\nif it does not know an option, " + advice(), e);
    }
  }

  private Preprocessor.Output run(
      Preprocessor program, @Nullable Path file, List<SourceText> expressions, boolean foreign)
      throws IOException {
    try {
      return program.run(file, expressions);
    } catch (IOException e) {
      throw foreign ? new IOException(e.getMessage() + "\n" + misfit(), e) : e;
    }
  }

  private void warn(Preprocessor.Output output, boolean foreign) {
    if (foreign) {
      terminal.warn(misfit());
    }
    if (!output.warnings().isEmpty()) {
      terminal.err.println(output.warnings());
    }
  }

  private String misfit() {
    return "the preprocessor '%s' has the macros and headers of another target than %s, such as the host's; %s, with --sysroot=DIR or -ffreestanding"
        .formatted(preprocessor, target.triple(), advice());
  }

  private String advice() {
    return "try --cpp 'clang -E -std=gnu2x --target=" + target.triple() + "'";
  }
}
