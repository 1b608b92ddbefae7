package org.constir.frontend.c;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.constir.folding.MemoryImage;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.text.Diagnostic;
import org.constir.text.LlvmReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long initializers, whose literals are packed, mean what short ones do. */
class TablesTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(strings = {"x86_64-linux-gnu", "s390x-linux-gnu"})
  void haveClangsBytes(String triple) {
    Clang.require();
    Target target = Target.of(triple);
    String text =
        String.join(
            ";\n",
            "enum { RED = -3 }; struct row { char c; int i : 5; float f; void *p; short s[2]; }",
            "unsigned char bytes[] = " + table(3000, i -> "0x" + Integer.toHexString(i % 251)),
            "constexpr int ints[] = " + table(900, i -> "" + random.nextInt()),
            "long mixed[] = "
                + table(
                    2000, i -> pick(i, "-7", "~1u", "+'a'", "RED", "(short)99999", "2.5", "1 + 2")),
            "float floats[] = "
                + table(900, i -> pick(i, "" + random.nextGaussian(), "-0.0", "3", "-1e-42f")),
            "long double wide[] = " + table(300, i -> "-1." + i + "L"),
            "unsigned __int128 huge[] = " + table(300, i -> "-" + i),
            "bool truths[] = " + table(600, i -> pick(i, "0", "256", "0.5", "true")),
            "int designated[5000] = "
                + table(
                    900,
                    i ->
                        pick(
                            i,
                            "1",
                            "2",
                            "[" + (4000 - 3 * i) + "] = 3",
                            "[" + i + " ... " + (i + 9) + "] = -4")),
            "short grid[][3] = "
                + table(900, i -> pick(i, "{1, -2, 3}", "{4}", "{}", "5, 6, 7", "{[2] = 8}")),
            "char again[2][400] = {"
                + table(400, i -> "1")
                + ", [0] = "
                + table(300, i -> "2")
                + "}",
            "struct row rows[] = "
                + table(
                    500,
                    i ->
                        pick(
                            i,
                            "{'a', -" + i % 16 + ", 1.5, 0, {1, 2}}",
                            "{.s[1] = 9, .i = 3}",
                            "{}")),
            "union { int i; char c[4]; } unions[] = "
                + table(400, i -> pick(i, "{-1}", "{.c = {1, 2}}", "{.i = -1, .c[1] = 5}")),
            "struct { int n; signed char data[]; } flexible = {1, "
                + table(700, i -> "" + (byte) i)
                + "}",
            "");
    IrModule clangs =
        new LlvmReader()
            .readModule(Clang.run(target, Language.C, text, "-S", "-emit-llvm", "-w").accepted());
    for (CReader reader : List.of(CReader.of(target), CReader.of(target).shapedForText())) {
      TranslationUnit unit = reader.read(text);
      assertThat(Reading.of(unit).errors()).isEmpty();
      IrModule ours = unit.module();
      assertThat(ours.globals()).hasSize(13);
      for (GlobalValue global : clangs.globals()) {
        assertThat(bytes(ours, global.name()))
            .as(global.name())
            .isEqualTo(bytes(clangs, global.name()));
      }
    }
  }

  @Test
  void takeAnInstructionForEachRun() {
    String rows = table(20_000, i -> "{" + i + ", -1.5}");
    CValue table =
        Reading.READER.read("struct { int i; float f; } t[] = " + rows + ";").values().get(0);
    assertThat(table.bytecode().lines().count()).isLessThan(400);
    assertThat(table.evaluation().steps()).isLessThan(10 * 20_000);
    assertThat(table.constant().elementAtPath(19_999, 0).orElseThrow()).hasToString("i32 19999");
  }

  @Test
  void aFunctionMayHaveOne() {
    String text =
        "int f(int i) { int t[] = "
            + table(1000, i -> i == 500 ? "i" : "-" + i)
            + "; return t[i]; }";
    assertThat(Reading.valuesOf(text + "int a = f(999), b = f(500);"))
        .containsExactly("int a = -999", "int b = 500");
  }

  @Test
  void diagnosticsPointAtTheirEntry() {
    String ones = "1, ".repeat(400);
    String text = "int t[] = {" + ones + "\n# 7 \"rows.h\"\n1,\n  1, 1e30, 2,\n" + ones + "};";
    Diagnostic warning = Reading.READER.read(text).values().get(0).diagnostics().get(0);
    assertThat(warning.toString())
        .startsWith("rows.h:8:6: warning:")
        .endsWith("  1, 1e30, 2,\n     ^");
    assertThat(Reading.of(Reading.READER.strict().read(text)).errors())
        .singleElement()
        .asString()
        .startsWith("8:6: ");
  }

  @Test
  void excessElementsGetOneWarning() {
    assertThat(Reading.READER.read("int t[2] = " + table(99, i -> "1") + ";").diagnostics())
        .hasSize(1);
  }

  @Test
  void aHeaderThatIsIncludedTwiceHasTwoExcerpts() {
    String text = "# 1 \"a.h\"\nint a = no;\n# 1 \"a.h\"\nlong b = no;\n";
    assertThat(Reading.READER.read(text).diagnostics())
        .map(each -> each.excerpt().lines().findFirst().orElseThrow())
        .containsExactly("int a = no;", "long b = no;");
  }

  /** Picks at random, but the last choice seldom, so that long runs lie between. */
  private String pick(int index, String... choices) {
    return choices[index % 97 == 50 ? choices.length - 1 : random.nextInt(choices.length - 1)];
  }

  private static String table(int length, IntFunction<String> entry) {
    return IntStream.range(0, length)
        .mapToObj(i -> (i % 12 == 0 ? "\n" : "") + entry.apply(i))
        .collect(joining(", ", "{", "}"));
  }

  private static String bytes(IrModule module, String name) {
    GlobalValue global = module.context().global(name).orElseThrow();
    return MemoryImage.of(module.definition(global).orElseThrow(), module.layout())
        .orElseThrow()
        .toString();
  }
}
