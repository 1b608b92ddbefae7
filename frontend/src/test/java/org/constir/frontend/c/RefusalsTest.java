package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.constir.frontend.c.Reading.READER;

import java.util.List;
import org.constir.text.Diagnostic;
import org.constir.text.SourceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Clang gives a meaning and the reader does not is refused, with all that depends on it. */
class RefusalsTest {
  private static final String UPWARD = "#pragma STDC FENV_ROUND FE_UPWARD\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "float x = 0.7f;",
        "float x = 16777217;",
        "struct { int i; float f; } x = {1, 16777217};",
        "_Complex float x = 16777217;",
        "enum { x = (int) (float) 16777217 };",
        "static int f(float a) { return 0; } enum { x = f(16777217) };",
        "static float f(void) { return 16777217; } int x = (f(), 1);",
        "static int f(void) { float a = 16777217; return 1; } int x = f();"
      })
  void noFloatHasAValueAfterARefusedPragma(String declaration) {
    for (String pragma : List.of(UPWARD, "#pragma clang fp contract(on) eval_method(double)\n")) {
      Reading reading =
          Reading.of("float before = 0.5;\n" + pragma + declaration + "int after = 2;");
      assertThat(reading.values()).containsExactly("float before = 0.5", "int after = 2");
      assertThat(reading.errors().get(1)).contains("a #pragma that was refused");
    }
  }

  @Test
  void aRefusedPragmaEndsWhereClangEndsIt() {
    for (String region :
        List.of(
            UPWARD + "#pragma STDC FENV_ROUND FE_DYNAMIC\n",
            "#pragma float_control(push)\n" + UPWARD + "#pragma float_control(pop)\n",
            "void f(void) {\n" + UPWARD + "}\n")) {
      assertThat(Reading.of(region + "float x = 0.5;").values()).containsExactly("float x = 0.5");
    }
    String reset = "void f(void) {\n#pragma STDC FENV_ROUND FE_TONEAREST\n}\n";
    assertThat(Reading.of(UPWARD + reset + "float x = 0.5;").values()).isEmpty();
    assertThatExceptionOfType(SourceException.class)
        .isThrownBy(() -> READER.read(UPWARD).evaluate("0.7f"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#pragma scalar_storage_order big-endian\n#pragma pack()\nstruct s { int i; }; int x = sizeof(struct s);",
        "#pragma pack(1);\nstruct s { int i; }; int x = sizeof(struct s);",
        "#pragma options align=mac68k\nstruct s { int i; }; int x = sizeof(struct s);",
        "#pragma clang attribute push(__attribute__((loader_uninitialized)), apply_to = variable)\nint x;",
        "int f(void *const p __attribute__((pass_object_size(0)))); void *x = f;",
        "int f(void) __attribute__((target(\"default\"))); void *x = f;",
        "int x = sizeof(int __attribute__((mode(QI))));",
        "int x = sizeof(int __attribute__((address_space(0))) *);",
        "int x __attribute__((copy(y)));",
        "int x = sizeof(void (*)(void *p __attribute__((swift_context))));",
        "void f(int *__ptrauth); void *x = f;",
        "static int w __attribute__((weakref)); int *x = &w;",
        "static int f(int n, int a[n][n][n]) { return sizeof *a; } int x = f(1, 0);",
        "static int f(int n, int a[n][2][n]) { return a + 1 == a; } int x = f(1, 0);"
      })
  void noValueIsGuessed(String text) {
    Reading reading = Reading.of(text);
    assertThat(reading.values()).isEmpty();
    assertThat(reading.errors()).isNotEmpty();
  }

  @Test
  void anAttributeThatClangIgnoresGetsAWarning() {
    assertThat(READER.read("struct [[clang::packed]] s { int i; };").diagnostics())
        .singleElement()
        .matches(each -> each.severity() == Diagnostic.Severity.WARNING);
  }

  @Test
  void aTransparentUnionTakesAMemberAsItsArgument() {
    String union = "typedef union { const char *s; int *i; } U __attribute__((transparent_union));";
    assertThat(Reading.valuesOf(union + "static int f(U u) { return u.s[1]; } int x = f(\"ab\");"))
        .containsExactly("int x = 98");
    assertThat(Reading.of(union + "int f(int *); int f(U u) { return 1; } int x = f(0);").errors())
        .singleElement()
        .asString()
        .contains("is called as");
  }
}
