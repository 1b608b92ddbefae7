package org.constir.cli.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.constir.testing.Subprocess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Uses the jars as other programs do. */
class PackagingIT {
  private static final Path CLIENTS = Path.of("cli", "src", "test", "clients");
  private static final Path CLIENT = CLIENTS.resolve("client/Client.java");
  private static final Subprocess CLIENT_RESULT = new Subprocess(0, "i64 -2\n", "");

  /** The library and all that it needs. */
  private static final String JARS =
      Stream.concat(
              Stream.of(Library.values()).map(Library::jar),
              Stream.of("guava", "failureaccess", "fastutil-core", "jspecify").map(Library::jarOf))
          .map(Path::toString)
          .collect(joining(File.pathSeparator));

  @TempDir Path directory;

  @Test
  void aClientRunsOnTheClassPath() throws IOException {
    assertThat(Javac.compile(List.of(CLIENT), directory, "--class-path", JARS)).isEmpty();
    assertThat(java("--class-path", withLibrary(), "client.Client")).isEqualTo(CLIENT_RESULT);
  }

  @Test
  void aClientRunsOnTheModulePath() throws IOException {
    List<Path> sources = List.of(CLIENTS.resolve("module-info.java"), CLIENT);
    assertThat(Javac.compile(sources, directory, "--module-path", JARS)).isEmpty();
    assertThat(java("--module-path", withLibrary(), "--module", "client/client.Client"))
        .isEqualTo(CLIENT_RESULT);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void aSwitchOverTheNodesNeedsNoDefault() throws IOException {
    List<Path> sources = List.of(CLIENTS.resolve("client/Switches.java"));
    assertThat(Javac.compile(sources, directory, "--release", "21", "--class-path", JARS))
        .isEmpty();
    assertThat(java("--class-path", withLibrary(), "client.Switches"))
        .isEqualTo(new Subprocess(0, "integer\nplaceholder\nbinary\n", ""));
  }

  @Test
  void theCommandRunsWhenCopiedElsewhere() throws IOException {
    Files.copy(Path.of("cli", "target", "constir.jar"), directory.resolve("a copy.jar"));
    Files.writeString(directory.resolve("a file.ll"), "@g = global i8 add (i8 2, i8 3)");
    assertThat(java("-jar", "a copy.jar", "fold", "a file.ll"))
        .isEqualTo(new Subprocess(0, "@g = i8 5\n", ""));
    String version = Library.CORE.descriptor().rawVersion().orElseThrow();
    assertThat(java("-jar", "a copy.jar", "--version").out())
        .isEqualTo("constir " + version + "\n");
  }

  @ParameterizedTest
  @EnumSource
  void aJarHasADescriptorAndTheLicence(Library library) throws IOException {
    assertThat(library.descriptor().isAutomatic()).isFalse();
    assertThat(library.exportedPackages()).isNotEmpty().noneMatch(p -> p.contains("internal"));
    assertThat(entries(library.jar())).contains("META-INF/LICENSE");
  }

  @ParameterizedTest
  @CsvSource({"CORE, org.constir.ir.Context", "FOLDING, org.constir.folding.engine.Rules"})
  void methodsThatAreNotToBeInlinedArePadded(Library library, String type) {
    StringWriter code = new StringWriter();
    PrintWriter out = new PrintWriter(code);
    ToolProvider.findFirst("javap")
        .orElseThrow()
        .run(out, out, "-c", "-cp", library.jar().toString(), type);
    assertThat(code.toString()).contains(": nop");
  }

  @ParameterizedTest
  @CsvSource({"CORE, ir/Context", "FOLDING, folding/Folder", "FRONTEND, frontend/type/Target"})
  void sourcesAndJavadocLieBesideAJar(Library library, String type) throws IOException {
    String stem = library.jar().toString().replaceFirst("\\.jar$", "");
    assertThat(entries(Path.of(stem + "-sources.jar"))).contains("org/constir/" + type + ".java");
    assertThat(entries(Path.of(stem + "-javadoc.jar")))
        .contains(library.descriptor().name() + "/org/constir/" + type + ".html");
  }

  private static List<String> entries(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.stream().map(entry -> entry.getName()).toList();
    }
  }

  private String withLibrary() {
    return directory + File.pathSeparator + JARS;
  }

  private Subprocess java(String... arguments) {
    ProcessBuilder java =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    java.command().addAll(List.of(arguments));
    return Subprocess.run(java.directory(directory.toFile()), "");
  }
}
