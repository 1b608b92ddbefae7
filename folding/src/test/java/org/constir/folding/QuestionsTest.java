package org.constir.folding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.constir.ir.GlobalValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuestionsTest {
  private final Example example =
      Example.of(
          """
          @g = global [4 x i32] zeroinitializer, align 8
          @h = global i8 0
          @text = constant [7 x i8] c"one\\00two"
          @buffer = global [2 x i8] c"a\\00"
          @named = constant { [3 x i8], ptr } { [3 x i8] c"hi\\00", ptr @g }
          define void @f() {
            br label %a
          a:
            br label %b
          b:
            ret void
          }
          """);
  private final Folder folder = example.folder();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ptr getelementptr (i32, ptr @g, i64 -2)                         | ptr @g-8
      sub i64 ptrtoint (ptr getelementptr (i8, ptr @g, i64 9) to i64), 4 | ptr @g+5
      inttoptr i64 add (i64 ptrtoint (ptr @g to i64), i64 3) to ptr   | ptr @g+3
      ptrtoint ptr @g to i32                                          |
      inttoptr i32 ptrtoint (ptr @g to i32) to ptr                    |
      sub i64 ptrtoint (ptr @g to i64), ptrtoint (ptr @h to i64)      |
      sub i64 0, ptrtoint (ptr @g to i64)                             |
      ptr null                                                        |
      """)
  void symbolPlusOffset(String text, String expected) {
    assertThat(
            folder
                .symbolOffset(example.read(text))
                .map(at -> String.format("%s%+d", at.symbol(), at.offset()))
                .orElse(null))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      { i8, ptr } { i8 1, ptr @g }                                     | true
      sub i64 ptrtoint (ptr @g to i64), ptrtoint (ptr @h to i64)       | true
      sub i64 ptrtoint (ptr getelementptr (i8, ptr @g, i64 9) to i64), ptrtoint (ptr @g to i64) | false
      sub i64 ptrtoint (ptr blockaddress(@f, %a) to i64), ptrtoint (ptr blockaddress(@f, %b) to i64) | false
      ptr inttoptr (i64 4096 to ptr)                                   | false
      """)
  void needsRelocation(String text, boolean expected) {
    assertThat(folder.needsRelocation(example.read(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [2 x i8] [i8 1, i8 undef]                  | true
      shl i64 1, ptrtoint (ptr @g to i64)        | true
      add nuw i64 1, ptrtoint (ptr @g to i64)    | true
      shl i64 ptrtoint (ptr @g to i64), 63       | false
      { ptr, float } { ptr @g, float 1.0 }       | false
      """)
  void mayBeUndefOrPoison(String text, boolean expected) {
    assertThat(folder.mayBeUndefOrPoison(example.read(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      i8 ptrtoint (ptr getelementptr (i8, ptr @g, i64 13) to i8) | ?????101
      lshr i8 ptrtoint (ptr @g to i8), 2                         | 00?????0
      mul i8 ptrtoint (ptr @g to i8), 12                         | ???00000
      <2 x i8> <i8 1, i8 3>                                      | 000000?1
      i8 undef                                                   | ????????
      """)
  void knownBits(String text, String expected) {
    assertThat(folder.knownBits(example.read(text))).hasToString(expected);
  }

  @Test
  void aFloatHasNoKnownBits() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.knownBits(example.read("float 1.0")))
        .withMessageContaining("float");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ptr @text                                | one
      ptr getelementptr (i8, ptr @text, i64 2) | e
      ptr getelementptr (i8, ptr @text, i64 4) |
      ptr @named                               | hi
      ptr getelementptr (i8, ptr @named, i64 8) |
      ptr @buffer                              |
      [3 x i8] c"ok\\00"                       | ok
      [3 x i8] zeroinitializer                 | ''
      [2 x i8] c"no"                           |
      """)
  void cString(String text, String expected) {
    assertThat(
            folder.cString(example.read(text)).map(bytes -> new String(bytes, UTF_8)).orElse(null))
        .isEqualTo(expected);
  }

  @Test
  void globalsComeInOrderOfMention() {
    assertThat(
            folder.globals(
                example.read("[4 x ptr] [ptr @h, ptr blockaddress(@f, %a), ptr @g, ptr @h]")))
        .map(GlobalValue::name)
        .containsExactly("h", "f", "g");
  }
}
