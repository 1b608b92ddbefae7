package org.constir.frontend.type;

import static org.constir.frontend.type.CFloat.Kind.BFLOAT16;
import static org.constir.frontend.type.CFloat.Kind.FLOAT128;
import static org.constir.frontend.type.CFloat.Kind.FLOAT16;
import static org.constir.frontend.type.CallingConvention.Kind.AAPCS;
import static org.constir.frontend.type.CallingConvention.Kind.AAPCS_VFP;
import static org.constir.frontend.type.CallingConvention.Kind.AARCH64_SVE_PCS;
import static org.constir.frontend.type.CallingConvention.Kind.AARCH64_VECTOR_PCS;
import static org.constir.frontend.type.CallingConvention.Kind.FASTCALL;
import static org.constir.frontend.type.CallingConvention.Kind.INTEL_OCL_BICC;
import static org.constir.frontend.type.CallingConvention.Kind.MS_ABI;
import static org.constir.frontend.type.CallingConvention.Kind.PASCAL;
import static org.constir.frontend.type.CallingConvention.Kind.PRESERVE_ALL;
import static org.constir.frontend.type.CallingConvention.Kind.PRESERVE_MOST;
import static org.constir.frontend.type.CallingConvention.Kind.PRESERVE_NONE;
import static org.constir.frontend.type.CallingConvention.Kind.REGCALL;
import static org.constir.frontend.type.CallingConvention.Kind.RISCV_VECTOR_CC;
import static org.constir.frontend.type.CallingConvention.Kind.STDCALL;
import static org.constir.frontend.type.CallingConvention.Kind.SWIFTASYNCCALL;
import static org.constir.frontend.type.CallingConvention.Kind.SWIFTCALL;
import static org.constir.frontend.type.CallingConvention.Kind.SYSV_ABI;
import static org.constir.frontend.type.CallingConvention.Kind.THISCALL;
import static org.constir.frontend.type.CallingConvention.Kind.VECTORCALL;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.constir.number.FloatFormat;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/**
 * The built-in targets, as Clang 22 defines them by default. A new target is one more row. What
 * several rows share, such as a processor or a system, is a method below the table.
 */
final class KnownTargets {
  static final List<Target> ALL =
      Stream.of(
              x64("x86_64-unknown-linux-gnu").addFloats(FLOAT128),
              i386("i386-unknown-linux-gnu").addFloats(FLOAT128),
              aarch64("aarch64-unknown-linux-gnu"),
              aapcs("armv7-unknown-linux-gnueabihf").alsoFor("arm").addFloats(BFLOAT16),
              riscv("riscv64-unknown-linux-gnu").addInt128(),
              row("s390x-unknown-linux-gnu", Processor.of("s390x", "__s390x__", SWIFTCALL))
                  .minGlobalAlignment(2)
                  .vaList(Target.VaList.S390X)
                  .signedChar(false)
                  .longDouble(FloatFormat.FP128)
                  .defaultAttributeAlignment(8)
                  .addInt128()
                  .addFloats(FLOAT16),
              apple(aarch64("arm64-apple-macosx"))
                  .abi(Target.Abi.ITANIUM_APPLE)
                  .vaList(Target.VaList.CHAR_POINTER)
                  .longDouble(FloatFormat.DOUBLE),
              msvc(x64("x86_64-pc-windows-msvc")),
              row("wasm32-unknown-unknown", Processor.of("wasm.*", "__wasm__", SWIFTCALL))
                  .largeArrayAlignment(16)
                  .uniformPointers(true)
                  .abi(Target.Abi.ITANIUM_APPLE)
                  .ptrdiffType(CInteger.Kind.LONG)
                  .longDouble(FloatFormat.FP128)
                  .addInt128()
                  .addFloats(FLOAT128),
              apple(x64("x86_64-apple-macosx")),
              msvc(i386("i686-pc-windows-msvc")),
              msvc(aarch64("aarch64-pc-windows-msvc")).alignGlobalsBySize(),
              mingw(x64("x86_64-w64-windows-gnu")).addFloats(FLOAT128),
              mingw(i386("i686-w64-windows-gnu")).addFloats(FLOAT128),
              mingw(aarch64("aarch64-w64-windows-gnu")).longDouble(FloatFormat.DOUBLE),
              aarch64("aarch64-unknown-linux-android"),
              arm("armv7-unknown-linux-androideabi").alsoFor("arm"),
              x64("x86_64-unknown-linux-android").longDouble(FloatFormat.FP128).addFloats(FLOAT128),
              i386("i686-unknown-linux-android")
                  .longDouble(FloatFormat.DOUBLE)
                  .addFloats(FLOAT16, BFLOAT16, FLOAT128),
              aapcs("thumbv7m-unknown-none-eabi")
                  .alsoFor("armv[678](\\.1)?e?m(\\.base|\\.main)?")
                  .maxAtomicSize(4),
              aapcs("armv7-unknown-none-eabi").alsoFor("arm(v4t|v5t?e?|v6|v[78][ar]?)?"),
              aarch64("aarch64-unknown-none-elf"),
              riscv("riscv32-unknown-unknown-elf").alsoFor("riscv32[ig][a-z]*").maxAtomicSize(16),
              row(
                      "powerpc64le-unknown-linux-gnu",
                      Processor.of("ppc64.*", "__powerpc64__", SWIFTCALL))
                  .vaList(Target.VaList.CHAR_POINTER)
                  .signedChar(false)
                  .longDouble(FloatFormat.PPC_FP128)
                  .addInt128())
          .map(TargetBuilder::build)
          .toList();

  private KnownTargets() {}

  static Target forTriple(String text) {
    Triple triple = Triple.parse(text);
    for (Target target : ALL) {
      Triple own = target.parsedTriple();
      if (system(own).equals(system(triple))
          && (own.architecture().equals(triple.architecture())
              || triple.architecture().matches(target.description.otherArchitectures))) {
        return target;
      }
    }
    throw new IllegalArgumentException(
        "unknown target '" + text + "'; the built-in ones are " + ALL);
  }

  /** Returns the processor of the rows that have a triple's architecture, if any do. */
  static @Nullable Processor processorOf(Triple triple) {
    return ALL.stream()
        .map(target -> Objects.requireNonNull(target.description.processor))
        .filter(processor -> triple.architecture().matches(processor.names()))
        .findFirst()
        .orElse(null);
  }

  /** Leaves out what changes no type or layout: the vendor, the C library and float registers. */
  private static String system(Triple triple) {
    return triple.system().replace("wasi", "none")
        + "-"
        + triple
            .environment()
            .replace("musl", "gnu")
            .replace("eabihf", "eabi")
            .replace("androideabi", "android")
            .replace("gnullvm", "gnu")
            .replace("elf", "");
  }

  private static TargetBuilder row(String triple, Processor processor) {
    return new TargetBuilder(
        Triple.parse(triple), DataLayout.forTriple(triple).orElseThrow(), processor);
  }

  private static TargetBuilder x64(String triple) {
    Processor processor =
        Processor.of(
            "x86_64.*",
            "__x86_64__",
            MS_ABI,
            SYSV_ABI,
            VECTORCALL,
            REGCALL,
            INTEL_OCL_BICC,
            SWIFTCALL,
            SWIFTASYNCCALL,
            PRESERVE_MOST,
            PRESERVE_ALL,
            PRESERVE_NONE);
    return row(triple, processor.withRegparm(6))
        .vaList(Target.VaList.X86_64)
        .largeArrayAlignment(16)
        .longDouble(FloatFormat.X86_FP80)
        .maxBitIntWidth(IntegerType.MAX_WIDTH)
        .addInt128()
        .addFloats(FLOAT16, BFLOAT16);
  }

  private static TargetBuilder i386(String triple) {
    Processor processor =
        Processor.of(
            "i386",
            "__i386__",
            STDCALL,
            FASTCALL,
            THISCALL,
            PASCAL,
            VECTORCALL,
            REGCALL,
            INTEL_OCL_BICC,
            SWIFTCALL,
            PRESERVE_MOST);
    return row(triple, processor.withRegparm(3))
        .vaList(Target.VaList.CHAR_POINTER)
        .longDouble(FloatFormat.X86_FP80)
        .maxBitIntWidth(IntegerType.MAX_WIDTH);
  }

  private static TargetBuilder aarch64(String triple) {
    Processor processor =
        Processor.of(
            "(aarch64|arm64).*",
            "__aarch64__",
            MS_ABI,
            AARCH64_VECTOR_PCS,
            AARCH64_SVE_PCS,
            SWIFTCALL,
            SWIFTASYNCCALL,
            PRESERVE_MOST,
            PRESERVE_ALL,
            PRESERVE_NONE);
    return likeArm(row(triple, processor))
        .uniformPointers(true)
        .vaList(Target.VaList.AARCH64)
        .longDouble(FloatFormat.FP128)
        .maxVectorAlignment(16)
        .maxBitIntAlignment(16)
        .addInt128()
        .addFloats(BFLOAT16);
  }

  private static TargetBuilder arm(String triple) {
    Processor processor =
        Processor.of("arm(?!64).*", "__arm__", AAPCS, AAPCS_VFP, SWIFTCALL, SWIFTASYNCCALL);
    return likeArm(row(triple, processor)).vaList(Target.VaList.ARM);
  }

  /** Android does not take these limits from ARM's standard. */
  private static TargetBuilder aapcs(String triple) {
    return arm(triple).maxVectorAlignment(8).defaultAttributeAlignment(8);
  }

  private static TargetBuilder likeArm(TargetBuilder row) {
    return row.abi(Target.Abi.ITANIUM_ARM)
        .signedChar(false)
        .wcharType(CInteger.Kind.UNSIGNED_INT)
        .unnamedBitFieldsAlign(true)
        .addFloats(FLOAT16);
  }

  private static TargetBuilder riscv(String triple) {
    return row(triple, Processor.of("riscv.*", "__riscv", RISCV_VECTOR_CC))
        .signedChar(false)
        .longDouble(FloatFormat.FP128)
        .addFloats(FLOAT16, BFLOAT16);
  }

  private static TargetBuilder apple(TargetBuilder row) {
    return row.signedChar(true)
        .wcharType(CInteger.Kind.INT)
        .unnamedBitFieldsAlign(false)
        .maxVectorAlignment(16)
        .turn(AbiOption.BLOCKS, true);
  }

  private static TargetBuilder msvc(TargetBuilder row) {
    return windows(row).abi(Target.Abi.MICROSOFT).longDouble(FloatFormat.DOUBLE);
  }

  private static TargetBuilder mingw(TargetBuilder row) {
    return windows(row).turn(AbiOption.MS_BITFIELDS, true);
  }

  private static TargetBuilder windows(TargetBuilder row) {
    return row.signedChar(true)
        .longWidth(32)
        .wcharType(CInteger.Kind.UNSIGNED_SHORT)
        .vaList(Target.VaList.CHAR_POINTER)
        .uniformPointers(false)
        .maxVectorAlignment(Math.min(row.maxVectorAlignment, 8192));
  }
}
