package org.constir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritersTest {
  private final LlvmReader reader = new LlvmReader();
  private final Context context = new Context();

  @Test
  void llvmAcceptsAWrittenModule() throws IOException {
    String text = LlvmWriter.toText(reader.readModule(ReadingModulesTest.everyForm()));
    assertThat(Llvm.run(text, "llvm-as-22", "--disable-output")).isEmpty();
  }

  @Test
  void variablesAndAliasesReadBackAsTheyWere() throws IOException {
    IrModule module = reader.readModule(ReadingModulesTest.everyForm());
    IrModule again = reader.readModule(LlvmWriter.toText(module));
    for (GlobalValue global : module.globals()) {
      GlobalValue twin = again.context().global(global.name()).orElseThrow();
      assertThat(again.definition(twin).map(ConstantPrinter::print))
          .isEqualTo(module.definition(global).map(ConstantPrinter::print));
      if (!(global instanceof GlobalFunction)) {
        assertThat(twin.attributes()).isEqualTo(global.attributes());
      }
    }
  }

  @Test
  void onlyAFunctionThatMustBeDefinedGetsABody() {
    String text =
        """
        @a = global ptr blockaddress(@jumps, %2)
        define internal i8 @plain() { ret i8 1 }
        define internal void @jumps(i8) { br label %2 2: ret void }
        """;
    assertThat(LlvmWriter.toText(reader.readModule(text)))
        .isEqualTo(
            """
            @a = global ptr blockaddress(@jumps, %2)

            declare i8 @plain()
            define internal void @jumps(i8 %stub0) {
            stub:
              unreachable
            0:
              unreachable
            1:
              unreachable
            2:
              unreachable
            }
            """);
  }

  @Test
  void aConstantThatLlvmCannotHoldIsRefusedByItsOperation() {
    IrModule module = reader.readModule("@a = global [1 x i8] [i8 mul (i8 2, i8 3)]");
    assertRefused(() -> LlvmWriter.toText(module), "@a: LLVM 22 does not allow mul in a constant");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true | i8 add nsw (i8 1, i8 2)
          true | i8 trunc (i16 1 to i8)
          false | i8 trunc nuw (i16 1 to i8)
          false | i16 zext (i8 1 to i16)
          false | i8 %x
          false | token none
          false | <vscale x 1 x i8> zeroinitializer
          false | ptr getelementptr (<vscale x 1 x i8>, ptr null, i8 1)
          false | target("dx.Texture") zeroinitializer
          """)
  void validInitializersAreThoseThatLlvmAccepts(boolean valid, String text) {
    Constant constant = reader.readConstant(context, text);
    assertThat(LlvmWriter.isValidInitializer(constant, DataLayout.DEFAULT)).isEqualTo(valid);
    assertThat(Llvm.tryRun("@g = global " + text, "llvm-as-22", "--disable-output").isEmpty())
        .isEqualTo(valid);
  }

  @Test
  void aFunctionHasALineForEachOperation() {
    Constant square = reader.readConstant(context, "i8 mul (i8 %t, i8 %t)");
    assertThat(LlvmWriter.toFunction("a b", context.add(square, square)))
        .isEqualTo(
            """
            define i8 @"a b"(i8 %t) {
              %t.0 = mul i8 %t, %t
              %t.1 = add i8 %t.0, %t.0
              ret i8 %t.1
            }
            """);
  }

  @Test
  void aNameCannotBeTwoParameters() {
    Constant pair = context.struct(context.placeholder("x", I8), context.placeholder("x", I16));
    assertRefused(() -> LlvmWriter.toFunction("f", pair), "%x is a placeholder of two types");
  }

  @Test
  void aGraphHasEachNodeOnceAndEscapesText() {
    Constant x = context.placeholder("\\N&lt;", I8);
    assertThat(DotWriter.toDot(Map.of("\"];\n", context.add(x, x))))
        .isEqualTo(
            """
            digraph constants {
              ordering=out;
              node [fontname="monospace"];
              n0 [shape=box, label="i8 %\\"\\\\\\\\N&amp;lt;\\""];
              n1 [shape=ellipse, label="add\\ni8"];
              n1 -> n0;
              n1 -> n0;
              n2 [shape=plaintext, label="\\"];\\n"];
              n2 -> n1;
            }
            """);
  }

  @Test
  void printingInPiecesGivesTheSameText() throws IOException {
    Constant text = context.struct(context.cString("\u00E9".repeat(10_000)), context.bool(true));
    StringBuilder pieces = new StringBuilder();
    ConstantPrinter.print(text, pieces);
    assertThat(pieces.toString())
        .isEqualTo(
            text.type() + " { [20001 x i8] c\"" + "\\C3\\A9".repeat(10_000) + "\\00\", i1 true }");
  }

  @Test
  void eachFunctionThatLosesItsCodeIsNamedInAWarning() {
    IrModule module =
        new LlvmReader()
            .readModule(
                """
                @table = dllexport global [2 x ptr] [ptr @local, ptr @public]
                @other = alias void (), ptr @aliased
                @imported = external dllimport global i8
                define internal void @local() { ret void }
                define void @public() { ret void }
                define void @aliased() { ret void }
                """);
    List<String> warnings = new ArrayList<>();
    assertThat(LlvmWriter.toText(module, warnings::add))
        .contains("define internal void @local()", "declare void @public()")
        .contains("= dllexport global", "= external dllimport global");
    assertThat(warnings)
        .map(text -> text.replaceAll(" .*", ""))
        .containsExactly("@local", "@aliased", "@public");
  }
}
