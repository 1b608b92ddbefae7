package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.frontend.c.Reading.valuesOf;

import org.constir.frontend.type.Target;
import org.junit.jupiter.api.Test;

/** What Clang's C23 cannot judge: older C, GCC's own extensions, and calls that C++ forbids. */
class BeyondClangTest {
  @Test
  void aProgramMayDeclareItsOwnBool() {
    assertThat(valuesOf("typedef int bool; enum { false, true }; bool a = 2 * true;"))
        .containsExactly("int false = 0", "int true = 1", "int a = 2");
  }

  @Test
  void oldStyleDefinitionsConvertTheirPromotedArguments() {
    assertThat(
            valuesOf(
                """
                f(a, b, c) char a; float b; { return a + (b == 0.1f) + c; }
                int g(short); int g(s) short s; { return s; }
                int x = f(257, 0.1, 10), y = g(65538);
                """))
        .containsExactly("int x = 12", "int y = 2");
  }

  @Test
  void aFunctionWithoutAPrototypeTakesThePromotedArguments() {
    Reading reading =
        Reading.of(
            """
            int twice(); int twice(int n) { return 2 * n; }
            static int (*const old)() = twice;
            int right = old((char)4), wrong = old(4.0);
            """);
    assertThat(reading.values()).endsWith("int right = 8");
    assertThat(reading.errors())
        .containsExactly("3:35: 'int twice(int)' is called as a 'int (double)'");
  }

  @Test
  void readsGccsFloatTypesAndGlibcsTypedefsForThem() {
    assertThat(
            valuesOf(
                """
                _Float32 a = 0.5f32; _Float64x b = __builtin_huge_valf64x(); _Float128 c = 2.0f128;
                _Complex _Float64 d = 1.0f64i; int e = _Generic(a, float: 1, _Float32: 1);
                typedef double _Float32x;
                """))
        .containsExactly(
            "float a = 0.5",
            "long double b = inf",
            "__float128 c = 2.0",
            "_Complex double d = 0.0 + 1.0i",
            "int e = 1");
  }

  @Test
  void readsMicrosoftsKeywords() {
    String text =
        """
        __declspec(align(16)) struct s { unsigned __int8 c; };
        __declspec(dllimport noreturn) void __stdcall f(void);
        typedef struct s __unaligned *__ptr64 pointer;
        void g(void); static __forceinline void g(void) {}
        __int64 a = sizeof(struct s);
        """;
    assertThat(Reading.of(CReader.of(Target.X86_64_WINDOWS).read(text)).values())
        .containsExactly("long long a = 16");
  }

  @Test
  void aBodyThatIsNotCalledMayHoldAnything() {
    assertThat(
            valuesOf(
                """
                int unused(int n) { int t[n]; __asm__("nop"); return __builtin_ia32_x(@, 1.0df); }
                int __attribute__((overloadable)) twin(int x) { return x; }
                int __attribute__((overloadable)) twin(float x) { return x; }
                int a = 1;
                """))
        .containsExactly("int a = 1");
  }

  @Test
  void runsGotoWithLocalLabels() {
    assertThat(
            valuesOf(
                """
                int f(int n) {
                  int sum = 0;
                again:
                  sum += ({ __label__ done; int x = n; if (x & 1) goto done; x = 0; done: x; });
                  { __label__ done; if (--n) goto again; goto done; sum = 0; done: }
                  return sum;
                }
                int a = f(5);
                """))
        .containsExactly("int a = 9");
  }

  @Test
  void aVariableLengthParameterIsAPointer() {
    assertThat(valuesOf("int f(int n, int t[n]) { return t[n - 1]; } int a = f(2, (int[]){4, 5});"))
        .containsExactly("int a = 5");
  }

  @Test
  void aSecondDefinitionReplacesGnusExternInline() {
    assertThat(
            valuesOf(
                """
                extern inline __attribute__((gnu_inline)) int f(void) { return 1; }
                int f(void) { return 2; }
                int a = f();
                """))
        .containsExactly("int a = 2");
  }

  @Test
  void compoundLiteralsMayHaveAStorageClass() {
    assertThat(
            valuesOf(
                """
                const int *f(void) { return (static const int[]){7, 8}; }
                int a = f()[1] + (constexpr int){1};
                """))
        .containsExactly("int a = 9");
  }

  @Test
  void readsNeonsVectors() {
    String text =
        "typedef __attribute__((neon_vector_type(16))) __mfp8 bytes; int a = alignof(bytes);";
    assertThat(Reading.of(CReader.of(Target.AARCH64_LINUX).read(text)).values())
        .containsExactly("int a = 16");
  }

  @Test
  void offsetofNeedsNoHeader() {
    assertThat(valuesOf("int a = offsetof(struct { char c; int i; }, i);"))
        .containsExactly("int a = 4");
  }
}
