package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.constir.ir.Constant;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases of docs/llvm.md. The expected values follow from the language reference. */
class DifferencesFromLlvmTest {
  private static final String GLOBALS =
      """
      @g = global [4 x i32] zeroinitializer, align 16
      @h = global [4 x i32] zeroinitializer
      @weak = extern_weak global i32
      declare void @f()
      define ptr @resolver() { ret ptr @f }
      @chosen = ifunc void (), ptr @resolver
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
      e | fptoui ppc_fp128 0xM447FFFFFFFFFFFFFC057FFFFFFFFFFFF to i128 | i128 9444732965739289378720
      e | fptrunc ppc_fp128 0xM3FF00000000000003C30000000000000 to x86_fp80 | x86_fp80 0xK3FFF8000000000000008
      e | call ppc_fp128 @llvm.powi.ppcf128.i32(ppc_fp128 0xM3FF00000000000003C30000000000000, i32 2) | ppc_fp128 0xM3FF00000000000003C40000000000000
      e | call ppc_fp128 @llvm.floor.ppcf128(ppc_fp128 0xM4000000000000000BC30000000000000) | ppc_fp128 0xM3FF00000000000000000000000000000
      e | call ppc_fp128 @llvm.exp.ppcf128(ppc_fp128 0xM3FF00000000000000000000000000000) | ppc_fp128 0xM4005BF0A8B1457693CA4D57EE2B1013A
      e | bitcast bfloat 0xR8001 to half | half 0xH8001
      e | bitcast ppc_fp128 0xM00000000000000010000000000000002 to i128 | i128 36893488147419103233
      E | bitcast ppc_fp128 0xM00000000000000010000000000000002 to i128 | i128 18446744073709551618
      e | icmp eq ptr getelementptr (i32, ptr @g, i64 1), getelementptr (i32, ptr @h, i64 3) | i1 false
      e | urem i64 ptrtoint (ptr getelementptr (i8, ptr @g, i64 19) to i64), 16 | i64 3
      e | call double @llvm.ldexp.f64.i64(double 1.0, i64 4294967297) | double 0x7FF0000000000000
      e | call double @llvm.minnum.f64(double 1.0, double 0x7FF0000000000001) | double 0x7FF8000000000001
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
      e | icmp eq ptr @chosen, @f | icmp
      e | icmp eq ptr @weak, null | icmp
      """)
  void leavesWhatIsNotCertain(String layout, String instruction, String operation) {
    assertThat(Example.of(layout, GLOBALS).fold(instruction)).matches("\\w+ " + operation + " .*");
  }

  /** With another module's definition of the name linked in, each of these is false. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "@x = weak global i64 0 @a = alias i64, ptr @x",
        "@x = linkonce_odr global i64 0 @a = alias i64, ptr @x",
        "@x = weak_odr global i64 0 @b = alias i64, ptr @x @a = alias i64, ptr @b",
        "@x = global i64 0 @a = weak_odr alias i64, ptr @x",
        "@g = global i64 0 @x = weak alias i64, ptr @g @a = alias i64, ptr @x",
        "define weak void @x() { ret void } @a = alias void (), ptr @x",
        "@x = global i64 0 @a = dso_local alias i64, ptr @x"
            + " !llvm.module.flags = !{!0} !0 = !{i32 1, !\"SemanticInterposition\", i32 1}"
      })
  void anAliasIsNotANameThatTheLinkerMayGiveAway(String globals) {
    Example example = Example.of(globals);
    assertThat(example.fold("icmp eq ptr @a, @x")).startsWith("i1 icmp");
    assertThat(example.fold("icmp ult ptr @a, getelementptr inbounds (i8, ptr @x, i64 1)"))
        .startsWith("i1 icmp");
    Constant alias = example.global("a");
    assertThat(example.folder().bindAddresses(alias, Map.of(example.global("x"), 16L)))
        .isInstanceOf(GlobalAlias.class);
    IrModule bound =
        example.folder().bindAddresses(example.module(), Map.of(example.global("x"), 16L));
    assertThat(bound.definition(example.global("a")).orElseThrow()).isInstanceOf(GlobalValue.class);
  }

  @Test
  void anAliasOfAnEquivalentDefinitionStillHoldsItsValue() {
    Example example = Example.of("@x = linkonce_odr constant i8 7 @a = alias i8, ptr @x");
    assertThat(example.fold("load i8, ptr @a")).isEqualTo("i8 7");
    assertThat(Example.of("@x = global i8 7 @a = alias i8, ptr @x").fold("icmp eq ptr @a, @x"))
        .isEqualTo("i1 true");
  }
}
