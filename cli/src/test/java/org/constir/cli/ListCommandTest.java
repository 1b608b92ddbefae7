package org.constir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.constir.testing.Llvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListCommandTest {
  @TempDir Path directory;

  @Test
  void printsCWithOffsets() {
    String text =
        """
        typedef unsigned short half;
        typedef struct { char c; struct inner { half h; } in; union { int i : 3; }; struct { int x; } a, *b; } *ref, value;
        enum { A, B }; struct handle;
        extern const half limits[]; int f(half n) asm("g");
        static int next(void) { static int n = 1; return n; }
        """;
    assertThat(Run.withInput(text, "list", "-"))
        .isEqualTo(
            Run.success(
                """
                // <stdin>
                typedef unsigned short half;
                struct inner {  // size 2, alignment 2
                  half h;  // offset 0
                };
                typedef struct {  // size 24, alignment 8
                  char c;  // offset 0
                  struct inner in;  // offset 2
                  union {  // size 4, alignment 4
                    int i : 3;  // offset 0, bit 0
                  };  // offset 4
                  struct {  // size 4, alignment 4
                    int x;  // offset 0
                  } a, *b;  // offset 8; offset 16
                } *ref, value;
                enum {  // unsigned int
                  A = 0,
                  B = 1,
                };
                struct handle;  // opaque
                extern const half limits[];
                int f(half n);  // symbol g
                static int next(void) {
                  static int n = 1;
                }
                """));
  }

  @Test
  void printsJsonDespiteAnError() {
    Run run =
        Run.withInput(
            """
            # 3 "a \\"b\\".h"
            typedef unsigned long size_t; enum e { BIG = -1ull }; union bad { unknown x; };
            struct s { size_t n; char c : 2; }; size_t f(char s[], ...);
            """,
            "list",
            "-",
            "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("unknown type name 'unknown'");
    List<JsonElement> entries = entries(run);
    for (JsonElement entry : entries) {
      assertThat(entry.getAsJsonObject().remove("file").getAsString()).isEqualTo("a \"b\".h");
    }
    assertThat(entries)
        .isEqualTo(
            JsonParser.parseString(
                    """
                    [{kind: typedef, name: size_t, line: 3, type: "unsigned long", size: 8, alignment: 8},
                     {kind: enum, name: e, line: 3, type: "enum e", state: defined, size: 8, alignment: 8,
                      underlyingType: "unsigned long", enumerators: [BIG]},
                     {kind: enumerator, name: BIG, line: 3, type: "enum e", value: "18446744073709551615"},
                     {kind: union, name: bad, line: 3, type: "union bad", state: failed,
                      error: "unknown type name 'unknown'"},
                     {kind: struct, name: s, line: 4, type: "struct s", state: defined, size: 16, alignment: 8, fields: [
                       {name: n, type: size_t, canonicalType: "unsigned long", offset: 0, size: 8},
                       {name: c, type: char, offset: 8, bitOffset: 64, bitWidth: 2}]},
                     {kind: function, name: f, line: 4, type: "size_t (char s[], ...)",
                      canonicalType: "unsigned long (char *, ...)", linkage: external, linkName: f,
                      defined: false, inline: false, convention: cdecl,
                      result: {type: size_t, canonicalType: "unsigned long"},
                      parameters: [{name: s, type: "char[]", canonicalType: "char *"}], variadic: true}]
                    """)
                .getAsJsonArray()
                .asList());
  }

  @Test
  void jsonHasEachCallbackAlignmentAndUnderlyingType() {
    String text =
        """
        extern alignas(64) int (*hook)(char c);
        long (*swap(void handler(short n)))(void);
        enum small : short;
        """;
    List<JsonObject> entries =
        entries(Run.withInput(text, "list", "-", "--json")).stream()
            .map(JsonElement::getAsJsonObject)
            .toList();
    assertThat(entries.get(0).get("alignment").getAsInt()).isEqualTo(64);
    assertThat(entries.get(0).get("parameters"))
        .isEqualTo(JsonParser.parseString("[{name: c, type: char}]"));
    JsonObject swap = entries.get(1);
    assertThat(swap.getAsJsonObject("result").get("result"))
        .isEqualTo(JsonParser.parseString("{type: long}"));
    assertThat(swap.getAsJsonArray("parameters").get(0).getAsJsonObject().get("parameters"))
        .isEqualTo(JsonParser.parseString("[{name: n, type: short}]"));
    assertThat(entries.get(2).get("underlyingType").getAsString()).isEqualTo("short");
  }

  @Test
  void keepsWhatComesFromTheGivenPaths() throws IOException {
    Llvm.require("cc");
    Path lib = Files.createDirectories(directory.resolve("lib"));
    Files.createDirectories(directory.resolve("library"));
    Files.writeString(lib.resolve("one.h"), "#define ONE \"1\"\n");
    Files.writeString(directory.resolve("library/two.h"), "int two;\n");
    String main =
        Files.writeString(
                directory.resolve("main.h"),
                "#include <lib/one.h>\n#include <library/two.h>\nint three;\n")
            .toString();
    String include = "-I" + directory;
    assertThat(names("list", main, include, "--json")).containsExactly("ONE", "two", "three");
    assertThat(names("list", main, include, "--json", "--from", lib + "/../lib", "--from", main))
        .containsExactly("ONE", "three");
    assertThat(names("list", main, include, "--json", "--from", "library/two.h"))
        .containsExactly("two");
    assertThat(Run.of("list", main, include, "--from", "wo.h").err())
        .contains("nothing is declared in wo.h");
  }

  @Test
  void bothCommandsTakeAbiOptions() {
    String text =
        "enum e { A }; struct s { char c; int i; }; int n = sizeof(enum e) + sizeof(struct s) + (char)-1;";
    String[] options = {
      "-", "-fshort-enums", "-fpack-struct=2", "-fsigned-char", "-funsigned-char", "-mms-bitfields"
    };
    for (String command : List.of("eval", "list")) {
      assertThat(Run.withInput(text, ObjectArrays.concat(command, options)).out())
          .contains("int n = 262");
      Run refused = Run.withInput(text, command, "-", "-fshort-enum");
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("unknown ABI option '-fshort-enum'");
    }
  }

  @Test
  void anErrorSaysWhichPreprocessorToGive() throws IOException {
    Llvm.require("cc");
    String own =
        Files.writeString(directory.resolve("own.h"), "#define SIZE sizeof(long)\n").toString();
    String failing =
        Files.writeString(directory.resolve("failing.h"), "#error wrong target\n").toString();
    String advice = "--cpp 'clang -E -std=gnu2x --target=wasm32-unknown-unknown'";
    for (String file : List.of(own, failing, "stddef.h")) {
      Run run = Run.of("list", file, "--target", "wasm32");
      assertThat(run.err()).contains(advice);
      assertThat(run.status()).as(file).isEqualTo(file.equals(own) ? 0 : 1);
    }
    Run run = Run.of("list", own, "--target", "wasm32", "-fblocks", "--cpp", "false");
    assertThat(run.err()).contains("if it does not know an option, try " + advice);
  }

  private static List<String> names(String... arguments) {
    return entries(Run.of(arguments)).stream()
        .map(entry -> entry.getAsJsonObject().get("name").getAsString())
        .toList();
  }

  private static List<JsonElement> entries(Run run) {
    JsonObject listing = JsonParser.parseString(run.out()).getAsJsonObject();
    assertThat(listing.get("version").getAsInt()).isEqualTo(1);
    return listing.getAsJsonArray("declarations").asList();
  }
}
