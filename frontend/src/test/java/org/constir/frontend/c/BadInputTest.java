package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.frontend.c.Reading.valuesOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.constir.frontend.eval.Limits;
import org.constir.text.LlvmWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Bad input gets one positioned error and loses nothing else; large input works. */
class BadInputTest {
  private static final int MANY = 100_000;
  private static final CReader IMPATIENT =
      Reading.READER.withLimits(Limits.DEFAULT.withSteps(100_000));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int a = nope;                            | 1:9: unknown name 'nope'
          foo bar(int x) { return 1; }             | 1:1: unknown type name 'foo'
          static foo *a;                           | 1:8: unknown type name 'foo'
          int f(foo);                              | 1:7: unknown type name 'foo'
          int a = (1;                              | 1:11: expected ')', not ';'
          int a[] = {1, 2;                         | 1:16: expected '}', not ';'
          char *a = "open;                         | 1:11: missing closing "
          int a = “1”;                             | 1:9: stray character U+201C
          }                                        | 1:1: expected a declaration, not '}'
          struct s { struct s inner; };            | 1:21: field 'inner' has incomplete type
          struct s { int a; } __attribute__((aligned(3))) a; | 1:36: the alignment 3
          int *a = 1.5;                            | 1:6: cannot convert 'double' to 'int *'
          int a; int a = {.x = 1};                 | 1:17: 'int' has no member named 'x'
          enum { A, B = nope };                    | 1:15: unknown name 'nope'
          static_assert(1 > 2, "order");           | 1:1: static assertion failed: order
          _BitInt(2000000000) a;                   | 1:19: the width of _BitInt
          char a[1ull << 62];                      | 1:6: an array of 4611686018427387904
          _Decimal32 a;                            | 1:1: '_Decimal32' is not a supported type
          int a = __builtin_ia32_rdtsc();          | 1:9: unsupported builtin
          struct [[gnu::scalar_storage_order("big-endian")]] s { int x; }; | 1:15: the attribute
          `#pragma STDC FENV_ROUND FE_UPWARD`      | 1:9: a rounding mode
          int f() { for (;;); } int a = f();       | steps
          int f() { return f(); } int a = f();     | 1:18: calls nest deeper
          int f() { char t[1l << 40]; return t[1] = 1; } int a = f(); | bytes of memory
          int f(int n) { int t[n]; return 1; } int a = f(1); | 1:22: in 'f': variable-length
          int f(int n, int t[n++]) { return n; }   | 1:20: variable-length arrays
          int f() { asm("nop"); return 1; } int a = f();     | 1:11: inline assembly
          int f() { int x [[gnu::cleanup(g)]]; } int a = f(); | the attribute 'cleanup'
          int f() { return 1 +; } int a = f();     | 1:21: in 'f': expected an expression
          """)
  void reportsOneErrorAndKeepsTheRest(String line, String error) {
    Reading reading = Reading.of(IMPATIENT.read(line + "\nint after = 1;"));
    assertThat(reading.errors()).singleElement().asString().contains(error);
    assertThat(reading.values()).containsExactly("int after = 1");
  }

  @Test
  void keepsTheOtherDeclaratorsAndSurvivesAMissingSemicolon() {
    Reading reading = Reading.of("int a = f(1, 2), b = 2\nint c = 3;");
    assertThat(reading.errors())
        .containsExactly("1:9: unknown name 'f'", "1:22: expected ';' after '2'");
    assertThat(reading.values()).containsExactly("int b = 2", "int c = 3");
  }

  @Test
  void nothingIsGuessedAfterARefusal() {
    Reading reading =
        Reading.of(
            """
            enum { A, B = nope }; int a = sizeof A;
            #pragma pack(PACKING)
            struct s { char c; int i; }; int b = sizeof(struct s);
            """);
    assertThat(reading.values()).isEmpty();
    assertThat(reading.errors()).hasSize(5);
  }

  @Test
  void warnsThatAMacroInPragmaPackIsALabel() {
    assertThat(Reading.READER.read("#pragma pack(push, PACKING)").diagnostics())
        .singleElement()
        .asString()
        .contains("1:20: warning: 'PACKING' is taken for a label", "PACKING)\n");
  }

  @Test
  void stopsAtADirectiveThatNeedsThePreprocessor() {
    Reading reading = Reading.of("int a = 1;\n#if 0\nint b = 2;\n#endif\n");
    assertThat(reading.values()).containsExactly("int a = 1");
    assertThat(reading.errors()).singleElement().asString().startsWith("2:2: this directive needs");
  }

  @Test
  void everyTruncationIsAnErrorOrEndsBetweenDeclarations() {
    String text = "struct s { int a : 3; } v = {.a = 'c'}; int f(int x) { return x /* c */; }";
    for (int length = 1; length < text.length(); length++) {
      String start = text.substring(0, length);
      assertThat(Reading.of(start).errors().isEmpty())
          .as(start)
          .isEqualTo(start.strip().endsWith("};"));
    }
  }

  static Stream<String> deepTexts() {
    return Stream.of(
        "int a = " + nest("(", "1", ")") + ";",
        "int a = " + nest("- ", "1", "") + ";",
        "int a = " + nest("(int)", "1", "") + ";",
        "int a = " + nest("sizeof ", "1", "") + ";",
        "int a = " + nest("1 ? ", "1", " : 0") + ";",
        "int a = " + nest("__builtin_abs(", "1", ")") + ";",
        "int a = " + nest("_Generic(0, int: ", "1", ")") + ";",
        "int a = " + nest("(int){", "1", "}") + ";",
        "int a = " + nest("({ int x = ", "1", "; x; })") + ";",
        "int a = " + nest("sizeof(char[", "1", "])") + ";",
        "int a = " + nest("sizeof(enum { A = ", "1", "})") + ";",
        "int a = " + nest("{", "1", "}") + ";",
        "int " + nest("(", "a", ")") + ";",
        "int " + nest("*", "a", "") + ";",
        "int " + nest("", "a", "[1]") + ";",
        "void f" + nest("(int (*)", "(void)", ")") + ";",
        nest("typeof(", "int", ")") + " a;",
        nest("alignas(", "int", ") int") + " a;",
        nest("struct { ", "int x;", "} m;"),
        "int f(int x) { " + nest("x = ", "1", "") + "; } int a = f(1);",
        "int f() " + nest("{", "return 1;", "}") + " int a = f();",
        "int f() { " + nest("if (1) ", "return 1;", "") + " } int a = f();",
        "int f() { " + nest("for (;;) ", "return 1;", "") + " } int a = f();");
  }

  private static String nest(String open, String inner, String close) {
    int depth = open.length() <= 2 ? MANY : CReader.MAX_NESTING + 1;
    return open.repeat(depth) + inner + close.repeat(depth);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("deepTexts")
  void refusesDeepNesting(String text) {
    Reading reading = Reading.of(text + "\nint after = 1;");
    assertThat(reading.errors()).singleElement().asString().contains("nested more than");
    assertThat(reading.values()).containsExactly("int after = 1");
  }

  @Test
  void nestsUpToTheLimit() {
    int depth = CReader.MAX_NESTING - 1;
    assertThat(valuesOf("int a = " + "(1 + ".repeat(depth) + "1" + ")".repeat(depth) + ";"))
        .containsExactly("int a = " + CReader.MAX_NESTING);
  }

  @Test
  void chainsHaveNoLimit() {
    assertThat(valuesOf("int a = 1" + " + 1".repeat(MANY - 1) + ";"))
        .containsExactly("int a = 100000");
    assertThat(valuesOf("int a = " + "0 ? 1 : ".repeat(MANY / 10) + "2;"))
        .containsExactly("int a = 2");
    assertThat(
            valuesOf(
                "int f(int x) { "
                    + "if (x) x--; else ".repeat(MANY / 10)
                    + "return 3; } int a = f(0);"))
        .containsExactly("int a = 3");
  }

  @Test
  void aTerabyteOfZerosTakesNoMemory() {
    TranslationUnit unit = Reading.READER.read("char a[1l << 40], b[1l << 40] = {[5] = 1};");
    assertThat(LlvmWriter.toText(unit.module()))
        .contains("@a = global [1099511627776 x i8] zeroinitializer")
        .hasSizeLessThan(20_000);
  }

  @Test
  void absurdLiteralsAreQuick() {
    assertThat(valuesOf("double a = 1e999999999999999999999, b = 0." + "0".repeat(MANY) + "1;"))
        .containsExactly("double a = inf", "double b = 0.0");
    assertThat(Reading.of("int a = " + "9".repeat(10 * MANY) + ";").errors())
        .containsExactly("1:9: an integer literal may have at most 20000 digits");
  }

  @Test
  void damagedTextGivesOnlyPositionedErrors() throws IOException {
    List<String> lines = Files.readAllLines(Path.of("src/test/resources/c/constructs.txt"));
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      String first = lines.get(random.nextInt(lines.size()));
      String second = lines.get(random.nextInt(lines.size()));
      String text =
          (first.substring(0, random.nextInt(first.length() + 1))
                  + second.substring(random.nextInt(second.length() + 1)))
              .replace('¶', '\n');
      TranslationUnit unit = IMPATIENT.read(text);
      assertThat(Reading.of(unit).errors()).as(text).noneMatch(error -> error.startsWith("0:"));
      assertThat(LlvmWriter.toText(unit.module())).as(text).contains("target triple");
    }
  }
}
