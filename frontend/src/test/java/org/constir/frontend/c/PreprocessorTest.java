package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.type.Target;
import org.constir.testing.Llvm;
import org.constir.text.SourceText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreprocessorTest {
  @TempDir Path directory;

  /** The values are those of {@code clang-22 -std=gnu23}. */
  @ParameterizedTest
  @ValueSource(strings = {"cc -E -std=gnu2x", "cc -E -w", "cc -E -Werror", "clang-22 -E"})
  void givesC23sAnswers(String command) throws IOException {
    write(
        "system.h",
        "#pragma GCC system_header\n#define ON true\n#if ON && -true < false\n#define N 1\n#endif\n");
    Path file =
        write(
            "a.c",
            """
            #include "system.h"
            #define TEXT(x) #x
            #define EXPANDED(x) TEXT(x)
            #if 0
            #elifdef N
            long version = __STDC_VERSION__;
            #endif
            int size = sizeof(true), kind = _Generic(ON, bool: 1, default: 0);
            char text[] = EXPANDED(!ON);
            """);
    assertThat(read(command, file, "N", "ON", "__STDC_VERSION__"))
        .containsExactly(
            "long version = 202311",
            "int size = 1",
            "int kind = 1",
            "char text[6] = \"!true\"",
            "(int) 1",
            "(bool) true",
            "(long) 202311");
  }

  @Test
  void trueIsNoMacro() throws IOException {
    Path file =
        write(
            "a.c",
            "#define CAT(a, b) a##b\n#define NAME(x) CAT(is_, x)\n#ifndef true\nint NAME(true) = 1;\n#endif\n");
    assertThat(read("cc -E", file)).containsExactly("int is_true = 1");
  }

  @Test
  void aConditionOnTrueAndOnItsBeingDefinedIsRightOrRefused() throws IOException {
    Path file = write("a.c", "#if true && !defined(true)\nint a = 1;\n#endif\n");
    try {
      assertThat(read("cc -E", file)).containsExactly("int a = 1");
    } catch (IOException older) {
      assertThat(older).hasMessageContaining("GCC 13");
    }
  }

  @Test
  void anOlderStandardIsKept() throws IOException {
    assertThat(read("cc -E -std=c11", write("a.c", "long a = __STDC_VERSION__;")))
        .containsExactly("long a = 201112");
  }

  @ParameterizedTest
  @CsvSource({"cc -E, a.c", "cc -E, a.h", "cc -E, a.inc", "clang-22 -E, a.h"})
  void expressionsLeaveTheFileAsItIs(String command, String name) throws IOException {
    Path file =
        Path.of("")
            .toAbsolutePath()
            .relativize(
                write(
                    name,
                    """
            #pragma once
            char file[] = __FILE__, base[] = __BASE_FILE__;
            int level = __INCLUDE_LEVEL__, count = __COUNTER__;
            #if __INCLUDE_LEVEL__ == 0
            #define MAIN 1
            #endif
            #undef __linux__
            enum { __linux__ = 7 };
            """));
    String string = "[" + (file.toString().length() + 1) + "] = \"" + file + "\"";
    assertThat(read(command, file, "MAIN", "__COUNTER__", "__linux__"))
        .containsExactly(
            "char file" + string,
            "char base" + string,
            "int level = 0",
            "int count = 0",
            "int __linux__ = 7",
            "(int) 1",
            "(int) 1",
            "(int) 7");
  }

  @Test
  void eachTargetsOwnPreprocessorPasses() throws IOException {
    Clang.require();
    for (Target target : Target.builtIn()) {
      assertThat(Preprocessor.parse("clang-22 -E --target=" + target).isForOtherTargetThan(target))
          .as(target.triple())
          .isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "aarch64-linux-gnu, aarch64_be-linux-gnu",
    "aarch64-linux-gnu, aarch64-linux-android",
    "aarch64-linux-gnu, aarch64-linux-ohos",
    "aarch64-linux-gnu, aarch64-unknown-freebsd",
    "armv7-linux-gnueabihf, armeb-linux-gnueabihf",
    "armv7-linux-gnueabihf, armv7-linux-androideabi",
    "x86_64-linux-gnu, x86_64-linux-android",
    "x86_64-linux-gnu, x86_64-linux-gnux32",
    "x86_64-linux-gnu, x86_64-linux-gnu -mlong-double-128",
    "x86_64-linux-gnu, x86_64-linux-gnu -funsigned-char",
    "x86_64-linux-gnu, x86_64-linux-gnu -fshort-wchar",
    "i386-linux-gnu, x86_64-linux-gnux32",
    "i386-linux-gnu, i686-linux-android",
    "x86_64-windows, x86_64-w64-mingw32",
    "x86_64-windows, x86_64-pc-cygwin",
    "x86_64-windows, x86_64-windows-itanium",
    "x86_64-windows, arm64ec-pc-windows-msvc",
    "arm64-apple-macosx, arm64-apple-ios",
    "riscv64-linux-gnu, riscv32-linux-gnu",
    "wasm32, wasm32-unknown-emscripten",
    "wasm32, wasm64"
  })
  void noticesAnotherTarget(String target, String other) throws IOException {
    Clang.require();
    assertThat(
            Preprocessor.parse("clang-22 -E --target=" + other)
                .isForOtherTargetThan(Target.of(target)))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-fshort-enums",
        "-fshort-wchar",
        "-funsigned-char",
        "-fno-signed-char",
        "-fpack-struct",
        "-fpack-struct=2",
        "-mms-bitfields",
        "-m32",
        "-mx32",
        "-mlong-double-64",
        "-mabi=ms",
        "-malign-double",
        "-fms-extensions",
        "-funsigned-bitfields",
        "-fexec-charset=IBM1047",
        "-fsingle-precision-constant",
        "-mfpmath=387",
        "-fsso-struct=big-endian",
        "-fcommon",
        "-fvisibility=hidden"
      })
  void refusesAnOptionThatChangesTheAbi(String option) throws IOException {
    for (String spelling :
        List.of(option, "-Wp,-DA," + option, "'@" + write("options", "-O2\n" + option) + "'")) {
      assertThatThrownBy(
              () -> Preprocessor.parse("cc -E " + spelling).checkOptionsFor(Target.X86_64_LINUX))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("option " + option + " departs");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64-linux-gnu, -m64 -fsigned-char -mlong-double-80 -fno-short-enums -fno-common -O2 -fPIC",
    "x86_64-linux-gnu, -m32 -m64 -fshort-enums -fno-short-enums -mno-ms-bitfields -mfpmath=sse",
    "i386-linux-gnu, -m32",
    "aarch64-linux-gnu, -funsigned-char -mlittle-endian -mabi=aapcs",
    "armv7-linux-gnueabihf, -mabi=aapcs-linux",
    "riscv64-linux-gnu, -mabi=lp64d",
    "x86_64-windows, -fshort-wchar -mms-bitfields -fms-extensions -mlong-double-64"
  })
  void acceptsOptionsThatAgreeWithTheTarget(String triple, String options) throws IOException {
    Clang.require();
    Target target = Target.of(triple);
    Preprocessor preprocessor =
        Preprocessor.parse("clang-22 -E --target=" + target + " " + options);
    preprocessor.checkOptionsFor(target);
    assertThat(preprocessor.isForOtherTargetThan(target)).isFalse();
  }

  /** Returns the file's values and then the expressions'. */
  private static List<String> read(String command, Path file, String... expressions)
      throws IOException {
    Llvm.require(command.substring(0, command.indexOf(' ')));
    Preprocessor.Output output =
        Preprocessor.parse(command)
            .run(file, Stream.of(expressions).map(text -> SourceText.of("e", text)).toList());
    assertThat(output.warnings()).isEmpty();
    TranslationUnit unit = Reading.READER.read(output.file());
    List<String> values = new ArrayList<>(Reading.of(unit).values());
    output.expressions().forEach(text -> values.add(unit.evaluate(text).toString()));
    return values;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }
}
