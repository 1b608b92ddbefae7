package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import org.constir.ir.Constant;
import org.constir.ir.GlobalFunction;
import org.constir.ir.PoisonValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values follow from the language reference. */
class StrictModeTest {
  private final Example example =
      Example.of(
          """
          @g = global [4 x i32] zeroinitializer
          @elsewhere = external global [4 x i32]
          """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      add nsw i8 127, 1                                    | i8 -128 | i8 poison
      add nuw i8 127, 1                                    | i8 -128 | i8 -128
      sub nuw i8 0, 1                                      | i8 -1   | i8 poison
      shl nsw i8 64, 1                                     | i8 -128 | i8 poison
      udiv exact i8 7, 2                                   | i8 3    | i8 poison
      or disjoint i8 1, -1                                 | i8 -1   | i8 poison
      trunc nuw i16 256 to i8                              | i8 0    | i8 poison
      zext nneg i8 -1 to i16                               | i16 255 | i16 poison
      uitofp nneg i8 -1 to half                            | half 0xH5BF8 | half poison
      icmp samesign ult i8 1, -1                           | i1 true | i1 poison
      add nsw <2 x i8> <i8 127, i8 1>, splat (i8 1)        | <2 x i8> <i8 -128, i8 2> | <2 x i8> <i8 poison, i8 2>
      getelementptr inbounds i8, ptr null, i64 1           | ptr inttoptr (i64 1 to ptr) | ptr poison
      getelementptr nuw i8, ptr inttoptr (i64 -1 to ptr), i64 1 | ptr null | ptr poison
      getelementptr inbounds [4 x i32], ptr @g, i64 2, i64 -8 | ptr @g | ptr poison
      getelementptr nuw i8, ptr @g, i64 -1                 | ptr getelementptr nuw (i8, ptr @g, i64 -1) | ptr poison
      getelementptr inbounds i32, ptr @g, i64 5            | ptr getelementptr inbounds nuw (i8, ptr @g, i64 20) | ptr poison
      """)
  void aBrokenFlagGivesPoison(String instruction, String plain, String strict) {
    assertThat(example.fold(instruction)).isEqualTo(plain);
    assertThat(example.strict().fold(instruction)).isEqualTo(strict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      getelementptr inbounds i32, ptr @g, i64 4         | ptr getelementptr inbounds nuw (i8, ptr @g, i64 16)
      getelementptr inbounds i32, ptr @elsewhere, i64 5 | ptr getelementptr inbounds nuw (i8, ptr @elsewhere, i64 20)
      add nsw i64 1, ptrtoint (ptr @g to i64)           | i64 add nsw (i64 ptrtoint (ptr @g to i64), i64 1)
      """)
  void aFlagThatMayHoldIsKept(String instruction, String expected) {
    assertThat(example.strict().fold(instruction)).isEqualTo(expected);
  }

  @Test
  void nullMayBeAnObjectInAFunctionThatSaysSo() {
    String body = "{ %r = getelementptr inbounds i8, ptr null, i64 8 ret ptr %r }";
    Example example =
        Example.of(
                ("define ptr @kernel() #0 " + body)
                    + ("define ptr @plain() " + body)
                    + "attributes #0 = { null_pointer_is_valid }")
            .strict();
    GlobalFunction kernel = example.global("kernel").as(GlobalFunction.class);
    GlobalFunction plain = example.global("plain").as(GlobalFunction.class);
    Constant eight = example.read("ptr inttoptr (i64 8 to ptr)");
    Folder folder = example.folder();
    assertThat(example.module().body(kernel).flatMap(folder::foldBody)).containsSame(eight);
    assertThat(example.module().body(plain).flatMap(folder::foldBody))
        .containsInstanceOf(PoisonValue.class);
    Constant gep = example.module().body(plain).orElseThrow().result();
    assertThat(folder.within(kernel).fold(gep)).isSameAs(eight);
    assertThat(folder.within(kernel).within(plain).fold(gep)).isInstanceOf(PoisonValue.class);
  }
}
