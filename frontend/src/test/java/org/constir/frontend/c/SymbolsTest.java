package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.frontend.c.Reading.READER;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.text.LlvmWriter;
import org.constir.type.IntegerType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Declarations that share a symbol, or that change after a result has mentioned them. */
class SymbolsTest {
  private static Kind failure(CValue value) {
    return value.evaluation().failure().orElseThrow().kind();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "extern int x; | int x = 42; | is not a definition",
        "extern int x; | extern int x asm(\"y\"); | has another name",
        "extern int x; | extern int x __attribute__((weak)); | has another linkage",
        "int x; | int x __attribute__((visibility(\"hidden\"))); | has another visibility",
        "int x; | int x __attribute__((section(\"s\"))); | is in another section",
        "int x; | extern int x __attribute__((aligned(64))); | is less aligned"
      })
  void aModuleRefusesAGlobalMadeTooEarly(String first, String later, String reason) {
    TranslationUnit unit = READER.read(first);
    assertThat(unit.evaluate("&x").constant()).hasToString("ptr @x");
    unit.read(later + " int *p = &x;");
    assertThatIllegalArgumentException().isThrownBy(unit::module).withMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "extern int x; int *p = &x; | is not a definition",
        "static int x = 1; | has another linkage",
        "thread_local int x = 1; | thread-local"
      })
  void aModuleRefusesTheGlobalOfAnotherUnit(String other, String reason) {
    CReader reader = READER.withContext(new Context());
    assertThat(LlvmWriter.toText(reader.read(other).module())).contains("@x =");
    assertThatIllegalArgumentException()
        .isThrownBy(reader.read("int x = 42;")::module)
        .withMessageContaining(reason);
  }

  @Test
  void aSymbolHasOneDefinition() {
    assertThat(
            LlvmWriter.toText(
                READER.read("extern int a asm(\"x\"); int *p = &a; int x = 42;").module()))
        .contains("@p = global ptr @x", "@x = global i32 42");
    assertThatIllegalArgumentException()
        .isThrownBy(READER.read("int a asm(\"x\") = 1, x = 2;")::module)
        .withMessageContaining("defined twice");
  }

  @Test
  void twoNamesOfOneSymbolAreNotKnownToDiffer() {
    TranslationUnit unit = READER.read("extern int a asm(\"x\"), x, y;");
    unit.defineConstant("host", unit.type("int *"), unit.context().variable("x", IntegerType.I32));
    assertThat(failure(unit.evaluate("&a == &x"))).isEqualTo(Kind.UNKNOWN_ADDRESS);
    assertThat(failure(unit.evaluate("host == &x"))).isEqualTo(Kind.UNKNOWN_ADDRESS);
    assertThat(unit.evaluate("host == &y")).hasToString("(int) 0");
  }

  @Test
  void aTentativeZeroDoesNotOutliveAnInitializer() {
    TranslationUnit unit = READER.read("const int x; int get(void) { return x; }");
    assertThat(unit.evaluate("x")).hasToString("(const int) 0");
    assertThat(failure(unit.evaluate("get()"))).isEqualTo(Kind.UNDEFINED_VARIABLE);
    unit.read("const int x = 42;");
    assertThat(failure(unit.evaluate("get()"))).isEqualTo(Kind.FAILED_INITIALIZER);
    assertThat(failure(unit.evaluate("x"))).isEqualTo(Kind.INVALID_PROGRAM);

    assertThat(READER.read("int x;").read("int x = 42;").evaluate("x")).hasToString("(int) 42");
  }

  @Test
  void anAliasIsNotKnownToDifferFromItsTarget() {
    TranslationUnit unit =
        READER.read(
            """
        int t, u;
        extern int a __attribute__((alias("t"))), b __attribute__((alias("a")));
        void *pick(void) { return 0; }
        void f(void) __attribute__((ifunc("pick"))), g(void);
        """);
    for (String question : List.of("&a == &t", "&b != &a", "f == g")) {
      assertThat(failure(unit.evaluate(question))).isEqualTo(Kind.UNKNOWN_ADDRESS);
    }
    assertThat(unit.evaluate("&b == &u")).hasToString("(int) 0");
    assertThat(
            failure(
                CReader.of(Target.ARM64_MACOS)
                    .read("extern int a asm(\"_x\"), x;")
                    .evaluate("&a == &x")))
        .isEqualTo(Kind.UNKNOWN_ADDRESS);
  }

  @Test
  void aNumberIsASymbolLikeAnyOther() {
    assertThat(LlvmWriter.toText(READER.read("int y __asm__(\"7\") = 1, *p = &y;").module()))
        .contains("@\"7\" = global i32 1", "@p = global ptr @\"7\"");
  }

  @Test
  void aStaticIsNeverAnotherUnitsGlobal() {
    CReader reader = READER.withContext(new Context());
    List<Constant> addresses =
        Stream.of(
                "extern int x;",
                "static int x = 1;",
                "static int x = 1;",
                "static int x = 1 / 0;",
                "static int x(void) { return 1; }")
            .map(text -> reader.read(text).evaluate("&x").constant())
            .toList();
    assertThat(addresses).doesNotHaveDuplicates();

    assertThat(reader.read("static int y;").evaluate("&y").constant()).hasToString("ptr @y");
    assertThatIllegalArgumentException()
        .isThrownBy(reader.read("extern int y;").evaluate("&y")::constant)
        .withMessageContaining("local to another unit");
    assertThat(READER.read("static int z = 1 / 0;").evaluate("&z").constant())
        .hasToString("ptr @z.unknown");
  }

  @Test
  void unitsOnManyThreadsShareOnlyTheirExterns() throws Exception {
    CReader reader = READER.withContext(new Context());
    List<Callable<List<Constant>>> units = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      String text =
          "static int s = 1; extern " + (i % 2 == 0 ? "char" : "long") + " e" + i / 8 + ";";
      String extern = "&e" + i / 8;
      units.add(
          () -> {
            TranslationUnit unit = reader.read(text);
            return Stream.of("&\"text\"", "&s", extern)
                .map(e -> unit.evaluate(e).constant())
                .toList();
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Set<Constant> addresses = new HashSet<>();
    try {
      for (Future<List<Constant>> unit : threads.invokeAll(units)) {
        addresses.addAll(unit.get());
      }
    } finally {
      threads.shutdown();
    }
    assertThat(addresses).hasSize(1000 + 1000 + 1000 / 8);
  }

  @Test
  void aStringHasTheLeastAlignmentOfAGlobal() {
    assertThat(LlvmWriter.toText(CReader.of(Target.S390X_LINUX).read("char *p = \"a\";").module()))
        .contains("c\"a\\00\", align 2");
  }

  /** The sections are those that {@code llvm-objdump -t} shows in Clang's object file. */
  @Test
  void theValueChoosesAmongTheSectionsOfAPragma() {
    IrModule module =
        READER
            .read(
                """
        #pragma clang section bss="B" data="D" rodata="R" relro="L"
        int zero = 0, tentative, one = 1, own __attribute__((section("S")));
        const int fixed = 1;
        int *const address = &one;
        thread_local int each = 1;
        #pragma clang section data=""
        int after = 1;
        """)
            .module();
    assertThat(module.globals().stream().map(global -> global.attributes().section().orElse("-")))
        .containsExactly("B", "B", "D", "S", "R", "L", "-", "-");
  }
}
