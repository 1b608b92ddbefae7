package org.constir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.constir.ir.Comdat;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.ThreadLocalModel;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.IrModule;
import org.constir.ir.Omission;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text keeps every property of data, and warns of whatever else it lacks. */
class PropertiesTest {
  private static final String EVERY_PROPERTY =
      """
      @all = weak_odr hidden thread_local(initialexec) unnamed_addr addrspace(1) \
      externally_initialized global i32 1, section "s", partition "p", code_model "large", \
      no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit, comdat, align 8 #0
      @tagged = dso_local dllexport global i8 0, sanitize_memtag, comdat($"a b") "k" "a\\22"="b" #0
      @"7" = linkonce protected thread_local local_unnamed_addr constant i8 0, comdat
      @same = thread_local(localdynamic) global i8 0, comdat
      @exact = global i8 0, comdat
      @imported = external dllimport global i8, code_model "small"
      @llvm.used = appending global [1 x ptr] [ptr @same], section "llvm.metadata"
      @alias = weak dllexport thread_local(localexec) unnamed_addr alias i8, ptr @same, partition "q"
      declare fastcc void @fast() section "t" partition "p" align 4
      declare cc 10 void @numbered()
      declare cc200 void @unnamed()
      declare extern_weak riscv_vls_cc(32) void @vectors()
      declare ccc void @plain()
      $all = comdat nodeduplicate
      $"a b" = comdat largest
      $"7" = comdat any
      $same = comdat samesize
      $exact = comdat exactmatch
      attributes #0 = { "bss-section"="x" "k"="v" }
      """;

  private final List<String> warnings = new ArrayList<>();

  private static IrModule read(String text) {
    return new LlvmReader().readModule(text);
  }

  private static List<String> asLlvmPrintsIt(String text) {
    return Llvm.run(text, "opt-22", "-S").stream()
        .filter(line -> !line.startsWith("; ModuleID") && !line.startsWith("source_filename"))
        .toList();
  }

  @Test
  void llvmSeesNoDifferenceAfterARoundTrip() {
    assertThat(asLlvmPrintsIt(LlvmWriter.toText(read(EVERY_PROPERTY))))
        .isEqualTo(asLlvmPrintsIt(EVERY_PROPERTY));
  }

  @Test
  void aRoundTripKeepsEveryAttributeAndWarnsOfNothing() {
    IrModule module = read(EVERY_PROPERTY);
    assertThat(read(LlvmWriter.toText(module, warnings::add)).globals())
        .map(global -> global.attributes())
        .isEqualTo(module.globals().stream().map(global -> global.attributes()).toList());
    assertThat(warnings).isEmpty();

    GlobalAttributes all = module.variable("all").orElseThrow().attributes();
    assertThat(all.comdat()).contains(new Comdat("all", Comdat.Selection.NO_DEDUPLICATE));
    assertThat(all.threadLocalModel()).contains(ThreadLocalModel.INITIAL_EXEC);
    assertThat(all.without(Trait.THREAD_LOCAL).with(Trait.THREAD_LOCAL).threadLocalModel())
        .contains(ThreadLocalModel.GENERAL_DYNAMIC);
    assertThat(all.stringAttributes()).isEqualTo(Map.of("bss-section", "x", "k", "v"));
    assertThat(module.function("all")).isEmpty();
    assertThat(module.function("fast").orElseThrow().attributes().callingConvention())
        .contains("fastcc");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          METADATA         | @g = global i8 0, !exclude !{}
          METADATA         | !0 = !{}
          ATTRIBUTES       | @g = global i8 0 nounwind
          ATTRIBUTES       | declare void @f(ptr align 4)
          ATTRIBUTES       | declare void @f() nounwind
          FUNCTION_DATA    | declare void @f() gc "shadow-stack"
          FUNCTION_DATA    | declare void @f() prefix i8 1
          ASSEMBLY         | module asm "nop"
          SOURCE_FILE_NAME | source_filename = "a.c"
          """)
  void whatIsLeftOutIsInAWarning(Omission omission, String text) {
    IrModule module = read(text).toBuilder().build();
    assertThat(module.omissions()).containsExactly(omission);
    LlvmWriter.toText(module, warnings::add);
    assertThat(warnings).containsExactly("left out of the module: " + omission.description());
  }

  @Test
  void aFunctionThatLeavesItsComdatOrConventionIsInAWarning() {
    String text =
        """
        $f = comdat any
        @guard = linkonce_odr global i8 0, comdat($f)
        define linkonce_odr void @f() comdat { ret void }
        define x86_intrcc void @g(ptr byval(i8) %frame) { ret void }
        """;
    String written = LlvmWriter.toText(read(text), warnings::add);
    assertThat(warnings)
        .containsExactly(
            "@f (and 1 more) is only declared: its code is not kept",
            "@f is missing from its comdat, which the linker may still choose",
            "@g loses its calling convention, which needs attributes that are not kept",
            "left out of the module: some attributes");
    assertThat(asLlvmPrintsIt(written)).contains("declare void @f()");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $c = comdat some                           | a kind of comdat
          $c = comdat any $c = comdat largest        | is defined twice
          $g = comdat any @g = external global i8, comdat | cannot be in a comdat
          @g = thread_local(quick) global i8 0       | a TLS model
          @g = global i8 0, code_model "huge"        | a code model is
          """)
  void anUnknownPropertyIsRefused(String text, String message) {
    assertThatExceptionOfType(SourceException.class)
        .isThrownBy(() -> read(text))
        .withMessageContaining(message);
  }

  @Test
  void propertiesThatTextCouldNotHoldAreRefused() {
    GlobalAttributes plain = GlobalAttributes.definition(I8);
    assertRefused(() -> plain.withCallingConvention("weak"), "weak is no calling convention");
    Context context = new Context();
    assertRefused(
        () -> context.variable("g", plain.withCallingConvention("fastcc")),
        "@g is no function, so it cannot be fastcc");
    IrModule.Builder module = IrModule.builder(context, DataLayout.DEFAULT);
    for (Comdat.Selection kind : List.of(Comdat.Selection.ANY, Comdat.Selection.LARGEST)) {
      module.define(
          context.variable(kind.name(), plain.withComdat(new Comdat("c", kind))), context.zero(I8));
    }
    assertRefused(
        () -> LlvmWriter.toText(module.build()),
        "the module has both $c = comdat any and $c = comdat largest");
  }
}
