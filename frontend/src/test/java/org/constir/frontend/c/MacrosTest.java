package org.constir.frontend.c;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.frontend.c.Reading.READER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.frontend.type.Target;
import org.constir.testing.Llvm;
import org.constir.text.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The macros of a header, through GCC's preprocessor and Clang's. */
class MacrosTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"cc", "clang-22"})
  void constantsAreListedInPlace(String program) throws IOException {
    TranslationUnit unit =
        read(
            program,
            """
            #define SIZE sizeof(struct s)
            #define PACKING 2
            #pragma pack(push, PACKING)
            struct s { char c; int i; };
            #define HALF \\
              0.5f
            #define QUOTE(x) #x
            #define TEXT QUOTE(a "b") "\\n"
            #define NONE ((void *)-1)
            #define X 1
            #pragma push_macro("X")
            #undef X
            #define X 2
            #pragma pop_macro("X")
            #define GONE 1
            #undef GONE
            #define OLD _Pragma("GCC warning \\"old\\"") -X
            enum { SAME = 3 };
            #define SAME SAME
            const char *raw = R"(
            #define INSIDE 1
            )";
            #define PACKING 2
            """);
    assertThat(unit.declarations().stream().map(MacrosTest::describe))
        .containsExactly(
            "1 SIZE (unsigned long) 6",
            "2 PACKING (int) 2",
            "4 struct s",
            "5 HALF (float) 0.5",
            "8 TEXT (char[7]) \"a \\\"b\\\"\\n\"",
            "9 NONE (void *) (void *)0xffffffffffffffff",
            "10 X (int) 1",
            "17 OLD (int) -1",
            "18 enum (unnamed)",
            "18 SAME = 3",
            "19 SAME (int) 3",
            "20 const char *raw");
    assertThat(unit.evaluate("raw").string()).contains("\n#define INSIDE 1\n");
    assertThat(unit.diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cc", "clang-22"})
  void aMacroThatIsNoConstantCostsOnlyItself(String program) throws IOException {
    List<String> bodies =
        List.of(
            "F(",
            "1 F(F(F(",
            "F OPEN",
            "OPEN",
            ")",
            "1 F(1, 2)",
            "PASTE(+, 1)",
            "PASTE(BAD, 0)",
            "don't",
            "\"",
            "\\ /**/",
            "# line 1",
            "",
            "int",
            "}",
            "1;",
            "(void)0",
            "1 / 0",
            "variable",
            "__LINE__",
            "QUOTE(__COUNTER__)",
            "__has_include(<",
            "_Pragma(",
            "_Pragma(\"GCC poison GOOD29\")",
            "_Pragma(\"pop_macro(\\\"F\\\")\")",
            "TWICE60",
            "F(".repeat(40),
            "F(".repeat(1000),
            "TWO(".repeat(60) + "1" + ")".repeat(60),
            "struct s { int i; }",
            "1) + (2",
            "BAD29",
            ") F(\")\"",
            "__has_attribute(",
            "__func__",
            "sizeof __PRETTY_FUNCTION__",
            "__builtin_LINE()",
            "__builtin_FILE()");
    StringBuilder text =
        new StringBuilder(
            """
            int variable = 1;
            #define F(x) x
            #define TWO(x) x x
            #define OPEN (
            #define PASTE(a, b) a##b
            #define QUOTED(x) #x
            #define QUOTE(x) QUOTED(x)
            #define TWICE0(x) x
            #define TWICE60 TWICE59(1)
            """);
    for (int i = 1; i < 60; i++) {
      text.append("#define TWICE%d(x) TWICE%d(x) TWICE%2$d(x)\n".formatted(i, i - 1));
    }
    for (int i = 0; i < bodies.size(); i++) {
      text.append("#define BAD%d %s\n#define GOOD%1$d F(%1$d)\n".formatted(i, bodies.get(i)));
    }
    TranslationUnit unit = read(program, text.toString());
    assertThat(unit.declarations(MacroDecl.class).stream().map(MacroDecl::toString))
        .containsExactlyElementsOf(
            IntStream.range(0, bodies.size()).mapToObj(i -> "#define GOOD" + i + " " + i).toList());
    assertThat(unit.diagnostics())
        .allMatch(each -> each.severity() == Diagnostic.Severity.WARNING)
        .filteredOn(each -> each.message().contains("'TWICE60' is not listed"))
        .singleElement()
        .returns(9, Diagnostic::line);
    assertThat(unit.find(TagDecl.class, "s")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cc", "clang-22"})
  void namesAndStringsAreKeptWhateverTheyHold(String program) throws IOException {
    TranslationUnit unit =
        read(
            program,
            """
            #define café 1
            #define TEXT "constir_start_1 constir_pragma constir_varies constir_end"
            """);
    assertThat(unit.declarations(MacroDecl.class).stream().map(MacroDecl::toString))
        .containsExactly(
            "#define café 1",
            "#define TEXT \"constir_start_1 constir_pragma constir_varies constir_end\"");
  }

  @Test
  void theNumberOfRunsDoesNotDependOnTheMacros() throws IOException {
    Llvm.require("cc");
    Path log = directory.resolve("runs");
    Preprocessor counting =
        Preprocessor.of(
            List.of("sh", "-c", "echo >>\"$0\"; exec cc -E -std=gnu2x \"$@\"", log.toString()));
    READER.readHeader(write("#define A 1\n"), counting);
    int few = Files.readAllLines(log).size();
    String many =
        IntStream.range(0, 300)
            .mapToObj(i -> "#define A%d %1$d\n#define B%1$d F(\n#define C%1$d F(,)\n".formatted(i))
            .collect(joining("", "#define F(x) x\n", ""));
    assertThat(READER.readHeader(write(many), counting).declarations()).hasSize(300);
    assertThat(Files.readAllLines(log).size() - few).isLessThanOrEqualTo(few);
  }

  @Test
  void thePreprocessorGetsTheTargetsOptions() throws IOException {
    Llvm.require("clang-22");
    Target target = Target.X86_64_LINUX.withOptions("-fshort-wchar", "-funsigned-char");
    Path header = write("#include <limits.h>\n#define LIMITS (__WCHAR_MAX__ + CHAR_MAX)\n");
    Preprocessor clang = Preprocessor.parse("clang-22 -E -ffreestanding --target=x86_64-linux-gnu");
    assertThat(
            describe(
                CReader.of(target)
                    .readHeader(header, clang)
                    .find(MacroDecl.class, "LIMITS")
                    .orElseThrow()))
        .isEqualTo("2 LIMITS (int) 65790");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CReader.of(Target.WASM32).readHeader(header, clang))
        .withMessageContaining("clang -E --target=wasm32");
  }

  @Test
  void packingFollowsAMacroEvenIfMacrosAreNotKept() throws IOException {
    Llvm.require("cc");
    Path file =
        write(
            "#define N 1\n#define P N\n#pragma pack(P)\nstruct { char c; int i; } s;\n#undef N\n");
    TranslationUnit unit = READER.read(Preprocessor.system().run(file, List.of()).file());
    assertThat(unit.evaluate("sizeof s")).hasToString("(unsigned long) 5");
    assertThat(unit.declarations(MacroDecl.class)).isEmpty();
  }

  private static String describe(CDeclaration declaration) {
    return declaration.line()
        + " "
        + (declaration instanceof MacroDecl macro
            ? macro.name() + " " + macro.value()
            : declaration);
  }

  private TranslationUnit read(String program, String text) throws IOException {
    Llvm.require(program);
    return READER.readHeader(write(text), Preprocessor.parse(program + " -E").define("GIVEN=1"));
  }

  private Path write(String text) throws IOException {
    return Files.writeString(directory.resolve("a b.h"), text);
  }
}
