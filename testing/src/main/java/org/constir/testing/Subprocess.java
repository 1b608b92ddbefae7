package org.constir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The exit status of a program, and what it wrote to standard output and standard error. */
public record Subprocess(int status, String out, String err) {
  /** Only ends a program that hangs. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Runs a program to its end, with this standard input. */
  public static Subprocess run(ProcessBuilder program, String input) {
    // A JVM announces these on standard error.
    program.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    try {
      Path in = Files.writeString(Files.createTempFile("constir", ".in"), input);
      Path out = Files.createTempFile("constir", ".out");
      Path err = Files.createTempFile("constir", ".err");
      try {
        program.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
        return new Subprocess(statusOf(program), read(out), read(err));
      } finally {
        for (Path file : List.of(in, out, err)) {
          Files.delete(file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int statusOf(ProcessBuilder program) throws IOException {
    Process process = program.start();
    try {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as("%s ends", program.command())
          .isTrue();
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } finally {
      process.destroyForcibly();
    }
  }

  /** A diagnostic may quote bytes that are not UTF-8, which {@code Files.readString} refuses. */
  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
