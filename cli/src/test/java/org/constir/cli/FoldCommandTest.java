package org.constir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldCommandTest {
  private static final String TOUR = "../examples/tour.ll";
  private static final String POINTER_SIZE =
      "i64 ptrtoint (ptr getelementptr (ptr, ptr null, i32 1) to i64)";

  @Test
  void variablesComeBeforeFunctionsAndUnknownsAreLeftOut() {
    String module =
        """
        define i8 @f() { %x = add i8 1, 2 ret i8 %x }
        define i8 @unknown(i8 %x) { ret i8 %x }
        @declared = external global i8
        @g = global i8 trunc (i16 258 to i8)
        """;
    assertThat(Run.withInput(module, "fold", "-"))
        .isEqualTo(Run.success("@g = i8 2\n@f() = i8 3\n"));
  }

  @Test
  void anIntrinsicMayReturnANamedStructAsItOnceCould() {
    String module =
        """
        %p = type { i8, i1 }
        define %p @f() { %x = call %p @llvm.uadd.with.overflow.i8(i8 200, i8 100) ret %p %x }
        """;
    assertThat(Run.withInput(module, "fold", "-"))
        .isEqualTo(Run.success("@f() = %p { i8 44, i1 true }\n"));
  }

  @Test
  void manyGlobalsKeepTheirOrder() {
    String module =
        IntStream.range(0, 12_000)
            .mapToObj(i -> "@" + i + " = global i32 sub (i32 " + (i + 1) + ", i32 1)\n")
            .collect(joining());
    assertThat(Run.withInput(module, "fold", "-").out())
        .isEqualTo(
            IntStream.range(0, 12_000)
                .mapToObj(i -> "@" + i + " = i32 " + i + "\n")
                .collect(joining()));
  }

  @Test
  void expressionsSeeTheFileAndReplaceItsOutput() {
    assertThat(
            Run.of(
                "fold",
                TOUR,
                "-e",
                "load i32, ptr @table",
                "-e",
                "%entry zeroinitializer",
                "-e",
                "freeze i8 3",
                "-e",
                "load volatile i32, ptr @table"))
        .isEqualTo(
            Run.success(
                """
                i32 1
                %entry zeroinitializer
                i8 3
                ; load volatile i32, ptr @table does not fold to a constant
                """));
  }

  @Test
  void theLayoutComesFromTheOptionsOrTheFile() {
    String module = "target datalayout = \"p:16:16\" @g = global " + POINTER_SIZE;
    assertThat(Run.of("fold", "-e", POINTER_SIZE).out()).isEqualTo("i64 8\n");
    assertThat(Run.of("fold", "--layout", "p:32:32", "-e", POINTER_SIZE).out())
        .isEqualTo("i64 4\n");
    assertThat(Run.withInput(module, "fold", "-").out()).isEqualTo("@g = i64 2\n");
    assertThat(Run.withInput(module, "fold", "-", "--target", "i686-linux-gnu").out())
        .isEqualTo("@g = i64 4\n");
  }

  @Test
  void strictModeGivesPoisonForABrokenFlag() {
    assertThat(Run.of("fold", "-e", "add nsw i8 127, 1").out()).isEqualTo("i8 -128\n");
    assertThat(Run.of("fold", "--strict", "-e", "add nsw i8 127, 1").out())
        .isEqualTo("i8 poison\n");
  }

  @Test
  void bytesHaveRelocationsAndWhatHasNoneIsReported() {
    String module =
        """
        @a = global { i8, ptr } { i8 42, ptr getelementptr (i8, ptr @a, i64 -4) }
        @huge = global [1099511627776 x i8] zeroinitializer
        @odd = global i64 xor (i64 ptrtoint (ptr @a to i64), i64 1)
        """;
    Run run = Run.withInput(module, "fold", "--bytes", "-");
    assertThat(run.out()).isEqualTo("@a = 2a000000000000000000000000000000 8:8:@a-4\n");
    assertThat(run.err()).contains("warning: @huge is left out", "warning: @odd is left out");
    assertThat(run.status()).isZero();
  }

  @Test
  void anEmittedModuleHoldsFoldedInitializersAndExpressions() {
    String module = "@g = global [1 x i8] [i8 mul (i8 2, i8 3)]";
    assertThat(Run.withInput(module, "fold", "--emit-llvm", "-", "-e", "shl i16 1, 4"))
        .isEqualTo(
            Run.success("@g = global [1 x i8] c\"\\06\"\n@expression.1 = constant i16 16\n"));
    assertThat(
            Run.withInput(
                "@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)",
                "fold",
                "--emit-llvm",
                "-"))
        .isEqualTo(
            new Run(1, "", "constir: error: @g: LLVM 22 does not allow mul in a constant\n"));
  }

  @Test
  void explanationsFollowTheResult() {
    assertThat(Run.of("fold", "--explain", "-e", "shl i32 1, 32").out())
        .startsWith("i32 poison\n  ; ")
        .contains("shift amount 32");
  }

  @Test
  void aGraphCaptionsEachResult() {
    assertThat(Run.of("fold", "--dot", TOUR).out())
        .startsWith("digraph")
        .containsOnlyOnce("label=\"ptr @name\"")
        .contains("label=\"@third()\"");
  }

  @Test
  void aHeavilySharedResultIsPrintedAsAFunction() {
    String module =
        IntStream.range(0, 200)
            .mapToObj(i -> String.format("%%x%d = add i64 %%x%d, %%x%2$d\n", i + 1, i))
            .collect(
                joining(
                    "",
                    "@g = external global i8 define i64 @f() { %x0 = ptrtoint ptr @g to i64\n",
                    "ret i64 %x200 }"));
    assertThat(Run.withInput(module, "fold", "-").out())
        .startsWith("define i64 @f() {\n")
        .hasLineCount(204);
  }

  @Test
  void badInputHasStatusOneAndAWarningDoesNot() {
    assertThat(Run.withInput("@a = global i8 1\n@b = global ptr @c", "fold", "-"))
        .isEqualTo(
            new Run(
                1,
                "",
                """
                <stdin>:2:17: error: '@c' is not defined
                @b = global ptr @c
                                ^
                """));
    assertThat(Run.of("fold", "no such.ll"))
        .isEqualTo(new Run(1, "", "constir: error: cannot read no such.ll: no such file\n"));
    Run wide = Run.of("fold", "-e", "i8 300");
    assertThat(wide).isEqualTo(new Run(0, "i8 44\n", wide.err()));
    assertThat(wide.err()).startsWith("<expression>:1:4: warning: ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "fold",
        "unfold",
        "fold - --unknown",
        "fold - --bytes --dot",
        "fold - --target z80",
        "fold - --layout q",
        "fold - --layout e --target wasm32"
      })
  void badUsageHasStatusTwo(String line) {
    Run run = Run.of(line.isEmpty() ? new String[0] : line.split(" ", -1));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith("constir: error: ").contains("--help");
  }

  @Test
  void aFailedWriteIsNotASuccess() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("disk full");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(Main.run(InputStream.nullInputStream(), full, err, "fold", TOUR)).isEqualTo(1);
    assertThat(err.toString(UTF_8))
        .isEqualTo("constir: error: cannot write the output: disk full\n");
  }

  @Test
  void helpListsTheOptions() {
    assertThat(Run.of("--help").out()).contains("fold", "Exit status");
    assertThat(Run.of("fold", "--help").out()).contains("--emit-llvm", "Examples");
  }
}
