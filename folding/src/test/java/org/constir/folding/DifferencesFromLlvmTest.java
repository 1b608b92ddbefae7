package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases of docs/llvm.md. The expected values follow from the language reference. */
class DifferencesFromLlvmTest {
  private static final String GLOBALS =
      """
      @g = global [4 x i32] zeroinitializer, align 16
      @h = global [4 x i32] zeroinitializer
      @weak = extern_weak global i32
      declare void @f()
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      e | bitcast <4 x i24> <i24 1, i24 2, i24 3, i24 4> to <3 x i32> | <3 x i32> <i32 33554433, i32 196608, i32 1024>
      E | bitcast <4 x i24> <i24 1, i24 2, i24 3, i24 4> to <3 x i32> | <3 x i32> <i32 256, i32 131072, i32 50331652>
      e-p:32:32 | sub i64 ptrtoint (ptr @g to i64), ptrtoint (ptr getelementptr (i8, ptr @g, i32 4) to i64) | i64 -4
      e-p:32:32 | sub i64 ptrtoint (ptr getelementptr nusw (i8, ptr @g, i32 -4) to i64), ptrtoint (ptr @g to i64) | i64 -4
      e-p:64:64:64:32 | icmp eq ptr inttoptr (i64 4294967297 to ptr), inttoptr (i64 1 to ptr) | i1 true
      e-p:64:64:64:32 | ptrtoint ptr inttoptr (i128 4294967297 to ptr) to i128 | i128 4294967297
      e | bitcast bfloat 0xR8001 to half | half 0xH8001
      e | bitcast ppc_fp128 0xM00000000000000010000000000000002 to i128 | i128 36893488147419103233
      E | bitcast ppc_fp128 0xM00000000000000010000000000000002 to i128 | i128 18446744073709551618
      e | icmp eq ptr getelementptr (i32, ptr @g, i64 1), getelementptr (i32, ptr @h, i64 3) | i1 false
      e | urem i64 ptrtoint (ptr getelementptr (i8, ptr @g, i64 19) to i64), 16 | i64 3
      e-Fn32 | and i64 ptrtoint (ptr @f to i64), 3 | i64 0
      """)
  void foldsToTheCertainValue(String layout, String instruction, String expected) {
    assertThat(Example.of(layout, GLOBALS).fold(instruction)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      e-p:32:32 | sub i64 ptrtoint (ptr getelementptr (i8, ptr @g, i32 -4) to i64), ptrtoint (ptr @g to i64) | sub
      e | and i64 ptrtoint (ptr @f to i64), 3 | and
      e | sub i64 ptrtoint (ptr dso_local_equivalent @f to i64), ptrtoint (ptr @f to i64) | sub
      e | icmp eq ptr getelementptr (i32, ptr @g, i64 4), @h | icmp
      e | icmp eq ptr @weak, null | icmp
      e | fadd ppc_fp128 0xM3FF00000000000000000000000000000, 0xM3FF00000000000000000000000000000 | fadd
      """)
  void leavesWhatIsNotCertain(String layout, String instruction, String operation) {
    assertThat(Example.of(layout, GLOBALS).fold(instruction)).matches("\\w+ " + operation + " .*");
  }
}
