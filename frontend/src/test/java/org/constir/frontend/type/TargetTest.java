package org.constir.frontend.type;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.DifferentialTest;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.testing.SampleTypes;
import org.constir.frontend.testing.Targets;
import org.constir.layout.DataLayout;
import org.junit.jupiter.api.Test;

class TargetTest extends DifferentialTest {
  @Override
  protected Stream<Facts> experiments() {
    return Stream.concat(Targets.MAIN.stream(), Targets.OTHERS.stream()).map(Facts::new);
  }

  @Test
  void triplesMaySkipTheVendorOrCarryAVersion() {
    assertThat(
            Stream.of(
                    "x86_64-linux-gnu",
                    "i686-pc-linux-gnu",
                    "aarch64-linux-gnu",
                    "arm-linux-gnueabihf",
                    "riscv64-linux-musl",
                    "s390x-ibm-linux",
                    "aarch64-apple-darwin23.1.0",
                    "x86_64-pc-windows-msvc19.33.0",
                    "wasm32-wasi",
                    "x86_64-apple-darwin",
                    "i386-windows",
                    "arm64-windows-msvc",
                    "x86_64-w64-mingw32",
                    "i686-pc-windows-gnu",
                    "aarch64-pc-windows-gnullvm",
                    "aarch64-linux-android24",
                    "armv7a-linux-androideabi21",
                    "x86_64-linux-android",
                    "i686-linux-android",
                    "thumbv8m.main-none-eabihf",
                    "arm-none-eabi",
                    "aarch64-none-elf",
                    "riscv32imac-unknown-none-elf",
                    "ppc64le-linux")
                .map(Target::of))
        .isEqualTo(Target.builtIn());
    assertThat(Target.builtIn()).allMatch(target -> Target.of(target.triple()) == target);
  }

  @Test
  void aTripleWithAnotherAbiIsRefused() {
    for (String triple :
        List.of(
            "x86_64-linux-gnux32",
            "x86_64-pc-cygwin",
            "armebv7r-none-eabi",
            "riscv32e-unknown-none-elf",
            "aarch64_be-linux-gnu",
            "wasm32-unknown-emscripten",
            "")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Target.of(triple))
          .withMessageContaining("x86_64-unknown-linux-gnu");
    }
  }

  @Test
  void theLastOfTwoOptionsCounts() {
    Target target =
        Target.ARM64_MACOS
            .withOptions("-fpack-struct=4", "-fno-pack-struct", "-funsigned-char")
            .withOptions("-fno-blocks", "-fshort-enums", "-fno-short-enums", "-fms-extensions");
    assertThat(Stream.of(AbiOption.values()).filter(target::has))
        .containsExactly(AbiOption.UNSIGNED_CHAR, AbiOption.MS_EXTENSIONS);
    assertThat(target.structPacking()).isEqualTo(4);
    assertThat(target.options()).hasSize(7);
    assertThat(Target.ARM64_MACOS.has(AbiOption.BLOCKS)).isTrue();
    assertThat(Target.ARM64_MACOS.withOptions()).isSameAs(Target.ARM64_MACOS);
  }

  @Test
  void anOptionThatIsNotFollowedIsRefused() {
    for (String option :
        List.of("-fshort-enum", "-fpack-struct=3", "-m32", "", "-mno-ms-bitfields")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Target.X86_64_WINDOWS.withOptions(option))
          .withMessageContaining(option);
    }
  }

  @Test
  void aBuiltTargetHasTheConventionsOfItsProcessor() {
    CallingConvention stdcall = CallingConvention.of(CallingConvention.Kind.STDCALL);
    DataLayout layout = Target.I386_LINUX.layout();
    assertThat(Target.builder("i686-freebsd", layout).build().supports(stdcall)).isTrue();
    assertThat(Target.builder("m68k-linux", layout).build().supports(stdcall)).isFalse();
  }

  @Test
  void aBuiltTargetIsIndependentOfItsBuilder() {
    TargetBuilder builder = Target.X86_64_LINUX.toBuilder().signedChar(false);
    Target target = builder.build();
    builder.nullAddress(1, -1);
    assertThat(target.charType().isSigned()).isFalse();
    assertThat(target.nullAddress(1)).isZero();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> target.intType().function(Target.X86_64_LINUX.intType()))
        .withMessageContaining("another target");
  }

  /**
   * Integer constant expressions about a target's types. One that Clang refuses has the answer
   * "none".
   */
  static final class Facts extends Experiment {
    private static final String NONE = "none";
    private static final Pattern VALUE =
        Pattern.compile("^@v(\\d+) = .* i32 (\\d+),", Pattern.MULTILINE);

    private final StringBuilder prelude =
        SampleTypes.prelude().append("struct __attribute__((aligned)) big { char c; }; ");
    private final List<Case> cases = new ArrayList<>();

    Facts(Target target) {
      super("targets", target, 30);
      List<CType> types = new ArrayList<>(SampleTypes.integers(target, Language.C));
      types.addAll(SampleTypes.enums(target, Language.C, prelude));
      types.forEach(type -> add("(" + type + ") -1 < 0", ((CIntegral) type).isSigned() ? 1 : 0));
      types.addAll(SampleTypes.floats(target));
      types.addAll(SampleTypes.complexes(target));
      types.addAll(
          List.of(
              target.doubleType().array(2),
              target.doubleType().complex().atomic(),
              target.charType().vector(1 << 16),
              target.floatType().extVector(3),
              target.doubleType().matrix(2, 3),
              target.nullptrType()));
      types.forEach(type -> addLayout(type.toString(), type));
      addLayout("__builtin_va_list", target.vaListType());

      Map.of(
              "__SIZE_TYPE__",
              target.sizeType(),
              "__PTRDIFF_TYPE__",
              target.ptrdiffType(),
              "__WCHAR_TYPE__",
              target.wcharType())
          .forEach(
              (macro, type) -> add("__builtin_types_compatible_p(" + macro + ", " + type + ")", 1));
      add("__LDBL_MANT_DIG__", target.floating(CFloat.Kind.LONG_DOUBLE).format().precision());
      add("__BITINT_MAXWIDTH__", target.maxBitIntWidth());
      add("alignof(struct big)", target.defaultAttributeAlignment());
      cases.add(new Case("(__int128) 1", () -> target.supports(CInteger.Kind.INT128) ? "1" : NONE));
      for (CFloat.Kind kind : CFloat.Kind.values()) {
        if (target.triple().matches("(wasm|powerpc).*") && kind == CFloat.Kind.BFLOAT16) {
          continue; // Clang crashes instead of refusing it.
        }
        cases.add(
            new Case("(" + kind.spelling() + ") 1", () -> target.supports(kind) ? "1" : NONE));
      }
    }

    private void addLayout(String spelling, CType type) {
      assertThat(target.layout().allocSize(type.memoryType())).as(spelling).isEqualTo(type.size());
      add("sizeof(" + spelling + ")", type.size());
      add("alignof(" + spelling + ")", type.alignment());
      add("__alignof__(" + spelling + ")", type.preferredAlignment());
    }

    private void add(String expression, long value) {
      cases.add(new Case(expression, () -> Long.toString(value)));
    }

    @Override
    protected List<Case> cases() {
      return cases;
    }

    @Override
    protected List<String> askClang(List<Case> cases) {
      Set<Integer> refused = compile(Set.of()).refusedLines();
      List<String> answers = new ArrayList<>(Collections.nCopies(cases.size(), NONE));
      VALUE
          .matcher(compile(refused).accepted())
          .results()
          .forEach(m -> answers.set(Integer.parseInt(m.group(1)), m.group(2)));
      return answers;
    }

    private Clang.Output compile(Set<Integer> linesLeftOut) {
      String source =
          IntStream.range(0, cases.size())
              .mapToObj(
                  i ->
                      linesLeftOut.contains(i + 2)
                          ? "\n"
                          : "\nint v" + i + " = " + cases.get(i).question() + ";")
              .collect(joining("", prelude, ""));
      return Clang.run(target, Language.C, source, "-w", "-S", "-emit-llvm");
    }
  }

  @Test
  void ptrdiffHoldsAPointerWhateverTheOtherWidths() {
    assertThat(Target.X86_64_LINUX.toBuilder().longWidth(32).build().ptrdiffType())
        .hasToString("long long");
    assertThat(Target.I386_LINUX.toBuilder().intWidth(16).build().ptrdiffType())
        .hasToString("long");
  }
}
