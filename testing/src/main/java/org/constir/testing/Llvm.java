package org.constir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    try {
      Path file = Files.writeString(Files.createTempFile("constir", ".txt"), input);
      try {
        return execute(ImmutableList.<String>builder().add(command).add(file.toString()).build());
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Compiles a C++ program against libLLVM into a directory, and returns the program's path. */
  public static String buildProgram(Path source, Path directory) {
    String program = directory.resolve("program").toString();
    List<String> command = new ArrayList<>(List.of("g++", "-w", "-o", program, source.toString()));
    for (String line : execute(List.of("llvm-config-22", "--cxxflags", "--ldflags", "--libs"))) {
      Splitter.on(' ').omitEmptyStrings().split(line).forEach(command::add);
    }
    assertThat(execute(command)).as("the output of g++").isEmpty();
    return program;
  }

  /** Skips the calling test without a tool, or fails it if {@code constir.requireLlvm} is set. */
  public static void require(String tool) {
    boolean installed =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getenv("PATH"))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory).resolve(tool)));
    if (Boolean.getBoolean("constir.requireLlvm")) {
      assertThat(installed).as("%s is installed", tool).isTrue();
    }
    assumeTrue(installed, tool + " is not installed");
  }

  private static List<String> execute(List<String> command) {
    require(command.get(0));
    ProcessBuilder tool = new ProcessBuilder(command).redirectErrorStream(true);
    return Subprocess.run(tool, "").out().lines().toList();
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
