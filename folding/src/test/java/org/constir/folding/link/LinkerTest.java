package org.constir.folding.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.folding.link.Modules.lines;
import static org.constir.folding.link.Modules.read;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalFunction;
import org.constir.ir.IrModule;
import org.constir.ir.Omission;
import org.constir.layout.DataLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkerTest {
  private static Linker linker(String first, String second) {
    return new Linker().add("a.ll", read(first)).add("b.ll", read(second));
  }

  private static List<String> link(String first, String second) {
    return lines(linker(first, second).link().module());
  }

  @Test
  void aLoadFoldsAcrossModules() {
    IrModule linked =
        linker(
                """
                @table = external constant [0 x i32]
                define i32 @second() {
                  %x = load i32, ptr getelementptr (i32, ptr @table, i64 1)
                  ret i32 %x
                }
                """,
                "@table = constant [2 x i32] [i32 4, i32 9]")
            .linkIn(Context.collecting())
            .module();
    assertThat(
            Folder.of(linked)
                .foldBody(linked.function("second").flatMap(linked::body).orElseThrow()))
        .contains(linked.context().integer(I32, 9));
  }

  @Test
  void localsGiveWayToSymbolsAndToEachOther() {
    IrModule first =
        read("@s = private global i8 1 @x = internal global ptr @s @0 = global ptr @x");
    IrModule second =
        read("@s = private global i8 2 @s.2 = global ptr @s @x = global ptr @0 @0 = global i8 3");
    LinkedModule linked = new Linker().add("a.ll", first).add("b.ll", second).link();
    assertThat(lines(linked.module()))
        .containsExactly(
            "@s = private global i8 1",
            "@x.1 = internal global ptr @s",
            "@0 = global ptr @x.1",
            "@s.3 = private global i8 2",
            "@s.2 = global ptr @s.3",
            "@x = global ptr @1",
            "@1 = global i8 3");
    assertThat(linked.translate(second, second.global("s").orElseThrow())).hasToString("ptr @s.3");
  }

  @Test
  void structsThatClashAreRenamedAndOpaqueOnesGetTheirBodies() {
    assertThat(
            link(
                """
                %t = type { i8 }
                %o = type opaque
                @a = global %t { i8 1 }
                @e = external global [2 x %o]
                """,
                """
                %t = type { i16, i32 }
                %o = type { %t }
                @b = global [2 x %o] [%o { %t { i16 1, i32 2 } }, %o poison]
                @c = global ptr getelementptr inbounds (%t, ptr @b, i64 0, i32 1)
                """))
        .containsExactly(
            "%t = type { i8 }",
            "%t.0 = type { i16, i32 }",
            "%o = type { %t.0 }",
            "@a = global %t { i8 1 }",
            "@e = external global [2 x %o]",
            "@b = global [2 x %o] [%o { %t.0 { i16 1, i32 2 } }, %o poison]",
            "@c = global ptr getelementptr inbounds (%t.0, ptr @b, i64 0, i32 1)");
  }

  @Test
  void noStructComesToHoldItself() {
    assertThat(link("%t = type { %u } %u = type opaque", "%u = type { %t } %t = type opaque"))
        .hasSize(3)
        .anyMatch(line -> line.endsWith("opaque"));
  }

  @Test
  void aFunctionKeepsItsTraitsAndFacts() {
    IrModule source =
        read(
            """
            %t = type { i32 }
            source_filename = "b.c"
            define internal %t @f(i32 range(i32 0, 10) %x, ptr %p) null_pointer_is_valid {
              %old = load %t, ptr %p
              %new = insertvalue %t %old, i32 %x, 0
              ret %t %new
            }
            """);
    GlobalFunction original = source.function("f").orElseThrow();
    LinkedModule result =
        new Linker()
            .add("a.ll", read("%t = type { i8 } @f = global i8 0"))
            .add("b.ll", source)
            .link();
    IrModule linked = result.module();
    GlobalFunction f = linked.function("f.1").orElseThrow();
    assertThat(linked.body(f).orElseThrow().result().type()).hasToString("%t.0");
    assertThat(linked.traits(f)).isNotEmpty().isEqualTo(source.traits(original));
    assertThat(linked.facts(f))
        .isNotEmpty()
        .isEqualTo(
            source.facts(original).stream()
                .map(fact -> fact.about(result.translate(source, fact.subject())))
                .toList());
    assertThat(linked.omissions()).contains(Omission.SOURCE_FILE_NAME);
  }

  @Test
  void callsAndFloatEnvironmentsSurvive() {
    String calls =
        """
        declare i32 @twice(i32) memory(none) nounwind willreturn
        declare double @floor(double)
        define i32 @own() {
          %x = call i32 @twice(i32 4)
          ret i32 %x
        }
        define double @library() {
          %x = call double @floor(double 2.5)
          ret double %x
        }
        define double @flushed() "denormal-fp-math"="preserve-sign,preserve-sign" {
          %x = fadd double 0x0000000000000001, 0.0
          ret double %x
        }
        """;
    IrModule linked = linker("declare i32 @twice(i32)", calls).link().module();
    GlobalFunction twice = linked.function("twice").orElseThrow();
    Folder folder =
        Folder.of(linked)
            .withRule(
                twice, (below, call) -> Optional.of(below.add(call.operand(1), call.operand(1))));
    assertThat(Stream.of("own", "library", "flushed"))
        .map(
            name ->
                linked
                    .function(name)
                    .flatMap(linked::body)
                    .flatMap(folder::foldBody)
                    .orElseThrow()
                    .toString())
        .containsExactly("i32 8", "double 2.000000e+00", "double 0.000000e+00");
    assertThat(folder.call(twice, linked.context().integer(I32, 1))).hasToString("i32 2");
  }

  @Test
  void aConstructorIsDroppedWithItsData() {
    String module =
        """
        $v = comdat any
        @v = linkonce_odr global i8 0, comdat
        @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
          { i32, ptr, ptr } { i32 1, ptr @NAME, ptr @v }, { i32, ptr, ptr } { i32 2, ptr @NAME, ptr null }]
        declare void @NAME()
        """;
    IrModule linked =
        linker(module.replace("NAME", "f"), module.replace("NAME", "g")).link().module();
    assertThat(
            linked.global("llvm.global_ctors").flatMap(linked::definition).orElseThrow().operands())
        .map(entry -> entry.operand(0) + " " + entry.operand(1))
        .containsExactly("i32 1 ptr @f", "i32 2 ptr @f", "i32 2 ptr @g");
  }

  @Test
  void aDeclarationInAnotherAddressSpaceBecomesACast() {
    assertThat(link("@g = external global i8 @p = global ptr @g", "@g = addrspace(1) global i8 1"))
        .contains("@p = global ptr addrspacecast (ptr addrspace(1) @g to ptr)");
  }

  @Test
  void refusesACallOfAFunctionInAnotherAddressSpace() {
    String caller =
        """
        declare i32 @pure(i32) memory(none) nounwind willreturn
        define i32 @f(i32 %x) {
          %y = call i32 @pure(i32 %x)
          ret i32 %y
        }
        """;
    assertThatIllegalArgumentException()
        .isThrownBy(linker(caller, "define i32 @pure(i32 %x) addrspace(1) { ret i32 %x }")::link)
        .withMessageStartingWith("cannot link a.ll: @pure is called, so it cannot become");
  }

  @Test
  void aBlockOfCodeThatLosesIsNotTakenForOneOfTheWinner() {
    String weak =
        "@p = global ptr blockaddress(@f, %b) define weak void @f() { br label %b\nb: ret void }";
    String strong = "define void @f() { br label %b\nb: ret void }";
    assertThat(link(weak, strong)).contains("@p = global ptr inttoptr (i32 1 to ptr)");
    assertThat(link(strong, weak + " @a = alias void (), ptr @f"))
        .contains("@p = global ptr blockaddress(@f.1, %b)", "@a = alias void (), ptr @f.1");
    assertThat(link(weak, "declare void @f()")).contains("@p = global ptr blockaddress(@f, %b)");
  }

  @Test
  void localsStayApartWhenManyThreadsLinkIntoOneContext() {
    IrModule module = read("@s = private constant i8 1 @0 = private constant i8 1");
    Context context = new Context();
    assertThat(
            IntStream.range(0, 500)
                .parallel()
                .mapToObj(i -> new Linker().add("a.ll", module).linkIn(context).module())
                .flatMap(linked -> linked.globals().stream())
                .distinct()
                .count())
        .isEqualTo(1000);
    String reserved = context.freshName("s");
    assertThat(new Linker().add("a.ll", module).linkIn(context).module().global(reserved))
        .isEmpty();
  }

  @Test
  void aDeclarationIsConstantOnlyIfAllAgree() {
    assertThat(
            link(
                "@a = external constant i8 @b = external constant i8",
                "@a = external constant i8 @b = external global i8"))
        .containsExactly("@a = external constant i8", "@b = external global i8");
  }

  @Test
  void theLargestGroupReplacesAnyOther() {
    assertThat(
            link(
                "$c = comdat any @c = global i8 1, comdat @m = alias i8, ptr @c",
                "$c = comdat largest @c = global i16 2, comdat"))
        .containsExactly(
            "$c = comdat largest", "@c = global i16 2, comdat", "@m = external global i8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @g = global i8 0 | define void @g() { ret void } | both define @g
          @g = dllexport global i8 0 | @g = external hidden global i8 | DLL storage
          @g = external dllimport global i8 | @g = external protected global i8 | DLL storage
          target datalayout = "e" | target datalayout = "E" | layouts are "e" and "E"
          @g = appending global [0 x i8] [] | @g = weak global i8 0 | appending in only one
          @g = appending global [0 x i8] [] | @g = appending global [0 x i16] [] | two types
          @g = appending global [0 x i8] [] | @g = appending constant [0 x i8] [] | two ways
          $g = comdat any @g = global i8 0, comdat | $g = comdat samesize @g = global i8 0, comdat | clashes
          $g = comdat samesize @g = global i8 0, comdat | $g = comdat samesize @g = global i16 0, comdat | two sizes
          $g = comdat exactmatch @g = global i8 0, comdat | $g = comdat exactmatch @g = global i8 1, comdat | two values
          $g = comdat largest @g = global i8 0, comdat | $g = comdat largest @h = global i8 1, comdat($g) | needs a variable
          """)
  void aConflictNamesBothModules(String first, String second, String problem) {
    assertThatIllegalArgumentException()
        .isThrownBy(linker(first, second)::link)
        .withMessageStartingWith("cannot link a.ll with b.ll: ")
        .withMessageContaining(problem);
  }

  @Test
  void aMissingLayoutIsTakenFromAnotherModuleAndAnotherTripleIsWarnedOf() {
    List<String> warnings = new ArrayList<>();
    IrModule linked =
        linker(
                "target triple = \"x86_64-linux-gnu\"",
                "target datalayout = \"E\" target triple = \"s390x-linux\"")
            .add("c.ll", read("target triple = \"amd64-pc-linux\""))
            .reportingTo(warnings::add)
            .link()
            .module();
    assertThat(linked.layout()).isEqualTo(DataLayout.parse("E"));
    assertThat(warnings)
        .containsExactly("b.ll is for s390x-linux, but a.ll is for x86_64-linux-gnu");
  }

  @Test
  void aDeepSharedInitializerIsCopiedOnce() {
    IrModule plain = read("@g = external global i8 @sum = global i64 0");
    Context context = plain.context();
    Constant sum = context.ptrToInt(plain.global("g").orElseThrow(), I64);
    for (int i = 0; i < 30_000; i++) {
      sum = context.add(sum, sum);
    }
    IrModule deep = plain.toBuilder().define(plain.variable("sum").orElseThrow(), sum).build();
    IrModule linked = new Linker().add("a.ll", deep).link().module();
    assertThat(
            Constant.ORDER.compare(
                linked.global("sum").flatMap(linked::definition).orElseThrow(), sum))
        .isZero();
  }
}
