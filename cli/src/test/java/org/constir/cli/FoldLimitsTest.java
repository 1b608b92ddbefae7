package org.constir.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Chains.DEPTH;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Large and bad input, in a process with a small heap where memory is the point. */
class FoldLimitsTest {
  private static final String START =
      "@g = global i8 0 define i64 @f() { %v0 = ptrtoint ptr @g to i64\n";

  @TempDir Path directory;

  private Run inHeap(String heap, String module, String option)
      throws IOException, InterruptedException {
    Path in = Files.writeString(directory.resolve("in put.ll"), module);
    Path out = directory.resolve("out");
    Path err = directory.resolve("err");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    int status =
        new ProcessBuilder(
                java,
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-cp",
                classes,
                Main.class.getName(),
                "fold",
                option,
                in.toString())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    return new Run(status, Files.readString(out), Files.readString(err));
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "--strict, @f() = i64 0",
    "--bytes, @z is left out: it has over 67108864 bytes",
    "--emit-llvm, @z = constant [1099511627776 x i8] zeroinitializer",
    "--explain, => i64 0",
    "--dot, label=\"[1099511627776 x i8] zeroinitializer\""
  })
  void aTerabyteOfZerosTakesNoMemory(String option, String expected) throws Exception {
    String module =
        """
        @z = constant [1099511627776 x i8] zeroinitializer
        @s = constant { i8, [137438953472 x i64] } { i8 1, [137438953472 x i64] zeroinitializer }
        define i64 @f() {
          %x = load i64, ptr getelementptr (i8, ptr @s, i64 1099511627701)
          ret i64 %x
        }
        """;
    Run run = inHeap("32m", module, option);
    assertThat(run.status()).isZero();
    assertThat(run.out() + run.err()).contains(expected);
  }

  @Test
  void aLongChainOfInstructionsIsFoldedAndPrinted() throws Exception {
    String chain = lines(DEPTH, i -> "%v" + (i + 1) + " = sub i64 1, %v" + i);
    Run run = inHeap("512m", START + chain + "ret i64 %v" + DEPTH + " }", "--strict");
    assertThat(run.err()).isEmpty();
    assertThat(run.out().lines().skip(DEPTH + 2))
        .containsExactly(
            "  %t" + DEPTH + " = sub i64 1, %t" + (DEPTH - 1), "  ret i64 %t" + DEPTH, "}");
  }

  @ParameterizedTest
  @CsvSource({"--strict", "--bytes", "--emit-llvm", "--explain", "--dot"})
  void twoToThe200PathsAreNeverSpelledOut(String option) {
    String dag = lines(200, i -> "%v" + (i + 1) + " = add i64 %v" + i + ", %v" + i);
    Run run = Run.withInput(START + dag + "ret i64 %v200 }", "fold", option, "-");
    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("@g").hasSizeLessThan(300_000);
  }

  @Test
  void aLongExplanationIsCutShort() {
    String sums = lines(20_000, i -> "%v" + (i + 1) + " = add i64 %v" + i + ", 1");
    String module = "define i64 @f() { %v0 = add i64 0, 0\n" + sums + "ret i64 %v20000 }";
    assertThat(Run.withInput(module, "fold", "--explain", "-").out())
        .startsWith("@f() = i64 20000\n")
        .endsWith("  ; only the first 10000 steps are shown\n")
        .hasLineCount(10_002);
  }

  static Stream<String> badModules() {
    return Stream.of(
        "define i8 @f() { %x = add i8 1,",
        "@a = global [1 x i8] [i16 1]",
        "@a = global ptr @b",
        "@a = alias i8, ptr @a",
        "%t = type { %t }",
        "@a = global i8388609 0",
        "@a = global float 1.0e999999999999999999999 1",
        "@a = global i8 " + "add (i8 ".repeat(100_000) + "1" + ", i8 1)".repeat(100_000),
        "\033[1m@a = global i8 1");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("badModules")
  void badInputGetsAShortPositionedErrorAndNoResult(String text) {
    Run run = Run.withInput("@good = global i8 1\n" + text, "fold", "-");
    assertThat(run.status()).isOne();
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .containsPattern("^<stdin>:2:\\d+: error: ")
        .hasLineCount(3)
        .hasSizeLessThan(400);
  }
}
