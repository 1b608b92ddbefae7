package org.constir.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.constir.testing.Llvm;
import org.constir.text.LlvmReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvalCommandTest {
  private static final String SUM =
      "int f(int n) { char t[4096]; t[0] = 1; return n ? f(n - 1) + t[0] : 0; } int a = f(20);";

  @TempDir Path directory;

  @Test
  void evaluatesExpressionsForATarget() {
    assertThat(Run.of("eval", "-e", "(char)-1", "-e", "-1ul", "--target", "armv7-linux-gnueabihf"))
        .isEqualTo(Run.success("(char) 255\n(unsigned long) 4294967295\n"));
  }

  @Test
  void printsVariablesAndEnumeratorsOfAPreprocessedFile() throws IOException {
    String file = write("a b.i", "enum { A = 2 }; extern int e; static short s[] = {A};");
    assertThat(Run.of("eval", file, "--cpp", "no-such-program"))
        .isEqualTo(Run.success("int A = 2\nshort s[1] = {2}\n"));
    assertThat(Run.of("eval", file, "-e", "sizeof s + A"))
        .isEqualTo(Run.success("(unsigned long) 4\n"));
  }

  @Test
  void aFailureIsReportedAndTheRestIsPrinted() {
    assertThat(Run.withInput("int a = 1 / 0, b = 2;", "eval", "-"))
        .isEqualTo(
            new Run(
                1,
                "int b = 2\n",
                """
                <stdin>:1:11: error: division of 1 by zero
                int a = 1 / 0, b = 2;
                          ^
                """));
    Run run = Run.of("eval", "-e", "1 +", "-e", "2");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEqualTo("(int) 2\n");
  }

  @Test
  void cutsAFloodOfErrorsShort() {
    Run run = Run.withInput("int a = ;\n".repeat(150), "eval", "-");
    assertThat(run.err()).hasLineCount(301).endsWith("50 more errors are not shown\n");
  }

  @Test
  void emitsAModuleThatReadsBack() {
    Run run = Run.withInput("const char *é asm(\"a \\\"b\") = \"x\";", "eval", "-", "--emit-llvm");
    assertThat(new LlvmReader().readModule(run.out()).context().global("a \"b")).isPresent();
    assertThat(Run.of("eval", "-e", "1.5f", "--emit-llvm").out())
        .contains("@.value = internal global float 1.500000e+00");
  }

  @Test
  void namesStructsInAModule() {
    assertThat(Run.withInput("struct s { int i; } a = {1};", "eval", "-", "--emit-llvm").out())
        .contains("%struct.s = type { i32 }", "global %struct.s { i32 1 }");
  }

  @Test
  void printsBytecode() {
    assertThat(Run.withInput(SUM, "eval", "-", "--bytecode").out()).contains("a:\n", "f:\n");
  }

  @Test
  void strictRefusesOverflow() {
    assertThat(Run.of("eval", "-e", "1 << 40").status()).isZero();
    assertThat(Run.of("eval", "-e", "1 << 40", "--strict").status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--max-steps=19", "--max-total-steps=19", "--max-depth=19", "--max-memory=19000"})
  void eachLimitHasAFlag(String flag) {
    assertThat(Run.withInput(SUM, "eval", "-")).isEqualTo(Run.success("int a = 20\n"));
    Run run = Run.withInput(SUM, "eval", "-", flag);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("limit of 19");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "eval",
        "eval -e 1 --emit-llvm --bytecode",
        "eval -e 1 --target z80",
        "eval -e 1 --max-steps=-1",
        "eval -e 1 -D=3",
        "eval -e 1 --max-total-steps=-1",
        "eval -e 1 --cpp=cc\t-fshort-enums",
        "eval -e 1 --cpp='cc"
      })
  void refusesBadUsage(String line) {
    Run run = Run.of(line.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("constir: error: ");
  }

  @Test
  void saysThatThePreprocessorIsMissing() throws IOException {
    Run run = Run.of("eval", write("a.c", "int a;"), "--cpp", "no-such-program -E");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("cannot start the preprocessor 'no-such-program -E'");
  }

  @Nested
  class WithTheSystemsPreprocessor {
    @BeforeEach
    void needsCc() {
      Llvm.require("cc");
    }

    @Test
    void expressionsSeeMacrosTypesAndEnumerators() throws IOException {
      write("my include/types.h", "\uFEFF#pragma once\r\ntypedef short word; enum { TWO = 2 };");
      String file = write("it's.h", "#include <types.h>\n#define TIMES(x) (word)((x) * N) // end");
      String include = directory.resolve("my include").toString();
      Run run =
          Run.of("eval", file, "-I", include, "-DN=1'000", "-e", "TIMES(TWO)", "-e", "N // n");
      assertThat(run.out()).isEqualTo("(short) 2000\n(int) 1000\n");
      assertThat(Run.of("eval", "types.h", "-I", include).out()).isEqualTo("int TWO = 2\n");
    }

    @Test
    void argumentsNeverMeetAShell() {
      Run run = Run.of("eval", "-DTEXT=\"$(x); `y` *\"", "-e", "TEXT");
      assertThat(run.out()).isEqualTo("(char[12]) \"$(x); `y` *\"\n");
    }

    @Test
    void anExpressionCannotHoldADirective() throws IOException {
      Run run = Run.of("eval", write("a.c", ""), "-e", "1\n#define X");
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.err()).contains("<expression>:2:1: error: an expression cannot hold '#'");
    }

    @Test
    void diagnosticsNameTheOriginalFileAndLine() throws IOException {
      String header = write("bad.h", "/* one\n two */\n  int a = nope;\n");
      Run run = Run.of("eval", write("a.c", "#include \"bad.h\"\nint b = 1;\n"));
      assertThat(run.err()).contains(header + ":3:11: error: unknown name 'nope'");
      assertThat(run.out()).isEqualTo("int b = 1\n");
    }

    @Test
    void passesOnThePreprocessorsErrors() throws IOException {
      Run run = Run.of("eval", write("a.c", "int a;\n#error out of luck\n"));
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.err()).contains("a.c:2:", "out of luck");
      assertThat(run.out()).isEmpty();
    }

    @Test
    void warnsThatItIsForAnotherTarget() throws IOException {
      Run run = Run.of("eval", write("a.c", "long a = 1;"), "--target", "wasm32");
      assertThat(run.err()).contains("warning", "another target than wasm32");
      assertThat(run.out()).isEqualTo("long a = 1\n");
    }

    @Test
    void namesWhatIsWrongWithAFile() throws IOException {
      Path wide = Files.writeString(directory.resolve("wide.c"), "int a;", UTF_16);
      assertThat(Run.of("eval", wide.toString()).err()).contains("UTF-16");
      assertThat(Run.of("eval", "absent.c").err()).contains("cannot read absent.c: no such file");
      assertThat(Run.of("eval", directory.toString()).err()).contains("not a regular file");
    }
  }

  private String write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }
}
