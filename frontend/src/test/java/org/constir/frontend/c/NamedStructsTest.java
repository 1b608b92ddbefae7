package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.junit.jupiter.api.Test;

class NamedStructsTest {
  private static final CReader READER = Reading.READER.shapedForText();

  @Test
  void namesAreClangs() {
    Clang.require();
    String text =
        """
        struct s { int i; struct { char c; } inner[2]; union { long l; } u; } a = {1, {{2}}, {3}};
        typedef struct { struct s s; } name;
        name b;
        struct { struct { short h; }; } c;
        extern struct other { float f; } d;
        void *e = &d;
        """;
    String clangs =
        Clang.run(Target.X86_64_LINUX, Language.C, text, "-S", "-emit-llvm", "-w").accepted();
    assertThat(READER.read(text).module().types())
        .hasSize(7)
        .containsExactlyInAnyOrderElementsOf(new LlvmReader().readModule(clangs).types());
  }

  @Test
  void aTagInAnotherScopeGetsAnotherName() {
    String text =
        """
        struct s { int i; } a = {1};
        const void *f(void) { static const struct s { char c; } local = {2}; return &local; }
        const void *p = f();
        """;
    assertThat(LlvmWriter.toText(READER.read(text).module()))
        .contains("%struct.s = type { i32 }", "%struct.s.0 = type { i8 }", "%struct.s.0 { i8 2 }");
  }

  @Test
  void unitsOfOneContextShareANameOnlyWithItsBody() {
    Context context = new Context();
    List<IrModule> modules =
        List.of("{ int i; } a;", "{ char c; } b;", "{ int i; } c;", "{ char c; } d;").stream()
            .map(text -> READER.withContext(context).read("struct s " + text).module())
            .toList();
    assertThat(modules)
        .map(module -> module.types().get(0).toString())
        .containsExactly("%struct.s", "%struct.s.0", "%struct.s", "%struct.s.0");
  }

  @Test
  void textIsLinearInTheLevels() {
    StringBuilder text = new StringBuilder("struct e0 {}; struct s0 { int i; };");
    for (int i = 1; i <= 200; i++) {
      text.append("struct e%d { struct e%d a, b; };".formatted(i, i - 1));
      text.append("struct s%d { struct s%d a%s; };".formatted(i, i - 1, i <= 30 ? ", b" : ""));
    }
    text.append("struct e200 empty; struct s200 one = {1}; extern _Atomic struct s200 x[2];");
    text.append("struct s200 f(struct e200); void *p[] = {x, f};");
    String written = LlvmWriter.toText(READER.read(text.toString()).module());
    assertThat(written).hasSizeLessThan(30_000).contains("declare %struct.s200 @f(%struct.e200)");
    assertThat(new LlvmReader().readModule(written).types()).hasSize(402);
  }

  @Test
  void standInsForUnionsDoNotNest() {
    StringBuilder text = new StringBuilder("union u0 { short s; char c; };");
    for (int i = 1; i <= 200; i++) {
      text.append("union u%d { union u%d a, b; };".formatted(i, i - 1));
    }
    text.append("union u200 x = {" + ".b".repeat(200) + ".c = 1};");
    assertThat(READER.read(text.toString()).values().get(0).constant())
        .hasToString("<{ i8, [1 x i8] }> <{ i8 1, [1 x i8] zeroinitializer }>");
  }

  @Test
  void aVastArrayOfRowsIsBytes() {
    String text = "struct { char a, b; } t[1 << 20] = {[0 ... (1 << 20) - 1].b = 'x'};";
    assertThat(ConstantPrinter.print(READER.read(text).values().get(0).constant()))
        .isEqualTo("[2097152 x i8] c\"" + "\\00x".repeat(1 << 20) + "\"");
  }

  @Test
  void otherReadersGiveLiteralStructs() {
    assertThat(Reading.READER.read("struct s { int i; } a = {1};").values().get(0).constant())
        .hasToString("{ i32 } { i32 1 }");
  }
}
