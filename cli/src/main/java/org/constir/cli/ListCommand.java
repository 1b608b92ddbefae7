package org.constir.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.constir.frontend.c.CDeclaration;
import org.constir.frontend.c.CReader;
import org.constir.frontend.c.TranslationUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code constir list}. */
@Command(
    name = "list",
    customSynopsis = {
      "constir list FILE.h [--from PATH]... [--json] [--target TRIPLE]",
      "                    [-fOPTION | -mOPTION]... [-I DIR]... [-D NAME[=VALUE]]...",
      "                    [--cpp COMMAND]"
    },
    description = {
      "Lists what a C header declares.",
      "Prints its functions, variables, types and constant macros, in order.%n"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  constir list errno.h",
      "  constir list sys/stat.h --from bits/struct_stat.h",
      "  constir list api.h --from api.h --json -fshort-enums"
    })
final class ListCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description =
          "A header or C file. FILE.i, and - for standard input, are taken as preprocessed.")
  String file = "";

  @Option(
      names = "--from",
      paramLabel = "PATH",
      description = "List only what this file, or the files in this folder, declare.")
  List<Path> origins = new ArrayList<>();

  @Option(names = "--json", description = "Print JSON instead of C.")
  boolean json;

  @Mixin SourceOptions options = new SourceOptions();

  private final Terminal terminal;

  ListCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    CSource source = options.open(terminal);
    TranslationUnit unit =
        CReader.of(source.target)
            .read(
                CSource.isPreprocessed(file)
                    ? source.readPreprocessed(file)
                    : source.preprocessHeader(Path.of(file)));
    unit.diagnostics().forEach(terminal::report);
    List<CDeclaration> listed =
        origins.isEmpty()
            ? unit.declarations()
            : Origins.select(unit.declarations(), origins, terminal);
    if (json) {
      new JsonListing(terminal, unit).print(listed);
    } else {
      new CListing(terminal).print(listed);
    }
    return terminal.hasErrors() ? ExitCode.SOFTWARE : ExitCode.OK;
  }
}
