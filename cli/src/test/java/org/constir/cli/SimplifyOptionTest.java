package org.constir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SimplifyOptionTest {
  private static final String MODULE =
      """
      @seven = constant i8 7
      define i8 @zero(i8 %x) { %r = sub i8 %x, %x ret i8 %r }
      define i8 @second(i8 %x, i8 %y) { %r = and i8 %y, %y ret i8 %r }
      define i8 @stays(ptr %p, i8 %x) {
        %q = getelementptr i16, ptr %p, i8 %x
        %v = load i8, ptr %q, align 2
        %w = load i8, ptr @seven
        %f = freeze i8 %v
        %r = add i8 %w, %f
        ret i8 %r
      }
      define i8 @stores(ptr %p, i8 %x) { store i8 0, ptr %p ret i8 %x }
      """;

  @Test
  void functionsThatReduceToAConstantOrAnArgumentArePrinted() {
    assertThat(Run.withInput(MODULE, "fold", "--simplify", "-"))
        .isEqualTo(
            Run.success("@seven = i8 7\n@zero() = i8 0\n@second() = i8 %y\n@stores() = i8 %x\n"));
  }

  @Test
  void functionsWithoutEffectsAreWrittenAndASecondRunChangesNothing() {
    String written = Run.withInput(MODULE, "fold", "--simplify", "--emit-llvm", "-").out();
    assertThat(written)
        .isEqualTo(
            """
            @seven = constant i8 7

            define i8 @zero(i8 %x) {
              ret i8 0
            }

            define i8 @second(i8 %x, i8 %y) {
              ret i8 %y
            }

            define i8 @stays(ptr %p, i8 %x) {
              %t0 = getelementptr i16, ptr %p, i8 %x
              %v = load i8, ptr %t0, align 2
              %f = freeze i8 %v
              %t1 = add i8 %f, 7
              ret i8 %t1
            }

            declare i8 @stores(ptr, i8)
            """);
    assertThat(Run.withInput(written, "fold", "--simplify", "--emit-llvm", "-").out())
        .isEqualTo(written);
  }

  @Test
  void anExpressionIsSimplifiedAndExplained() {
    assertThat(Run.of("fold", "--simplify", "--explain", "-e", "xor i8 %x, %x").out())
        .startsWith("i8 0\n  ; i8 xor (i8 %x, i8 %x) => i8 0");
  }
}
