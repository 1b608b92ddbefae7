package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
  private final Example plain =
      Example.of(
          """
          @a = global i32 0
          @b = global i32 0
          @weak = extern_weak global i32
          """);
  private final List<FoldStep> steps = new ArrayList<>();
  private final Example example =
      new Example(plain.module(), plain.folder().strict().explaining(steps::add));

  @Test
  void reportsEachOperationOnceAndOperandsFirst() {
    assertThat(example.fold("mul i8 add (i8 1, i8 2), add (i8 1, i8 2)")).isEqualTo("i8 9");
    assertThat(steps)
        .map(FoldStep::toString)
        .containsExactly("i8 add (i8 1, i8 2) => i8 3", "i8 mul (i8 3, i8 3) => i8 9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shl i32 1, 32                                  | shift amount 32 is not below the width 32
          udiv <2 x i8> <i8 1, i8 2>, <i8 1, i8 0>       | the divisor is zero
          sdiv i8 -128, -1                               | the least i8 divided by -1 overflows
          fptoui float 256.0 to i8                       | 256.0 does not fit an unsigned i8
          extractelement <2 x i8> zeroinitializer, i8 2  | <2 x i8> has no lane 2
          add nsw i8 127, 1                              | the operands break the promise of nsw
          add i8 poison, 1                               | an operand is poison
          icmp eq ptr @weak, null                        | @weak may be null
          icmp ult ptr @a, @b                            | the linker decides the order of @a and @b
          mul i64 3, ptrtoint (ptr @a to i64)            | the address of @a is not known until link time
          mul i64 ptrtoint (ptr @a to i64), 3            | the address of @a is not known until link time
          load i32, ptr @a                               | @a may change
          call i64 @llvm.readcyclecounter()          | its instruction is left to run time
          """)
  void givesTheReasonForPoisonOrForStopping(String instruction, String reason) {
    assertThat(example.fold(instruction)).isEqualTo(plain.strict().fold(instruction));
    assertThat(steps.stream().flatMap(step -> step.reason().stream())).last().isEqualTo(reason);
  }
}
