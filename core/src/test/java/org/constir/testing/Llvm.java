package org.constir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the tools of LLVM 22 and Clang 22, and keeps samples of their answers. */
public final class Llvm {
  private Llvm() {}

  /**
   * Returns the lines that a tool prints for a file, which is passed as the last argument. Without
   * the tool the test is skipped, or fails if {@code constir.requireLlvm} is set.
   */
  public static List<String> run(String input, String... command) {
    List<String> lines = tryRun(input, command);
    assertThat(lines).as("the output of %s", command[0]).noneMatch(line -> line.contains("error:"));
    return lines;
  }

  /** As {@link #run}, for input that the tool may refuse. Its diagnostics are among the lines. */
  public static List<String> tryRun(String input, String... command) {
    boolean installed =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getenv("PATH"))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, command[0])));
    assumeTrue(installed || Boolean.getBoolean("constir.requireLlvm"), "no " + command[0]);
    try {
      Path file = Files.writeString(Files.createTempFile("constir", ".txt"), input);
      try {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.command().add(file.toString());
        try (var output = builder.start().inputReader(UTF_8)) {
          return output.lines().toList();
        }
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the lines of a recorded sample, which is a resource beside the test. */
  public static List<String> recorded(Class<?> test, String name) throws IOException {
    List<String> lines = Resources.readLines(Resources.getResource(test, name), UTF_8);
    assertThat(lines).isNotEmpty();
    return lines;
  }

  /** Leaves a fresh sample in {@code target}, to be copied over the resource when cases change. */
  public static void offerRecording(String name, List<String> lines) throws IOException {
    Files.write(Files.createDirectories(Path.of("target", "recordings")).resolve(name), lines);
  }
}
