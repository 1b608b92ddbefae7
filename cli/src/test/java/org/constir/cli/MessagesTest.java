package org.constir.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What both commands say on standard error. */
class MessagesTest {
  private static final String ALIASED =
      "define i32 @fN() { ret i32 1 }\n@aN = alias i32 (), ptr @fN\n";

  @Test
  void foldWarnsOfAFunctionThatLosesItsCode() {
    Run run = Run.withInput(ALIASED, "fold", "-", "--emit-llvm");
    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("define i32 @fN()", "unreachable");
    assertThat(run.err())
        .hasLineCount(1)
        .startsWith("constir: warning: @fN ")
        .contains("'unreachable'");
    assertThat(Run.withInput("define i32 @f() { ret i32 1 }", "fold", "-", "--emit-llvm").err())
        .isEqualToIgnoringNewLines("constir: warning: @f is only declared: its code is not kept");
  }

  @Test
  void foldShowsAHundredWarnings() {
    assertCut(Run.withInput(numbered(ALIASED), "fold", "-", "--emit-llvm"));
  }

  @Test
  void evalShowsAHundredWarnings() {
    assertCut(Run.withInput(numbered("int aN = 1 << 40;\n"), "eval", "-"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fold -e c\"\uFFFD\"",
        "fold \uFFFD.ll",
        "eval -e \"\uFFFD\"",
        "eval -e 1 -DA=\uFFFD",
        "eval \uFFFD.c"
      })
  void refusesAnArgumentThatTheLocaleHasGarbled(String line) {
    Run run = Run.of(line.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains("the locale cannot decode", "constir " + line.substring(0, 4) + " --help");
  }

  private static String numbered(String text) {
    return IntStream.range(0, 130).mapToObj(i -> text.replace("N", "" + i)).collect(joining());
  }

  private static void assertCut(Run run) {
    assertThat(run.status()).isZero();
    assertThat(run.err().lines().filter(line -> line.contains("warning: "))).hasSize(101);
    assertThat(run.err()).endsWith("30 more warnings are not shown\n");
  }
}
