package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.constir.frontend.c.Reading.READER;

import java.math.BigInteger;
import java.util.List;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.Limits;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;
import org.constir.ir.GlobalValue;
import org.constir.number.ApFloat;
import org.constir.text.Diagnostic;
import org.constir.text.LlvmWriter;
import org.constir.text.SourceException;
import org.constir.type.IntegerType;
import org.junit.jupiter.api.Test;

/** The public API. */
class CReaderTest {
  @Test
  void givesTheTypeAndConstantForATarget() {
    Context context = new Context();
    CValue value = CReader.of(Target.I386_LINUX).withContext(context).evaluate("sizeof(long) - 5");
    assertThat(value.type()).isEqualTo(Target.I386_LINUX.sizeType());
    assertThat(value.constant()).isSameAs(context.integer(IntegerType.I32, -1));
    assertThat(value.integer()).contains(BigInteger.valueOf(0xffffffffL));
    assertThat(value).hasToString("(unsigned int) 4294967295");
  }

  @Test
  void usesTheCallersTypesAndConstants() {
    Target target = Target.X86_64_WINDOWS;
    TranslationUnit unit = CReader.of(target).newUnit();
    unit.defineType("HANDLE", target.voidType().pointer())
        .defineType("LONG_PTR", target.ptrdiffType())
        .defineConstant("PAGE", target.intType(), 4096)
        .defineConstant("HALF", target.doubleType(), unit.context().floating(ApFloat.of(0.5)))
        .read("enum { PAGES = 2 * PAGE };");
    assertThat(unit.evaluate("((HANDLE)(LONG_PTR)-1)").constant())
        .hasToString("ptr inttoptr (i64 -1 to ptr)");
    assertThat(unit.evaluate("PAGES * HALF")).hasToString("(double) 4096.0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> unit.defineType("T", Target.WASM32.intType()));
  }

  @Test
  void looksUpTypes() {
    TranslationUnit unit = READER.read("typedef struct { char c; long l; } pair;");
    assertThat(((CRecord) unit.type("pair")).field("l").offset()).isEqualTo(8);
    assertThat(unit.type("const pair *[2]")).hasToString("const pair *[2]");
    assertThatThrownBy(() -> unit.type("triple")).hasMessageContaining("unknown type name");
  }

  @Test
  void aMalformedExpressionThrowsAndANonConstantOneDoesNot() {
    TranslationUnit unit = READER.read("int counter = 3;");
    assertThatThrownBy(() -> unit.evaluate("1 + * 2"))
        .isInstanceOf(SourceException.class)
        .hasMessageStartingWith("<expression>:1:5: error: cannot dereference 'int'");
    CValue value = unit.evaluate("counter + 1L");
    assertThat(value.isConstant()).isFalse();
    assertThat(value.type()).hasToString("long");
    assertThat(value.evaluation().failure().orElseThrow().kind())
        .isEqualTo(EvalDiagnostic.Kind.NON_CONST_READ);
    assertThatThrownBy(value::constant).hasMessageEndingWith("counter + 1L\n^");
    assertThat(unit.evaluate("counter")).hasToString("(int) 3");
    assertThat(unit.diagnostics()).isEmpty();
  }

  @Test
  void anExpressionDeclaresNothing() {
    TranslationUnit unit = READER.newUnit();
    assertThat(unit.evaluate("sizeof(enum { A = 3 }) + A")).hasToString("(unsigned long) 7");
    assertThatThrownBy(() -> unit.evaluate("A")).hasMessageContaining("unknown name 'A'");
    assertThat(unit.values()).isEmpty();
  }

  @Test
  void strictModeRefusesWhatOtherwiseWarns() {
    CValue lenient = READER.evaluate("2147483647 + 1");
    assertThat(lenient).hasToString("(int) -2147483648");
    assertThat(lenient.diagnostics())
        .extracting(Diagnostic::severity)
        .containsExactly(Diagnostic.Severity.WARNING);
    assertThat(READER.strict().evaluate("2147483647 + 1").isConstant()).isFalse();
  }

  @Test
  void appliesLimits() {
    String text = "int f(int n) { return n ? f(n - 1) + 1 : 0; } int a = f(600);";
    assertThat(Reading.of(text).errors()).singleElement().asString().contains("limit of 512");
    assertThat(Reading.of(READER.withLimits(Limits.DEFAULT.withCallDepth(700)).read(text)).values())
        .containsExactly("int a = 600");
  }

  @Test
  void lineMarkersGiveTheOriginalPlace() {
    TranslationUnit unit =
        READER.read(
            """
            # 7 "dir\\\\a b.h" 1 3
            static int f(int x) { return 1 / x; }
            #line 20 "main.c"

            int a = f(0);
            """);
    assertThat(unit.variables().get(0).diagnostics())
        .singleElement()
        .hasToString(
            """
            dir\\a b.h:7:32: error: division of 1 by zero, in f(0) called at main.c:21:9
            static int f(int x) { return 1 / x; }
                                           ^\
            """);
  }

  @Test
  void writesModulesOfVariablesAndOfExpressions() {
    TranslationUnit unit = READER.read("enum { A }; extern int e; int *p = &e, unused;");
    assertThat(unit.module().globals())
        .extracting(GlobalValue::name)
        .containsExactlyInAnyOrder("p", "unused", "e");
    List<CValue> values = List.of(unit.evaluate("&p"), unit.evaluate("\"a\\\"\""));
    assertThat(LlvmWriter.toText(unit.module(values)))
        .contains("@.value = internal global ptr @p", "c\"a\\22\\00\"", "@p = global ptr @e")
        .doesNotContain("unused");
  }

  @Test
  void bytecodeIsNotRun() {
    CValue value = READER.read("int f(void) { for (;;); } int a = f();").variables().get(0);
    assertThat(value.bytecode()).contains("a:\n", "f:\n");
  }

  @Test
  void anExpressionHasItsValueTypeAndAVariableItsMemoryType() {
    TranslationUnit unit = READER.read("const bool yes = 1;");
    assertThat(unit.evaluate("yes").constant()).hasToString("i1 true");
    assertThat(unit.variables().get(0).constant()).hasToString("i8 1");
  }
}
