package org.constir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.PointerType.PTR;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.constir.ir.Comdat;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingModulesTest {
  private final LlvmReader reader = new LlvmReader();

  static String everyForm() throws IOException {
    return Resources.toString(
        Resources.getResource(ReadingModulesTest.class, "every-form.ll"), UTF_8);
  }

  private static GlobalValue global(IrModule module, String name) {
    return module.context().global(name).orElseThrow();
  }

  private static List<String> definitions(IrModule module) {
    return module.globals().stream()
        .filter(global -> module.definition(global).isPresent())
        .map(g -> ConstantPrinter.printValue(g) + " = " + module.definition(g).orElseThrow())
        .toList();
  }

  private FunctionBody body(String text) {
    IrModule module = reader.readModule(text);
    return module.body((GlobalFunction) global(module, "f")).orElseThrow();
  }

  @Test
  void llvmAcceptsTheFileOfEveryForm() throws IOException {
    assertThat(Llvm.run(everyForm(), "llvm-as-22", "--disable-output")).isEmpty();
  }

  @Test
  void everyFormIsRead() throws IOException {
    IrModule module = reader.readModule(everyForm());
    assertThat(module.triple()).contains("x86_64-unknown-linux-gnu");
    assertThat(module.types())
        .map(Type::toString)
        .containsOnly("%early", "%late", "%opaque", "%packed");
    assertThat(global(module, "any").attributes())
        .isEqualTo(
            GlobalAttributes.definition(I32)
                .withLinkage(Linkage.LINKONCE_ODR)
                .with(Trait.DSO_LOCAL)
                .with(Trait.UNNAMED_ADDR)
                .with(Trait.CONSTANT)
                .withSection("data")
                .withComdat(new Comdat("any", Comdat.Selection.ANY))
                .withAlignment(16));
    assertThat(global(module, "inner").type()).isSameAs(PointerType.of(1));
    assertThat(global(module, "near").type()).isSameAs(PTR);
    assertThat(global(module, "convention").attributes().alignment()).isEqualTo(4);
    assertThat(global(module, "attributed").attributes().alignment()).isZero();
    assertThat(definitions(module)).contains("@self = ptr @self", "@chosen = ptr @resolver");
    assertThat(module.globals())
        .filteredOn(g -> g instanceof GlobalFunction f && module.body(f).isPresent())
        .map(GlobalValue::name)
        .containsExactly("resolver", "memory", "pure");
  }

  @Test
  void ordinaryFilesReadAlike(@TempDir Path directory) throws IOException {
    String clean = everyForm();
    String expected = LlvmWriter.toText(reader.readModule(clean));
    Path file = directory.resolve("a file.ll");
    for (String saved :
        List.of(
            clean.replace("\n", "\r\n"),
            clean.replace("  ", "\t"),
            "\u00EF\u00BB\u00BF" + clean,
            clean.strip(),
            "; caf\u00E9\n" + clean)) {
      Files.writeString(file, saved, ISO_8859_1);
      assertThat(LlvmWriter.toText(reader.readModule(file))).isEqualTo(expected);
    }
    assertThat(reader.readModule("").globals()).isEmpty();
  }

  @Test
  void bytesThatAreNotUtf8SurviveInNamesAndStrings() {
    byte[] text = "@\"\u00E9\" = global [1 x i8] c\"\u00FF\"".getBytes(ISO_8859_1);
    assertThat(definitions(reader.readModule(SourceText.of("latin", text))))
        .containsExactly("@\"\\E9\" = [1 x i8] c\"\\FF\"");
  }

  @Test
  void unnamedThingsGetTheNumbersThatLlvmPrints() {
    IrModule module =
        reader.readModule(
            """
            %3 = type { i8 }
            %5 = type { i16 }
            @5 = global ptr @007
            @7 = global ptr blockaddress(@9, %7)
            define void @9(i32 %2) {
              br label %7
            7:
              ret void
            }
            @10 = alias i8, ptr @5
            @"" = global %5 poison
            @"1" = global %3 undef
            """);
    assertThat(definitions(module))
        .containsExactly(
            "@0 = ptr @1",
            "@1 = ptr blockaddress(@4, %2)",
            "@3 = ptr @0",
            "@2 = %0 poison",
            "@\"1\" = %1 undef");
  }

  @Test
  void aStructMayPointToItself() {
    IrModule module =
        reader.readModule("%a = type { %a*, void (%b)*, [2 x %a]* }\n%b = type { %a }");
    assertThat(module.type("a").orElseThrow().fields()).containsExactly(PTR, PTR, PTR);
  }

  @Test
  void theLayoutIsTheFilesUnlessItIsOverriddenAndNeverTheTriples() {
    String text = "target datalayout = \"P2-G1\" declare void @f() @g = global i8 0";
    assertThat(reader.readModule(text).globals())
        .map(global -> global.type().addressSpace())
        .containsExactly(2, 0);
    assertThat(reader.withLayout(DataLayout.WASM32).readModule(text).layout())
        .isEqualTo(DataLayout.WASM32);
    assertThat(reader.readModule("target triple = \"x86_64-unknown-linux-gnu\"").layout())
        .isEqualTo(DataLayout.DEFAULT);
  }

  @Test
  void semanticInterpositionExposesWhatIsNotLocal() {
    String text =
        """
        @a = constant i8 1
        @b = dso_local constant i8 1
        @c = internal constant i8 1
        !llvm.module.flags = !{!0}
        !0 = !{i32 1, !"SemanticInterposition", i32 1}
        """;
    assertThat(reader.readModule(LlvmWriter.toText(reader.readModule(text))).globals())
        .map(global -> global.attributes().isInterposable())
        .containsExactly(true, false, false);
    assertThat(reader.readModule(text.replace("i32 1}", "i32 0}")).globals())
        .noneMatch(global -> global.attributes().isInterposable());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          load atomic i8, ptr null seq_cst, align 1 | Load
          load volatile i8, ptr null | Unknown
          freeze i8 undef | Freeze
          call i8 @f() | Unknown
          call i8 @llvm.ctpop(i8 1) | pure
          call i8 @llvm.ctpop.i64.odd(i8 1) | pure
          call i8 @llvm.ctpopular(i8 1) | Unknown
          call i8 @llvm.ctlz.i8(i8 1) | pure
          call i8 @llvm.experimental.vector.reduce.add.v1i8(<1 x i8> <i8 1>) | pure
          call i8 @llvm.ctpop.i8(i8 1) strictfp | pure
          call i8 @llvm.ctpop.i8(i8 1) #7 | Unknown
          call i8 @llvm.ctpop.i8(i8 1) [ "bundle"() ] | Unknown
          call i8 @llvm.fptosi.sat.i8.f32(float 1.0) strictfp | Unknown
          """)
  void anInstructionIsANodeOrAStep(String instruction, String kind) {
    FunctionBody body =
        body("define i8 @f() { %x = " + instruction + " ret i8 %x } attributes #7 = { nobuiltin }");
    assertThat(body.steps().isEmpty() ? "pure" : body.steps().get(0).getClass().getSimpleName())
        .isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          strictfp | 2
          "denormal-fp-math"="preserve-sign" | 2
          "denormal-fp-math-f32"="ieee,dynamic" | 2
          "denormal-fp-math"="ieee,ieee" | 0
          nounwind | 0
          """)
  void floatOperationsAreUnknownOutsideTheDefaultEnvironment(String attribute, int unknowns) {
    String blocks =
        "{ %a = fadd float 1.0, 2.0 %b = fptosi float %a to i8 %c = add i8 %b, 1 ret i8 %c }";
    for (String text :
        List.of(
            "define i8 @f() " + attribute + blocks,
            "define i8 @f() #1 " + blocks + "attributes #1 = {" + attribute + "}")) {
      assertThat(new LlvmReader().readFunction(new Context(), text).steps()).hasSize(unknowns);
      assertThat(body(text).steps()).hasSize(unknowns);
      IrModule module = new LlvmReader().readModule(text);
      assertThat(module.function("f").flatMap(module::fullBody).orElseThrow().steps()).isEmpty();
    }
  }

  @Test
  void arraysOfTargetTypesHaveLlvmsSizes() {
    assertThat(
            Stream.of("\"spirv.Event\"", "\"dx.Padding\", 12", "\"spirv.Type\", 1, 12, 4")
                .map(name -> reader.readType("[2 x target(" + name + ")]"))
                .map(DataLayout.DEFAULT::allocSize))
        .containsExactly(16L, 24L, 48L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          | store volatile i8 0, ptr @g        | true
          | call void @abort()                 | true
          | fence seq_cst                      | true
          | %x = load volatile i8, ptr @g      | true
          | %x = load atomic i8, ptr @g acquire, align 1 | true
          | %x = atomicrmw add ptr @g, i8 1 monotonic    | true
          | %x = call i8 @f()                  | true
          weak | %x = add i8 1, 2              | true
          | %x = load atomic i8, ptr @g unordered, align 1 | false
          | %x = load i8, ptr @g               | false
          | %x = alloca i8, addrspace(5)       | false
          | %x = call i8 @llvm.ctpop.i8(i8 3)  | false
          """)
  void aModuleTellsWhetherACallDoesMoreThanReturn(String linkage, String line, boolean effects) {
    IrModule module =
        new LlvmReader()
                .readModule(
                    "@g = global i8 0 declare void @abort() define %s i8 @f() { %s ret i8 5 }"
                        .formatted(Objects.toString(linkage, ""), line))
                .toBuilder()
                .build();
    Function<String, GlobalFunction> function =
        name -> module.context().global(name).orElseThrow().as(GlobalFunction.class);
    assertThat(module.mayHaveEffects(function.apply("f"))).isEqualTo(effects);
    assertThat(module.mayHaveEffects(function.apply("abort"))).isTrue();
  }
}
