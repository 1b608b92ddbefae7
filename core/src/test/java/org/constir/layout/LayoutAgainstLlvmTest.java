package org.constir.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.testing.Llvm;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;

/** Holds layouts against LLVM 22 and Clang 22: live, and from a recorded sample. */
class LayoutAgainstLlvmTest {
  private static final int RECORDED_LAYOUTS = 12;
  private static final int RECORDED_TYPES = 4;
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();
  private static final List<String> TRIPLES =
      WORDS.splitToList(
          """
          x86_64-unknown-linux-gnu x86_64-linux-musl x86_64-linux-android amd64-unknown-freebsd14 \
          x86_64-apple-macosx14.0 x86_64-pc-windows-msvc x86_64-w64-mingw32 x86_64-pc-windows-gnu \
          i386-unknown-linux-gnu i686-linux-android i686-pc-windows-msvc aarch64-unknown-linux-gnu \
          aarch64-linux-android21 arm64-apple-macosx arm64e-apple-ios17 arm64-apple-ios-simulator \
          aarch64-pc-windows-msvc armv7-unknown-linux-gnueabihf thumbv7-linux-musleabi \
          riscv64-unknown-linux-gnu riscv32-unknown-linux-gnu s390x-unknown-linux-gnu \
          powerpc64-unknown-linux-gnu powerpc64le-unknown-linux-gnu ppc64le-linux-musl \
          wasm32-unknown-unknown wasm32-wasip1 wasm32 thumbv7em-none-eabihf armv7-unknown-none-eabi \
          thumbv8m.main-none-eabi riscv32-unknown-elf riscv64-unknown-none-elf \
          thumbv6m-none-eabi thumbv8.1m.main-none-eabi aarch64-none-elf x86_64-unknown-none-elf \
          aarch64-unknown-freebsd i686-w64-mingw32 aarch64-w64-mingw32 thumbv7-pc-windows-msvc \
          armv7a-linux-androideabi21 powerpc-linux-gnu powerpc64-linux-musl wasm64-unknown-unknown \
          wasm32-unknown-emscripten wasm64-unknown-emscripten nvptx-nvidia-cuda nvptx64-nvidia-cuda \
          amdgcn-amd-amdhsa mips-linux-gnu mipsel-none-elf mips64-linux-gnuabi64 \
          mipsisa64r6el-linux-musl mips64-linux-gnuabin32 mips64el-linux-muslabin32 \
          loongarch64-linux-gnu loongarch32 avr\
          """);

  private record Case(String layout, List<Type> types) {
    /** The same seed gives the same layout, and the same first types. */
    static Case random(int seed, int typeCount) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      String layout = RandomLayouts.layout(random);
      return new Case(
          layout, Stream.generate(() -> RandomLayouts.type(random, 3)).limit(typeCount).toList());
    }
  }

  @Test
  void measuresTypesAsRecorded() throws IOException {
    assertThat(sample(LayoutAgainstLlvmTest::ours))
        .isEqualTo(Llvm.recorded(getClass(), "measures.txt"));
  }

  @Test
  void measuresTypesAsLlvmDoes() throws IOException {
    for (int seed = 100; seed < 140; seed++) {
      Case sample = Case.random(seed, 100);
      assertThat(ours(sample)).containsExactlyElementsOf(llvms(sample));
    }
    Llvm.offerRecording("measures.txt", sample(LayoutAgainstLlvmTest::llvms));
  }

  @Test
  void knowsTriplesAsRecorded() throws IOException {
    assertThat(ourTriples()).containsExactlyElementsOf(Llvm.recorded(getClass(), "triples.txt"));
  }

  @Test
  void knowsTriplesAsClangDoes() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String triple : TRIPLES) {
      Llvm.run("", "clang-22", "--target=" + triple, "-nogpulib", "-S", "-emit-llvm", "-o-", "-xc")
          .stream()
          .filter(line -> line.startsWith("target datalayout"))
          .forEach(line -> lines.add(triple + " " + Splitter.on('"').splitToList(line).get(1)));
    }
    Llvm.offerRecording("triples.txt", lines);
    assertThat(ourTriples()).containsExactlyElementsOf(lines);
  }

  @Test
  void acceptsTheStringsThatLlvmAccepts() {
    String strings =
        """
        e- -e e:1 x p p:64 p:0:8 p:64:0 p:64:24 p:64:64:32 p:32:32:32:64 p:64:64:64:64:64 p1:7:8 \
        p16777216:64:64 pu1:64:64 pe1:64:64 pu:64:64 pz1:64:64 p1(a):64:64 p1(A):64:64 p1():64:64 \
        p1(ab):64:64-p2(ab):64:64 i8:16 i0:8 i:8 i32 i32:0 i32:32:16 i32:65536 i32:32768 f32:4 \
        i16777216:8 v96:128 a:0 a0:0:64 a1:8 a:0:0 a:16:8 a S0 S S12 S8:8 Fi8 Fn0 Fx8 F \
        A5 A G16777216 P1:1 m:e m:z m m: m:ee n8:16 n n0 ni:1:2 ni:0 ni s0:64 i+8:8 i08:8\
        """;
    Map<String, Boolean> ours = new HashMap<>();
    Map<String, Boolean> llvms = new HashMap<>();
    for (String text : WORDS.split(strings)) {
      String module = "target datalayout = \"" + text + "\"";
      llvms.put(text, Llvm.tryRun(module, "llvm-as-22", "--disable-output").isEmpty());
      ours.put(text, catchThrowable(() -> DataLayout.parse(text)) == null);
    }
    assertThat(Maps.difference(ours, llvms).entriesDiffering()).isEmpty();
  }

  private static List<String> ourTriples() {
    return TRIPLES.stream().map(t -> t + " " + DataLayout.forTriple(t).orElse(null)).toList();
  }

  private static List<String> sample(Function<Case, List<String>> measure) {
    return IntStream.range(0, RECORDED_LAYOUTS)
        .mapToObj(seed -> measure.apply(Case.random(seed, RECORDED_TYPES)))
        .flatMap(List::stream)
        .toList();
  }

  private static String line(Case sample, Type type, List<?> measures) {
    return sample.layout + " | " + type.toLlvm() + " | " + measures;
  }

  /** Gives the preferred and ABI alignments, the size, and each field's offset. */
  private static List<String> ours(Case sample) {
    DataLayout layout = DataLayout.parse(sample.layout);
    List<String> lines = new ArrayList<>();
    for (Type type : sample.types) {
      List<Long> measures = new ArrayList<>();
      Collections.addAll(
          measures,
          layout.preferredAlignment(type),
          layout.abiAlignment(type),
          layout.allocSize(type));
      for (int i = 0; i < fieldCount(type); i++) {
        measures.add(layout.fieldOffset((StructType) type, i));
      }
      lines.add(line(sample, type, measures));
    }
    return lines;
  }

  /** LLVM aligns an alloca as preferred and a load by the ABI, and folds offsets from null. */
  private static List<String> llvms(Case sample) {
    StringBuilder module =
        new StringBuilder("target datalayout = \"" + sample.layout + "-p9:64:64\"\n");
    module.append("declare void @use(ptr)\ndeclare void @offset(i64)\ndefine void @f(ptr %p) {\n");
    String offset =
        "%%o%1$s = ptrtoint ptr addrspace(9) getelementptr (%2$s, ptr addrspace(9) null, %3$s)"
            + " to i64\ncall void @offset(i64 %%o%1$s)\n";
    int slot = 0;
    for (Type type : sample.types) {
      String name = type.toLlvm();
      module.append(
          String.format("%%a%s = alloca %s\ncall void @use(ptr %%a%s)\n", slot, name, slot++));
      module
          .append("load volatile " + name + ", ptr %p\n")
          .append(offset.formatted(slot++, name, "i64 1"));
      for (int i = 0; i < fieldCount(type); i++) {
        module.append(offset.formatted(slot++, name, "i64 0, i32 " + i));
      }
    }
    var numbers =
        Llvm.run(module + "ret void\n}\n", "opt-22", "-S", "-passes=instsimplify").stream()
            .filter(line -> line.contains(", align ") || line.contains("call void @offset"))
            .map(line -> line.replaceAll(".* (\\d+)\\)?$", "$1"))
            .iterator();
    List<String> lines = new ArrayList<>();
    for (Type type : sample.types) {
      lines.add(
          line(sample, type, Stream.generate(numbers::next).limit(3L + fieldCount(type)).toList()));
    }
    return lines;
  }

  private static int fieldCount(Type type) {
    return type instanceof StructType struct ? struct.fields().size() : 0;
  }
}
