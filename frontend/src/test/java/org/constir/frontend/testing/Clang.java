package org.constir.frontend.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.testing.Llvm;
import org.constir.testing.Subprocess;

/** Runs Clang 22 as the reference for a test. */
public final class Clang {
  private static final String PROGRAM = "clang-22";
  private static final Pattern ERROR =
      Pattern.compile("^<stdin>:(\\d+):\\d+: (?:fatal )?error", Pattern.MULTILINE);

  private static final Pattern CRASH = Pattern.compile("<stdin>:(\\d+):\\d+: current parser token");

  /** What a run printed. */
  public record Output(String text, String diagnostics) {
    /** Returns the numbers of the lines that have errors. */
    public Set<Integer> refusedLines() {
      return ERROR
          .matcher(diagnostics)
          .results()
          .map(m -> Integer.valueOf(m.group(1)))
          .collect(Collectors.toSet());
    }

    /** Returns the text of a run that must have succeeded. */
    public String accepted() {
      assertThat(diagnostics.lines().filter(line -> line.contains("error")).limit(10)).isEmpty();
      return text;
    }
  }

  private Clang() {}

  /** Skips the calling test without Clang, or fails it if {@code constir.requireLlvm} is set. */
  public static void require() {
    Llvm.require(PROGRAM);
  }

  private static List<String> crashSite(String diagnostics, String source) {
    return CRASH
        .matcher(diagnostics)
        .results()
        .map(m -> source.lines().toList().get(Integer.parseInt(m.group(1)) - 1))
        .toList();
  }

  /** Compiles {@code source} for a target, with warnings off. */
  public static Output run(Target target, Language language, String source, String... flags) {
    List<String> command =
        new ArrayList<>(
            List.of(
                PROGRAM,
                "--target=" + target.triple(),
                "-ffixed-point",
                "-fenable-matrix",
                "-ferror-limit=0",
                "-fno-caret-diagnostics",
                "-fno-color-diagnostics",
                "-Wno-unused-value",
                "-o",
                "-"));
    command.addAll(
        language == Language.C ? List.of("-xc", "-std=gnu23") : List.of("-xc++", "-std=gnu++20"));
    command.addAll(target.options());
    command.addAll(List.of(flags));
    command.add("-");
    Subprocess clang = Subprocess.run(new ProcessBuilder(command), source);
    assertThat(
            clang.status() == 0 || (clang.status() == 1 && !clang.err().contains("PLEASE submit")))
        .as(() -> "Clang ends normally: " + crashSite(clang.err(), source))
        .isTrue();
    return new Output(clang.out(), clang.err());
  }
}
