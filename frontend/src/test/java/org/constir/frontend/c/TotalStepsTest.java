package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import org.constir.frontend.eval.Limits;
import org.junit.jupiter.api.Test;

class TotalStepsTest {
  private static final String SPIN = "int spin(int n) { while (n) n--; return 1; }\n";
  private static final String TOTAL = "all evaluations together reached their limit of 10000 steps";
  private static final CReader READER = Reading.READER.withTotalSteps(10_000);

  /** A call that takes more than a third of the limit, and less than half. */
  private static final String CALL = "spin(" + 4_000 * 1000L / steps("spin(1000)") + ")";

  private static long steps(String call) {
    return Reading.READER.read(SPIN).evaluate(call).evaluation().steps();
  }

  private static Reading read(String text) {
    return Reading.of(READER.read(SPIN + text.replace("CALL", CALL)));
  }

  @Test
  void valuesShareTheLimit() {
    Reading reading = read("int a = CALL, b = CALL, c = CALL, d = CALL;");
    assertThat(reading.values()).containsExactly("int a = 1", "int b = 1");
    assertThat(reading.errors()).hasSize(2).allMatch(error -> error.contains(TOTAL));
  }

  @Test
  void soDoTypesAndEvaluationsThatWaitForOthers() {
    assertThat(read("typedef int a[CALL], b[CALL], c[CALL];").errors())
        .singleElement()
        .asString()
        .contains(TOTAL);
    assertThat(
            read("extern const int b, c; const int a = CALL + b, b = CALL + c, c = CALL;").values())
        .isEmpty();
    assertThat(
            read("int f(void) { return sizeof(char[CALL]); } int a = CALL + f() + CALL;").errors())
        .singleElement()
        .asString()
        .contains(TOTAL);
  }

  @Test
  void expressionsCountToo() {
    TranslationUnit unit = READER.read(SPIN);
    assertThat(unit.evaluate(CALL).isConstant()).isTrue();
    assertThat(unit.evaluate(CALL).isConstant()).isTrue();
    assertThat(unit.evaluate(CALL).isConstant()).isFalse();
  }

  /** A probe that fails takes many steps in little time. */
  @Test
  void theDefaultStopsAFileButNotALongLivedUnit() {
    String waste = "int f(void) { for (;;) { __builtin_constant_p(1 / 0); } }";
    assertThat(Limits.DEFAULT.defaultTotalSteps()).isEqualTo(1_000_000_000);
    assertThat(Limits.DEFAULT.withSteps(Long.MAX_VALUE).defaultTotalSteps())
        .isEqualTo(Long.MAX_VALUE);
    TranslationUnit unit =
        Reading.READER.read(waste + "int a = f(), b = f(), c = f(), d = f(), e = f();");
    assertThat(Reading.of(unit).errors()).last().asString().contains("limit of 1000000000 steps");
    assertThat(unit.evaluate("1 + 1").toString()).isEqualTo("(int) 2");
  }
}
