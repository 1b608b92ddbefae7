package org.constir.number;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.constir.testing.Subprocess;

/** Asks MPFR, through Debian's python3-gmpy2. The script mpfr.py describes the lines. */
final class Mpfr {
  private static final String PYTHON = "/usr/bin/python3";

  private Mpfr() {}

  /** Without MPFR the test is skipped, or fails if {@code constir.requireLlvm} is set. */
  static List<String> ask(List<String> questions) throws IOException {
    if (!Boolean.getBoolean("constir.requireLlvm")) {
      assumeTrue(
          Files.isExecutable(Path.of(PYTHON)) && python("import gmpy2", "").status() == 0,
          "python3-gmpy2 is not installed");
    }
    String script = Resources.toString(Resources.getResource(Mpfr.class, "mpfr.py"), UTF_8);
    Subprocess run = python(script, String.join("\n", questions));
    assertThat(run.err()).isEmpty();
    List<String> answers = run.out().lines().toList();
    assertThat(answers.size()).isEqualTo(questions.size());
    return answers;
  }

  private static Subprocess python(String script, String input) {
    return Subprocess.run(new ProcessBuilder(PYTHON, "-c", script), input);
  }
}
