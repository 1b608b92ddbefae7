package org.constir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.constir.type.IntegerType.I8;

import java.util.ArrayList;
import java.util.List;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalFunction;
import org.constir.ir.IrModule;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.constir.type.FunctionType;
import org.junit.jupiter.api.Test;

/** The expected facts follow from the language reference's account of each attribute. */
class FactsInTextTest {
  private static final String EVERY_SPELLING =
      """
      @g = global i8 0

      define noundef range(i8 0, 9) i8 @f(ptr byval([8 x i8]) noundef nonnull align 8 %p, i8 range(i8 -3, 3) %x, float nofpclass(qnan ninf) %y) {
        %q = load ptr, ptr %p, align 8, !noundef !{}, !nonnull !{}, !align !{i64 4}
        %v = load i8, ptr %q, align 4, !range !{i8 1, i8 5}
        %frozen = freeze i8 %x
        %a = alloca [6 x i8], align 2
        %t0 = getelementptr i8, ptr %a, i8 %x
        call void @llvm.assume(i1 true) ["noundef"(ptr %t0), "nonnull"(ptr %t0), "align"(ptr %t0, i64 2)]
        %t1 = icmp ult i8 %v, %frozen
        call void @llvm.assume(i1 %t1)
        %t2 = add i8 %v, %frozen
        ret i8 %t2
      }

      define ptr @zero(i8 %0) null_pointer_is_valid {
      t:
        %3 = freeze i8 %0
        %t0 = getelementptr i8, ptr getelementptr (i8, ptr @g, i64 1), i8 %3
        ret ptr %t0
      }
      """;

  private static GlobalFunction function(IrModule module) {
    return module.context().global("f").orElseThrow().as(GlobalFunction.class);
  }

  /** Returns the facts of {@code @f}, each as its kind, its subject and its arguments. */
  private static List<String> facts(String text) {
    IrModule module = new LlvmReader().readModule(text);
    return module.facts(function(module)).stream().map(FactsInTextTest::spell).toList();
  }

  private static String spell(Fact fact) {
    return fact.toString()
        .replace("[subject=" + fact.subject(), " " + ConstantPrinter.printValue(fact.subject()))
        .replaceAll(", \\w+=", " ")
        .replaceFirst("]$", "");
  }

  private static String written(String text, List<String> warnings) {
    return LlvmWriter.toTextWithBodies(new LlvmReader().readModule(text), warnings::add);
  }

  @Test
  void parametersHaveTheFactsOfTheirAttributes() {
    assertThat(
            facts(
                """
                define i8 @f(<2 x i8> range(i8 250, 3) %a, i8 noundef %b, ptr nonnull align 8 %c,
                    half nofpclass(nan inf norm nsub zero) %d, half nofpclass(1022) %e,
                    i8 range(i8 0, 0) %empty) { ret i8 0 }
                """))
        .containsExactly(
            "Range %a -6 3",
            "Defined %b",
            "NonNull %c",
            "Aligned %c 8",
            "FloatClasses %d [POSITIVE_SUBNORMAL]",
            "FloatClasses %e [SIGNALING_NAN]");
  }

  @Test
  void theFlagsOfAnUnknownCallNarrowItsResult() {
    String function =
        """
        declare half @g()
        define half @f() {
          %a = call nnan ninf half @g()
          %b = call nsz half @g()
          ret half %a
        }
        """;
    assertThat(facts(function))
        .singleElement()
        .asString()
        .startsWith("FloatClasses %a [NEGATIVE_NORMAL")
        .endsWith("POSITIVE_NORMAL]");
  }

  @Test
  void anObjectMayBeAtNullInOtherAddressSpacesOrIfTheFunctionSaysSo() {
    String function =
        """
        define i8 @f(ptr dereferenceable(4) %p, ptr addrspace(1) dereferenceable(4) %q, ptr %r) #0 {
          %v = load i8, ptr %r
          ret i8 %v
        }
        """;
    assertThat(facts(function))
        .containsExactly("Defined %p", "NonNull %p", "Defined %q", "Defined %r", "NonNull %r");
    assertThat(facts(function + "attributes #0 = { null_pointer_is_valid }"))
        .containsExactly("Defined %p", "Defined %q", "Defined %r");
  }

  @Test
  void theAlignmentOfALoadIsThatOfItsPointerUnlessItIsVolatile() {
    assertThat(
            facts(
                """
                define ptr @f(ptr addrspace(1) %p, ptr %q) {
                  %a = load ptr, ptr addrspace(1) %p, align 8, !nonnull !0, !align !{i64 2}
                  %b = load volatile ptr, ptr %q, align 8, !noundef !0
                  ret ptr %a
                }
                !0 = !{}
                """))
        .containsExactlyInAnyOrder(
            "Defined %p", "Aligned %p 8", "NonNull %a", "Aligned %a 2", "Defined %b");
  }

  @Test
  void severalIntervalsLeaveOutEachGap() {
    String function = "define i8 @f() { %v = load i8, ptr null, !range !0 ret i8 %v }\n";
    assertThat(facts(function + "!0 = !{i8 -2, i8 0, i8 3, i8 6, i8 100, i8 -100}"))
        .containsExactly("Range %v -2 -100", "Range %v 3 0", "Range %v 100 6");
    assertThat(facts(function + "!0 = !{i8 0, i8 9, i8 3, i8 6}")).isEmpty();
    assertThat(facts(function + "!0 = !{i16 0, i16 9}")).isEmpty();
  }

  @Test
  void aPromiseAtASharedNodeOrAtAUseNeedsNoundef() {
    assertThat(
            facts(
                """
                define range(i8 0, 2) i8 @f(i8 %x, i8 %y, ptr %p) {
                  %poisoned = call range(i8 0, 2) i8 @llvm.ctpop.i8(i8 range(i8 0, 3) %x)
                  %checked = call noundef range(i8 0, 2) i8 @llvm.ctpop.i8(i8 %y)
                  call void @use(ptr nonnull %p, ptr byval(i8) align 8 %p)
                  ret i8 %x
                }
                declare void @use(ptr, ptr)
                """))
        .containsExactly(
            "Defined call @llvm.ctpop.i8(i8 %y)", "Range call @llvm.ctpop.i8(i8 %y) 0 2");
  }

  @Test
  void aCalleePromisesOnlyToCallsOfItsOwnType() {
    assertThat(
            facts(
                """
                define i8 @f(ptr %p, ptr %q) {
                  %a = call i8 @callee(ptr nonnull %p)
                  %b = call i8 @callee(ptr %q, i8 0)
                  ret i8 %a
                }
                declare range(i8 1, 2) i8 @callee(ptr noundef)
                """))
        .containsExactlyInAnyOrder("NonNull %p", "Defined %p", "Range %a 1 2");
  }

  @Test
  void anAssumptionIsNoEffect() {
    String text =
        """
        define i1 @f(i1 %c, ptr %p, ptr %q) {
          call void @llvm.assume(i1 %c)
          call void @llvm.assume(i1 true) ["nonnull"(ptr %p), "align"(ptr %p, i32 8), "cold"()]
          call void @llvm.assume(i1 true) ["align"(ptr %q, i64 8, i64 4), "align"(ptr %q, i64 3)]
          ret i1 %c
        }
        """;
    assertThat(facts(text)).containsExactlyInAnyOrder("Holds %c", "NonNull %p", "Aligned %p 8");
    IrModule module = new LlvmReader().readModule(text);
    assertThat(module.mayHaveEffects(function(module))).isFalse();
  }

  @Test
  void onlyAnAllocaThatKeepsItsPlaceIsDistinct() {
    assertThat(
            facts(
                """
                define i8 @f(i32 %n, ptr byval({i8, i32}) %copy) {
                  %stack = call ptr @llvm.stacksave.p0()
                  %popped = alloca i8
                  call void @llvm.stackrestore.p0(ptr %stack)
                  %plain = alloca i32, i8 200
                  %dynamic = alloca i32, i32 %n
                  %empty = alloca {}
                  %huge = alloca i64, i64 4611686018427387904
                  %scoped = alloca i32
                  call void @llvm.lifetime.start.p0(ptr %scoped)
                  ret i8 0
                }
                """))
        .filteredOn(fact -> fact.startsWith("StackObject"))
        .containsExactly("StackObject %copy 8", "StackObject %plain 800");
  }

  @Test
  void anAllocaIsAlignedAsItsTypePrefersUnlessItSaysOtherwise() {
    assertThat(facts("define i8 @f() { %a = alloca i64 %b = alloca i64, align 2 ret i8 0 }"))
        .filteredOn(fact -> fact.startsWith("Aligned"))
        .containsExactly("Aligned %a 8", "Aligned %b 2");
  }

  @Test
  void theScaleHasTheRangeThatItsTypeCanHold() {
    assertThat(
            facts(
                """
                define i8 @f() vscale_range(2, 16) {
                  %a = call i8 @llvm.vscale.i8()
                  %b = call i4 @llvm.vscale.i4()
                  %c = call i1 @llvm.vscale.i1()
                  ret i8 %a
                }
                """))
        .containsExactly("Range call @llvm.vscale.i8() 2 17", "Range call @llvm.vscale.i4() 2 0");
  }

  @Test
  void aCallHasTheValueOfItsReturnedArgumentAndKeepsItsEffects() {
    IrModule module =
        new LlvmReader()
            .readModule(
                """
                define ptr @f(ptr %p) { %r = call nonnull ptr @same(ptr %p) ret ptr %r }
                declare ptr @same(ptr returned)
                """);
    GlobalFunction f = function(module);
    assertThat(module.body(f).orElseThrow().result()).hasToString("ptr %p");
    assertThat(module.mayHaveEffects(f)).isTrue();
    assertThat(module.facts(f)).isEmpty();
  }

  @Test
  void aMalformedAttributeIsRefused() {
    for (String attribute : List.of("range(i8 1)", "range(ptr 0, 1)", "nofpclass(odd)")) {
      assertThatExceptionOfType(SourceException.class)
          .isThrownBy(() -> facts("define i8 @f(i8 " + attribute + " %x) { ret i8 %x }"));
    }
  }

  @Test
  void bodiesAreWrittenAsTheyWereRead() {
    assertThat(written(EVERY_SPELLING, new ArrayList<>())).isEqualTo(EVERY_SPELLING);
  }

  @Test
  void aParameterWhoseNumberFallsIsRenamed() {
    Context context = new Context();
    List<Placeholder> parameters =
        List.of(context.placeholder("2", I8), context.placeholder("1", I8));
    FunctionType type = FunctionType.of(I8, List.of(I8, I8));
    IrModule module =
        IrModule.builder(context, DataLayout.DEFAULT)
            .define(
                context.function("f", GlobalAttributes.definition(type)),
                new FunctionBody(parameters, List.of(), parameters.get(1)))
            .build();
    assertThat(LlvmWriter.toTextWithBodies(module, warning -> {}))
        .isEqualTo("define i8 @f(i8 %2, i8 %t0) {\nt:\n  ret i8 %t0\n}\n");
  }

  @Test
  void llvmAcceptsEverySpelling() {
    assertThat(Llvm.run(written(EVERY_SPELLING, new ArrayList<>()), "opt-22", "-S"))
        .anyMatch(line -> line.contains("nofpclass(qnan ninf) %y"));
  }

  @Test
  void aFunctionThatItsBodyDoesNotDescribeIsOnlyDeclared() {
    List<String> warnings = new ArrayList<>();
    String text =
        """
        define i8 @stores(ptr %p) { store i8 0, ptr %p ret i8 0 }
        define i8 @races(ptr %p) { %v = load atomic i8, ptr %p unordered, align 1 ret i8 %v }
        define ptr @grows(i8 %n) { %a = alloca i8, i8 %n ret ptr %a }
        """;
    assertThat(written(text, warnings))
        .isEqualTo("declare i8 @stores(ptr)\ndeclare i8 @races(ptr)\ndeclare ptr @grows(i8)\n");
    assertThat(warnings).contains("@stores (and 2 more) is only declared: its code is not kept");
  }
}
