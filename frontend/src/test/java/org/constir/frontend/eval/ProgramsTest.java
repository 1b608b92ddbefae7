package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.constir.frontend.c.CReader;
import org.constir.frontend.c.CValue;
import org.constir.frontend.c.TranslationUnit;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.Targets;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole functions in C, which reach the steps on pointers and memory that expressions do not. */
final class ProgramsTest {
  /** Also C++, once each {@code static} is {@code constexpr}. */
  static final String PROGRAMS =
      """
      struct node { int value; struct node *next; };
      static int reversed(void) {
        struct node pool[9] = {}, *head = 0, *back = 0;
        for (int i = 0; i < 9; i++) pool[i].value = i, pool[i].next = head, head = &pool[i];
        while (head) { struct node *n = head->next; head->next = back; back = head; head = n; }
        int digits = 0;
        for (; back != 0; back = back->next) digits = digits * 10 + back->value;
        return digits;
      }

      static void swap(short *a, short *b) { short t = *a; *a = *b; *b = t; }
      static bool less(long long a, long long b) { return a < b; }
      static void sort(short *low, short *high, bool (*before)(long long, long long)) {
        if (high - low < 2) return;
        short *middle = low;
        for (short *p = low + 1; p < high; p++) if (before(*p, *low)) swap(++middle, p);
        swap(low, middle);
        sort(low, middle, before);
        sort(middle + 1, high, before);
      }
      static int sorted(void) {
        short a[40] = {};
        unsigned seed = 1;
        for (unsigned char i = 0; i < 40; i++) a[i] = (seed = seed * 1103515245 + 12345) >> 16;
        sort(a, a + 40, less);
        return a[0] + 3 * a[20] - a[39];
      }

      struct __attribute__((packed)) bits { int a : 3; unsigned b : 19; long long c : 63; bool d : 1; };
      static long long bit_fields(void) {
        struct bits x = {};
        long long sum = 0;
        for (int i = 0; i < 50; i++) {
          sum += x.a = i;
          x.b += i * 40503u;
          x.c = x.c * -2 + x.a--;
          x.d ^= 1;
          sum += x.a + x.b + x.c + x.d;
        }
        return sum;
      }

      struct point { float x; double y; const char *name; };
      static const short weights[3] = {-300, 7, 1000};
      static struct point moved(struct point p, int i) { p.x += weights[i % 3]; p.y = p.y / 2 + *p.name++; return p; }
      static int by_value(void) {
        struct point p = {0.5f, 1, "uniqued"}, q = p;
        for (int i = 0; *p.name; i++) p = moved(p, i);
        return p.x * 2 + p.y + (p.name - q.name) + q.x;
      }

      static unsigned long long widened(void) {
        signed char c = -3; unsigned char u = 253; unsigned w = -1; long long m[2][3] = {};
        for (int i = 0; i < 6; i++) m[i / 3][i % 3] = i & 1 ? c * i + w : (u << i) - (long long)w;
        return (unsigned long long)c / u + (unsigned)c + m[1][2] + m[0][2] + (c < w) + (c < u);
      }
      """;

  static final List<String> CALLS =
      List.of("reversed()", "sorted()", "bit_fields()", "by_value()", "widened()");

  static List<Target> targets() {
    return Targets.MAIN;
  }

  @Tag("exhaustive")
  @ParameterizedTest
  @FieldSource("org.constir.frontend.testing.Targets#OTHERS")
  void haveClangsValuesOnOtherTargets(Target target) {
    haveClangsValuesInBothModes(target);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void haveClangsValuesInBothModes(Target target) {
    Clang.require();
    StringBuilder source = new StringBuilder(PROGRAMS.replace("static ", "constexpr "));
    for (CReader reader : List.of(CReader.of(target), CReader.of(target).strict())) {
      TranslationUnit unit = reader.read(PROGRAMS);
      for (String call : CALLS) {
        CValue value = unit.evaluate("(unsigned long long)" + call);
        assertThat(value.diagnostics()).isEmpty();
        source.append("static_assert(" + call + " == " + value.integer().orElseThrow() + "ull);\n");
      }
    }
    assertThat(
            Clang.run(target, Language.CXX, source.toString(), "-fsyntax-only", "-w").diagnostics())
        .isEmpty();
  }

  private static Evaluation run(CReader reader, String body) {
    return reader.read("int f(void) { " + body + " }").evaluate("f()").evaluation();
  }

  /** The lifetime of an object in C starts on entry to its block, not at its declaration. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "int n = 0, *p = 0; again:; int x = n; if (!n++) { p = &x; goto again; } return p == &x;",
        "int n = 0, *p = 0, *q; again: q = p, p = &(int){n++}; if (n < 2) goto again; return *q;"
      })
  void aJumpBackFindsTheSameObject(String body) {
    assertThat(run(CReader.of(Target.X86_64_LINUX).strict(), body)).hasToString("1");
  }

  @Test
  void onlyInitializerModeShiftsIntoTheSignBit() {
    String body = "int one = 1; return one << 31;";
    CReader reader = CReader.of(Target.X86_64_LINUX);
    assertThat(run(reader, body)).hasToString("-2147483648");
    assertThat(run(reader.strict(), body).failure())
        .map(EvalDiagnostic::kind)
        .contains(Kind.OVERFLOW);
  }

  @Test
  void anAddressInAnIntegerCannotBeWidened() {
    TranslationUnit unit =
        CReader.of(Target.I386_LINUX)
            .read(
                "int x; long long f(int a) { long long wide = a; return wide; } long long g(int a)"
                    + " { return a + 1ll; }");
    for (String call : List.of("f((int)&x)", "g((int)&x)")) {
      assertThat(unit.evaluate(call).evaluation().failure())
          .map(EvalDiagnostic::kind)
          .contains(Kind.UNKNOWN_ADDRESS);
    }
  }

  @Test
  void wideIntegersInFramesCountAsMemory() {
    String source = "typedef _BitInt(1 << 20) wide; wide f(wide x) { return f(x + 1) + x; }";
    CReader reader =
        CReader.of(Target.X86_64_LINUX).withLimits(Limits.DEFAULT.withMemoryBytes(1 << 22));
    assertThat(reader.read(source).evaluate("f(0)").evaluation().failure())
        .map(EvalDiagnostic::kind)
        .contains(Kind.MEMORY_LIMIT);
  }
}
