package org.constir.frontend.c;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.frontend.c.Reading.READER;
import static org.constir.frontend.c.Reading.valuesOf;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.constir.frontend.eval.Limits;
import org.constir.frontend.type.Target;
import org.constir.number.ApFloat;
import org.constir.number.FloatFormat;
import org.constir.number.MathFunction;
import org.constir.testing.Llvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The functions of math.h in initializers. The values are GCC's, since Clang folds none. */
class MathCallsTest {
  private static final String SIN = "double sin(double);\n";

  private final Random random = new Random(Long.getLong("constir.seed", 1));

  @Test
  void foldsAndRefusesWhatGccDoes() {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "long double must be x86's");
    List<String> calls = new ArrayList<>();
    for (int round = 0; round < Integer.getInteger("constir.cases", 10); round++) {
      addCalls(calls, "f", FloatFormat.FLOAT);
      addCalls(calls, "", FloatFormat.DOUBLE);
      addCalls(calls, "l", FloatFormat.X86_FP80);
    }
    TranslationUnit unit = READER.newUnit();
    StringBuilder claims = new StringBuilder();
    for (String call : calls) {
      CValue value = unit.evaluate("(long double) " + call);
      String claim = "!__builtin_constant_p(%s)".formatted(call);
      if (value.isConstant()) {
        String number = value.floating().orElseThrow().toHexString() + "L";
        claim = "__builtin_constant_p(%s) && IS(%s, %s)".formatted(call, call, number);
      }
      claims.append("_Static_assert(%s, \"%s\");\n".formatted(claim, claim));
    }
    String is =
        "#define IS(a, b) (a == b && __builtin_copysignl(1, a) == __builtin_copysignl(1, b))\n";
    // GCC folds an initializer as if nothing could trap.
    assertThat(
            Llvm.tryRun(
                is + claims,
                "gcc",
                "-xc",
                "-w",
                "-fsyntax-only",
                "-fno-trapping-math",
                "-fno-diagnostics-show-caret"))
        .isEmpty();
  }

  private void addCalls(List<String> calls, String suffix, FloatFormat format) {
    List<String> shapes = new ArrayList<>();
    Stream.of(MathFunction.values())
        .forEach(function -> shapes.add(function.cName() + " " + "x".repeat(function.arity())));
    Stream.of("sqrt floor ceil trunc round roundeven logb ilogb lround llround fabs".split(" "))
        .forEach(name -> shapes.add(name + " x"));
    Stream.of("fmod remainder fdim nextafter nexttoward fmin fmax copysign".split(" "))
        .forEach(name -> shapes.add(name + " xx"));
    shapes.addAll(List.of("fma xxx", "ldexp xn", "scalbn xn", "scalbln xn"));
    for (String shape : shapes) {
      int space = shape.indexOf(' ');
      calls.add(
          shape
              .substring(space + 1)
              .chars()
              .mapToObj(kind -> kind == 'x' ? real(format) + suffix : integer(format))
              .collect(
                  joining(", ", "__builtin_" + shape.substring(0, space) + suffix + "(", ")")));
    }
  }

  private String integer(FloatFormat format) {
    return String.valueOf(random.nextInt(-format.maxExponent(), format.maxExponent()));
  }

  /** Finite numbers, many of which take a result to the edge of the range. */
  private String real(FloatFormat format) {
    ApFloat value = ApFloat.of(random.nextDouble(0.5, 1)).convert(format);
    int lowest = format.minExponent() - format.precision();
    ApFloat chosen =
        switch (random.nextInt(8)) {
          case 0 -> ApFloat.of(random.nextInt(6) / 2.0);
          case 1 -> value.scaleB(random.nextInt(lowest, format.minExponent() + 2));
          case 2 -> value.scaleB(random.nextInt(lowest, format.maxExponent()));
          case 3 ->
              ApFloat.of(
                  (format.maxExponent() + random.nextDouble(-3, 9))
                      * (random.nextBoolean() ? 1 : Math.log(2)));
          default -> value.scaleB(random.nextInt(-2, 6));
        };
    return (random.nextInt(3) == 0 ? "-" : "") + chosen.convert(format).toHexString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      double sin(double);                      | sin(1)              | 0.8414709848078965
      float powf(float, float);                | powf(2, 0.5)        | 1.4142135381698608
      long long llroundl(long double);         | llroundl(-2.5)      | -3.0
      double fabs(double), nan(const char *);  | fabs(-2) + __builtin_isnan(nan("")) | 3.0
      _Float128 sqrtf128(_Float128);           | sqrtf128(2)         | 1.4142135623730951
      double sin(double) __asm__("other");     | (sin)(1e-310)       | 1e-310
      double sin(double x) { return 5; }       | sin(1) + __builtin_sin(0) | 5.0
      double exp(double); double f(double x) { return exp(x); } | f(1) | 2.718281828459045
      ;                                        | __builtin_exp(-__builtin_inf()) | 0.0
      ;                                        | __builtin_rint(2.5) + __builtin_lrint(3.5) | 6.0
      """)
  void foldsTheLibrarysFunctions(String declaration, String call, String value) {
    assertThat(valuesOf(declaration + "double x = " + call + ";"))
        .containsExactly("double x = " + value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sqrt(-1)     | sqrt(-1.0) is a domain error
      lround(1e30) | lround(1e+30) is a domain error
      log(0)       | log(0.0) is a pole error
      ldexp(1, 2000) | ldexp(1.0, 2000) overflows
      exp(-740)    | exp(-740.0) underflows
      """)
  void anErrorIsNotConstant(String call, String message) {
    assertThat(Reading.of("double x = __builtin_" + call + ";").errors())
        .singleElement()
        .asString()
        .endsWith(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"static double sin(double);", "float sin(float);"})
  void anotherFunctionOfTheNameIsNotTheLibrarys(String declaration) {
    assertThat(Reading.of(declaration + "double x = sin(1.0);").errors())
        .singleElement()
        .asString()
        .endsWith("'sin' is not defined");
  }

  @Test
  void anOptionTurnsOffTheLibrarysNamesOnly() {
    String text =
        SIN
            + "double cos(double), a = sin(0), b = cos(0), c = __builtin_sin(0); int abs(int), d = abs(1);";
    assertThat(foldedWith(text, "-fno-builtin")).containsExactly("c");
    assertThat(foldedWith(text, "-fno-builtin-sin")).containsExactly("b", "c", "d");
    assertThat(foldedWith(text, "-fno-builtin", "-fbuiltin")).containsExactly("a", "b", "c", "d");
  }

  private static List<String> foldedWith(String text, String... options) {
    return CReader.of(Target.X86_64_LINUX.withOptions(options)).read(text).values().stream()
        .filter(CValue::isConstant)
        .map(CValue::name)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sin(0)", "__builtin_sin(0)", "fabs(0)"})
  void aCallIsNoConstantExpression(String call) {
    String declarations = SIN + "double fabs(double);";
    assertThat(Reading.of(declarations + "constexpr double x = " + call + ";").values()).isEmpty();
    assertThat(
            Reading.of(READER.strict().read(declarations + "enum { x = (int) " + call + " };"))
                .values())
        .isEmpty();
    String isNull = "_Generic(1 ? (int *) 0 : (void *) (long) " + call + ", int *: 1, void *: 0)";
    assertThat(
            valuesOf(
                declarations + "int a = " + isNull + ", b = __builtin_constant_p(" + call + ");"))
        .containsExactly("int a = 0", "int b = 0");
  }

  @Test
  void aCallCostsSteps() {
    String loop = SIN + "double f(int n) { double s = 0; while (n--) s += sin(n); return s; }";
    TranslationUnit unit = READER.withLimits(Limits.DEFAULT.withSteps(100_000)).read(loop);
    assertThat(unit.evaluate("f(10)").isConstant()).isTrue();
    assertThat(unit.evaluate("f(1000)").isConstant()).isFalse();
  }
}
