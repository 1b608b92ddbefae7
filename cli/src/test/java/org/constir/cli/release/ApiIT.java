package org.constir.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks what the library exports. */
class ApiIT {
  /** Doclint can ask for comments only together with a tag for each parameter, so filter it. */
  @Test
  void everyExportedMemberHasAComment(@TempDir Path directory) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Library library : Library.values()) {
      for (String name : library.exportedPackages()) {
        try (Stream<Path> files = Files.list(library.sources().resolve(name.replace('.', '/')))) {
          files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
        }
      }
    }
    var diagnostics =
        Javac.compile(
            sources,
            directory,
            "--should-stop=ifNoError=FLOW",
            "-Xdoclint:missing/protected",
            "-Xmaxwarns",
            "1000000");
    assertThat(diagnostics).isNotEmpty().noneMatch(d -> d.getKind() == Diagnostic.Kind.ERROR);
    assertThat(
            diagnostics.stream()
                .filter(d -> d.getMessage(Locale.ROOT).endsWith("comment"))
                .map(d -> d.getSource().getName() + ":" + d.getLineNumber() + "\n"))
        .as("members without Javadoc")
        .isEmpty();
  }
}
