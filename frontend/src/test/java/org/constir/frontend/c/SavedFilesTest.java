package org.constir.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file reads alike however an editor saved it. */
class SavedFilesTest {
  private static final String CLEAN =
      """
      #pragma pack(push, \\
        1)
      struct { char c; int i; } a = {1, 2}; // café
      /* two
         lines */ char b[] = "x\\
      y"; int c = 1\\
      2 + sizeof a;
      int d = nope;
      """;

  static Stream<byte[]> savedForms() {
    return Stream.of(
        CLEAN.getBytes(UTF_8),
        CLEAN.getBytes(ISO_8859_1),
        CLEAN.replace("\n", "\r\n").getBytes(UTF_8),
        CLEAN.replace("\n", "\r").getBytes(UTF_8),
        CLEAN.replace("\n", " \n").getBytes(UTF_8),
        CLEAN.replace(' ', '\t').getBytes(UTF_8),
        CLEAN.strip().getBytes(UTF_8),
        ("\uFEFF" + CLEAN + "\f\n\n").getBytes(UTF_8));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("savedForms")
  void givesTheSameValuesAndPositions(byte[] bytes) {
    assertThat(Reading.of(bytes))
        .isEqualTo(
            new Reading(
                List.of(
                    "struct (unnamed) a = {.c = 1, .i = 2}", "char b[3] = \"xy\"", "int c = 17"),
                List.of("8:9: unknown name 'nope'")));
  }

  @Test
  void anEmptyFileIsValid() {
    assertThat(Reading.of("")).isEqualTo(new Reading(List.of(), List.of()));
  }

  @Test
  void aNarrowStringKeepsItsBytesAndAWideOneNeedsUtf8() {
    Reading reading = Reading.of("char a[] = \"é\"; int b[] = L\"é\";".getBytes(ISO_8859_1));
    assertThat(reading.values()).containsExactly("char a[2] = \"\\351\"");
    assertThat(reading.errors()).containsExactly("1:27: a wide literal must be written in UTF-8");
  }

  @Test
  void namesTheCauseOfWhatItCannotRead() {
    assertThatThrownBy(() -> Reading.of(CLEAN.getBytes(UTF_16))).hasMessageContaining("UTF-16");
    assertThat(Reading.of("int\u00A0a;").errors())
        .containsExactly("1:1: stray character U+00A0 (NO-BREAK SPACE)");
  }
}
