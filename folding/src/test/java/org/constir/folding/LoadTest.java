package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTest {
  private static final String GLOBALS =
      """
      @bytes = constant [8 x i8] c"\\01\\02\\03\\04\\05\\06\\07\\08"
      @links = constant { i32, ptr, i16 } { i32 1, ptr @bytes, i16 2 }
      @tail = alias i8, ptr getelementptr (i8, ptr @bytes, i64 4)
      @loose = weak alias i8, ptr @bytes
      @huge = constant [1099511627776 x i8] zeroinitializer
      @part = constant { i32, [2 x i32] } { i32 1, [2 x i32] poison }
      @word = constant i64 7
      @mutable = global i32 1
      @weak = weak constant i32 1
      @equivalent = weak_odr constant i32 1
      @poked = externally_initialized constant i32 1
      @elsewhere = external constant i32
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          load i16, ptr getelementptr (i8, ptr @bytes, i64 1)       | i16 770 | i16 515
          load i16, ptr @tail                                       | i16 1541 | i16 1286
          load i16, ptr getelementptr (i8, ptr @bytes, i64 7)       | i16 8 | i16 2048
          load i16, ptr getelementptr (i8, ptr @bytes, i64 -1)      | i16 256 | i16 1
          load { i8, i16 }, ptr @bytes                              | { i8, i16 } { i8 1, i16 1027 } | { i8, i16 } { i8 1, i16 772 }
          load [2 x i16], ptr @tail                                 | [2 x i16] [i16 1541, i16 2055] | [2 x i16] [i16 1286, i16 1800]
          load <2 x i4>, ptr @bytes                                 | <2 x i4> <i4 1, i4 0> | <2 x i4> <i4 0, i4 1>
          load i64, ptr @links                                      | i64 1 | i64 4294967296
          """)
  void followsTheByteOrder(String load, String little, String big) {
    assertThat(Example.of("e", GLOBALS).fold(load)).isEqualTo(little);
    assertThat(Example.of("E", GLOBALS).fold(load)).isEqualTo(big);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          load i64, ptr getelementptr (i8, ptr @links, i64 8)         | i64 ptrtoint (ptr @bytes to i64)
          load <{ ptr, i16 }>, ptr getelementptr (i8, ptr @links, i64 8) | <{ ptr, i16 }> <{ ptr @bytes, i16 2 }>
          load i32, ptr getelementptr (i8, ptr @links, i64 8)         | unknown
          load i64, ptr getelementptr (i8, ptr @links, i64 4)         | unknown
          load i16, ptr getelementptr (i8, ptr @bytes, i64 8)         | i16 poison
          load i16, ptr getelementptr (i8, ptr @bytes, i64 -2)        | i16 poison
          load double, ptr getelementptr (i8, ptr @huge, i64 99999999999) | double 0.000000e+00
          load i8, ptr getelementptr (i8, ptr @huge, i64 ptrtoint (ptr @bytes to i64)) | i8 0
          load i8, ptr addrspace(1) addrspacecast (ptr @tail to ptr addrspace(1)) | i8 5
          load i32, ptr @equivalent                                   | i32 1
          load i16, ptr getelementptr (i8, ptr @part, i64 8)          | i16 poison
          load {}, ptr @word                                          | {} zeroinitializer
          load target("spirv.Event"), ptr @word                       | unknown
          load target("spirv.Event"), ptr @huge                       | target("spirv.Event") zeroinitializer
          load x86_amx, ptr @huge                                     | unknown
          load i8, ptr @loose                                         | unknown
          load i32, ptr @mutable                                      | unknown
          load i32, ptr @weak                                         | unknown
          load i32, ptr @poked                                        | unknown
          load i32, ptr @elsewhere                                    | unknown
          load volatile i8, ptr @bytes                                | unknown
          freeze ptr getelementptr (i8, ptr @bytes, i64 8)            | ptr getelementptr inbounds nuw (i8, ptr @bytes, i64 8)
          freeze ptr getelementptr inbounds (i8, ptr @bytes, i64 9)   | unknown
          freeze <2 x i8> <i8 1, i8 undef>                            | unknown
          """)
  void givesOnlyWhatIsCertain(String instruction, String expected) {
    assertThat(Example.of(GLOBALS).fold(instruction)).isEqualTo(expected);
  }

  @Test
  void semanticInterpositionMakesADefinitionReplaceable() {
    Example example =
        Example.of(
            """
            @shared = constant i32 1
            @own = dso_local constant i32 2
            !llvm.module.flags = !{!0}
            !0 = !{i32 1, !"SemanticInterposition", i32 1}
            """);
    assertThat(example.fold("load i32, ptr @shared")).isEqualTo("unknown");
    assertThat(example.fold("load i32, ptr @own")).isEqualTo("i32 2");
  }
}
