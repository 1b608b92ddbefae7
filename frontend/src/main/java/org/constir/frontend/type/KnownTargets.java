package org.constir.frontend.type;

import static org.constir.frontend.type.CFloat.Kind.BFLOAT16;
import static org.constir.frontend.type.CFloat.Kind.FLOAT128;
import static org.constir.frontend.type.CFloat.Kind.FLOAT16;

import java.util.List;
import java.util.stream.Stream;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.constir.number.FloatFormat;
import org.constir.type.IntegerType;

/** The built-in targets, as Clang 22 defines them by default. A new target is one more row. */
final class KnownTargets {
  static final List<Target> ALL =
      Stream.of(
              x86("x86_64-unknown-linux-gnu")
                  .largeArrayAlignment(16)
                  .vaList(Target.VaList.X86_64)
                  .longDouble(FloatFormat.X86_FP80)
                  .addInt128()
                  .addFloats(FLOAT16, BFLOAT16, FLOAT128),
              x86("i386-unknown-linux-gnu").longDouble(FloatFormat.X86_FP80).addFloats(FLOAT128),
              arm("aarch64-unknown-linux-gnu")
                  .uniformPointers()
                  .vaList(Target.VaList.AARCH64)
                  .longDouble(FloatFormat.FP128)
                  .maxVectorAlignment(16)
                  .maxBitIntAlignment(16)
                  .addInt128(),
              arm("armv7-unknown-linux-gnueabihf")
                  .vaList(Target.VaList.ARM)
                  .maxVectorAlignment(8)
                  .defaultAttributeAlignment(8),
              start("riscv64-unknown-linux-gnu")
                  .signedChar(false)
                  .longDouble(FloatFormat.FP128)
                  .addInt128()
                  .addFloats(FLOAT16, BFLOAT16),
              start("s390x-unknown-linux-gnu")
                  .minGlobalAlignment(2)
                  .vaList(Target.VaList.S390X)
                  .signedChar(false)
                  .longDouble(FloatFormat.FP128)
                  .defaultAttributeAlignment(8)
                  .addInt128()
                  .addFloats(FLOAT16),
              start("arm64-apple-macosx")
                  .uniformPointers()
                  .abi(Target.Abi.ITANIUM_APPLE)
                  .vaList(Target.VaList.CHAR_POINTER)
                  .maxVectorAlignment(16)
                  .maxBitIntAlignment(16)
                  .addInt128()
                  .addFloats(FLOAT16, BFLOAT16),
              x86("x86_64-pc-windows-msvc")
                  .largeArrayAlignment(16)
                  .abi(Target.Abi.MICROSOFT)
                  .longWidth(32)
                  .ptrdiffType(CInteger.Kind.LONG_LONG)
                  .wcharType(CInteger.Kind.UNSIGNED_SHORT)
                  .maxVectorAlignment(8192)
                  .addInt128()
                  .addFloats(FLOAT16, BFLOAT16),
              start("wasm32-unknown-unknown")
                  .largeArrayAlignment(16)
                  .uniformPointers()
                  .abi(Target.Abi.ITANIUM_APPLE)
                  .ptrdiffType(CInteger.Kind.LONG)
                  .longDouble(FloatFormat.FP128)
                  .addInt128()
                  .addFloats(FLOAT128))
          .map(TargetBuilder::build)
          .toList();

  private KnownTargets() {}

  static Target forTriple(String triple) {
    String wanted = abiKey(Triple.parse(triple));
    for (Target target : ALL) {
      if (abiKey(target.parsedTriple()).equals(wanted)) {
        return target;
      }
    }
    throw new IllegalArgumentException(
        "unknown target '" + triple + "'; the built-in ones are " + ALL);
  }

  /** Leaves out what changes no type or layout: the vendor, the C library and float registers. */
  private static String abiKey(Triple triple) {
    return String.join(
        "-",
        triple.architecture().equals("arm") ? "armv7" : triple.architecture(),
        triple.system().equals("wasi") ? "none" : triple.system(),
        triple.environment().replace("musl", "gnu").replace("eabihf", "eabi"));
  }

  private static TargetBuilder x86(String triple) {
    return start(triple).vaList(Target.VaList.CHAR_POINTER).maxBitIntWidth(IntegerType.MAX_WIDTH);
  }

  private static TargetBuilder arm(String triple) {
    return start(triple)
        .abi(Target.Abi.ITANIUM_ARM)
        .signedChar(false)
        .wcharType(CInteger.Kind.UNSIGNED_INT)
        .unnamedBitFieldsAlign(true)
        .addFloats(FLOAT16, BFLOAT16);
  }

  private static TargetBuilder start(String triple) {
    return Target.builder(triple, DataLayout.forTriple(triple).orElseThrow());
  }
}
