package org.constir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BadTextTest {
  private static final String ERRORS =
      """
      @a = global i32 | 16: expected a constant, found the end of the text
      @a = global [2 x i8] [i8 1 | 22: this '[' is never closed
      @a = global [1 x i8] [i8 1} | 27: expected ']', found '}'
      @a = global [1 x i8] c"a | 23: this string is never closed
      @a = global [2 x i8] [i8 1] | 22: [2 x i8] cannot have 1 elements
      @a = global i32 1.0 | 17: expected a constant of type i32, found '1.0'
      @a = global i32 true | 17: this constant has type i1, not i32
      @a = global ptr addrspace(1) @a | 30: this constant has type ptr, not ptr addrspace(1)
      @a = global {i8} <{i8 1}> | 18: expected a constant of type { i8 }, found '<'
      @a = global float 0.1 | 19: float cannot hold '0.1' exactly; the nearest value is 0x3FB99999A0000000
      @a = global float 0x7FF8000000000001 | 19: float cannot hold the payload of '0x7FF8000000000001'
      @a = global float 0xH3C00 | 19: '0xH3C00' has type half, not float
      @a = global fp128 1.5 | 19: a literal of type fp128 is written in hex, after 0xL
      @a = global i8 add exact (i8 1, i8 1) | 16: add cannot be exact
      @a = global i8 add (i8 1, i16 1) | 16: add cannot take i8 and i16
      @a = global i32 ptrtoaddr (ptr @a to i32) | 17: ptrtoaddr gives i64 here, not i32
      @a = global ptr @b | 17: '@b' is not defined
      @a = global ptr @0 | 17: '@0' is not defined
      @a = global i8 %x | 16: expected a constant, found '%x'
      @a = global %t undef | 13: '%t' is not a defined type
      @a = global void undef | 13: a variable cannot have type void
      @a = global i8 1 @a = global i8 1 | 18: '@a' is defined twice
      @1 = global i8 1 @0 = global i8 1 | 18: '@0' is out of order: the next number is 2
      @a = global i8 1, align 3 | 25: an alignment must be a power of two
      @a = global i8 1, comdat | 19: this comdat is not defined
      @a = global i8 1, !dbg !4 | 24: '!4' is not defined
      @a = global i0 0 | 13: integer width 0 is not from 1 to 8388608
      @a = global i99999999999 0 | 13: the number in 'i99999999999' is too large
      @x = global i8 0 @a = alias i8, ptr @b @b = alias i8, ptr @a | 18: @a leads into a cycle of aliases
      %a = type { [1 x %b] } %b = type { %a } | 36: '%a' holds itself
      %a = type {} %a = type {} | 14: '%a' is defined twice
      target datalayout = "q" | 21: bad data layout at "q": unknown specification
      @a = global i8 1 target datalayout = "E" | 38: the data layout must come before all globals and functions
      int main() {} | 1: expected a global, a function or a type definition, found 'int'
      declare internal void @f() | 23: @f is a declaration, so it cannot be internal
      @a = private hidden global i8 1 | 1: @a is private, so it cannot be hidden or protected
      define i8 @f() { } | 18: expected an instruction, found '}'
      define i8 @f() { ret i16 1 } | 18: this function returns i8, not i16
      define i8 @f() { ret i8 %x } | 25: '%x' is not defined
      define i8 @f(i1 %x) { ret i8 %x } | 30: '%x' has type i1, not i8
      define i8 @f() { %x = add i8 %x, 1 ret i8 %x } | 30: '%x' is used before it is defined
      define void @f() { br label %a a: call void @g() ret void } | 45: '@g' is not defined
      define void @f() { br label %a } | 29: '%a' is not defined
      define void @f() { %x = call void @f() ret void } | 20: '%x' names an instruction that has no value
      @a = global ptr blockaddress(@f, %b) define void @f() { ret void } | 34: '%b' is not a block of that function
      """;

  private static Diagnostic refusal(String text) {
    return refusal(text.getBytes(ISO_8859_1));
  }

  private static Diagnostic refusal(byte[] bytes) {
    return catchThrowableOfType(
            SourceException.class, () -> new LlvmReader().readModule(SourceText.of("t.ll", bytes)))
        .diagnostic();
  }

  @Test
  void eachErrorHasItsPlaceAndCause() {
    for (List<String> row : ReadingConstantsTest.table(ERRORS)) {
      Diagnostic error = refusal(row.get(0));
      assertThat(error.column() + ": " + error.message()).as(row.get(0)).isEqualTo(row.get(1));
    }
  }

  @Test
  void aDiagnosticShowsTheLineAndACaret() {
    assertThat(refusal("; one\r\n\t@a = global ptr @b ; \033[2J\r\n"))
        .hasToString(
            """
            t.ll:2:18: error: '@b' is not defined
             @a = global ptr @b ;  [2J
                             ^\
            """);
  }

  @Test
  void otherFormatsAreNamed() {
    assertThat(refusal("BC\u00C0\u00DE").message()).contains("bitcode", "llvm-dis");
    assertThat(refusal("\u00FF\u00FE@\0").message()).contains("UTF-16");
    assertThat(refusal("\033[1m@a").message()).contains("colour code");
  }

  @Test
  void inputPastALimitGetsAShortRefusal() {
    String chain =
        IntStream.range(0, 100_000)
            .mapToObj(i -> "%t" + i + " = type { %t" + (i + 1) + " }\n")
            .collect(joining());
    String doubling =
        IntStream.range(0, 60)
            .mapToObj(i -> String.format("%%t%d = type [1 x {%%t%d, %%t%2$d}]\n", i, i + 1))
            .collect(joining("", "", "%t60 = type i8"));
    Map.of(
            "@a = global i8 " + "xor (i8 ".repeat(100_000),
            "nest more than 10000 deep",
            "@a = global " + "[1 x ".repeat(100_000),
            "nest more than 256 deep",
            "@a = global " + "{".repeat(100_000),
            "nest more than 256 deep",
            chain,
            "nest more than 256 deep",
            doubling,
            "expands to more than",
            "@a = global i8 " + "9".repeat(3_000_000),
            "digits",
            "@a = global i8 shufflevector (<1 x i8> undef, <1 x i8> undef, <2000000000 x i32>"
                + " undef)",
            "a mask cannot have more than")
        .forEach(
            (text, cause) ->
                assertThat(refusal(text).toString()).contains(cause).hasSizeLessThan(400));
  }

  @Test
  void damagedTextIsReadOrRefusedButNeverCrashes() throws IOException {
    String text = ReadingModulesTest.everyForm();
    Random random = new Random(1);
    int refused = 0;
    int rounds = Integer.getInteger("constir.damageRounds", 2_000);
    for (int i = 0; i < rounds; i++) {
      int cut = random.nextInt(text.length());
      int from = random.nextInt(text.length() - 20);
      String damaged =
          text.substring(0, cut)
              + text.substring(from, from + random.nextInt(2) * random.nextInt(20))
              + text.substring(
                  Math.min(text.length(), cut + random.nextInt(i % 9 == 0 ? 9999 : 9)));
      try {
        new LlvmReader().readModule(damaged);
      } catch (SourceException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(rounds / 2);
  }
}
