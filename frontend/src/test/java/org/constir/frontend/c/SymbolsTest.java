package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.frontend.c.Reading.READER;

import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.ir.Context;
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
        "int x = 1; | extern int x asm(\"y\"); | has another name",
        "int x = 1; | extern int x __attribute__((weak)); | has another linkage",
        "int x = 1; | extern int x __attribute__((aligned(64))); | is less aligned"
      })
  void aModuleRefusesAGlobalMadeTooEarly(String first, String later, String reason) {
    TranslationUnit unit = READER.read(first);
    assertThat(unit.evaluate("&x").constant()).hasToString("ptr @x");
    unit.read(later);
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
}
