package org.constir.frontend.type;

import static org.constir.frontend.type.CFloat.Kind.BFLOAT16;
import static org.constir.frontend.type.CFloat.Kind.FLOAT128;
import static org.constir.frontend.type.CFloat.Kind.FLOAT16;

import java.util.Map;
import org.constir.layout.DataLayout;
import org.constir.number.FloatFormat;
import org.constir.type.IntegerType;

/** The built-in targets, as Clang 22 defines them by default. */
final class KnownTargets {
  private KnownTargets() {}

  static Target forTriple(String triple) {
    String linux = "(-\\w+)?-linux(-gnu|-musl)?";
    Map<String, Target> spellings =
        Map.of(
            "(x86_64|amd64)" + linux,
            Target.X86_64_LINUX,
            "i[3-6]86" + linux,
            Target.I386_LINUX,
            "(aarch64|arm64)" + linux,
            Target.AARCH64_LINUX,
            "(arm|armv7[al]?|thumbv7a?)(-\\w+)?-linux-(gnu|musl)eabi(hf)?",
            Target.ARMV7_LINUX,
            "riscv64(gc)?" + linux,
            Target.RISCV64_LINUX,
            "(s390x|systemz)" + linux,
            Target.S390X_LINUX,
            "(aarch64|arm64)-apple-(darwin|macosx?)[0-9.]*",
            Target.ARM64_MACOS,
            "(x86_64|amd64)(-\\w+)?-(windows|win32)(-msvc[0-9.]*)?",
            Target.X86_64_WINDOWS,
            "wasm32(-unknown)?(-unknown|-wasi(p[0-9])?)?",
            Target.WASM32);
    for (Map.Entry<String, Target> spelling : spellings.entrySet()) {
      if (triple.matches(spelling.getKey())) {
        return spelling.getValue();
      }
    }
    throw new IllegalArgumentException(
        "unknown target '" + triple + "'; the built-in ones are " + Target.builtIn());
  }

  static Target x86_64Linux() {
    return x86("x86_64-unknown-linux-gnu")
        .largeArrayAlignment(16)
        .vaList(Target.VaList.X86_64)
        .longDouble(FloatFormat.X86_FP80)
        .addInt128()
        .addFloats(FLOAT16, BFLOAT16, FLOAT128)
        .build();
  }

  static Target i386Linux() {
    return x86("i386-unknown-linux-gnu")
        .longDouble(FloatFormat.X86_FP80)
        .addFloats(FLOAT128)
        .build();
  }

  static Target x86_64Windows() {
    return x86("x86_64-pc-windows-msvc")
        .largeArrayAlignment(16)
        .abi(Target.Abi.MICROSOFT)
        .longWidth(32)
        .ptrdiffType(CInteger.Kind.LONG_LONG)
        .wcharType(CInteger.Kind.UNSIGNED_SHORT)
        .maxVectorAlignment(8192)
        .addInt128()
        .addFloats(FLOAT16, BFLOAT16)
        .build();
  }

  static Target aarch64Linux() {
    return armLinux("aarch64-unknown-linux-gnu")
        .uniformPointers()
        .vaList(Target.VaList.AARCH64)
        .longDouble(FloatFormat.FP128)
        .maxVectorAlignment(16)
        .maxBitIntAlignment(16)
        .addInt128()
        .build();
  }

  static Target armv7Linux() {
    return armLinux("armv7-unknown-linux-gnueabihf")
        .vaList(Target.VaList.ARM)
        .maxVectorAlignment(8)
        .defaultAttributeAlignment(8)
        .build();
  }

  static Target arm64MacOs() {
    return start("arm64-apple-macosx")
        .uniformPointers()
        .abi(Target.Abi.ITANIUM_APPLE)
        .vaList(Target.VaList.CHAR_POINTER)
        .maxVectorAlignment(16)
        .maxBitIntAlignment(16)
        .addInt128()
        .addFloats(FLOAT16, BFLOAT16)
        .build();
  }

  static Target riscv64Linux() {
    return start("riscv64-unknown-linux-gnu")
        .signedChar(false)
        .longDouble(FloatFormat.FP128)
        .addInt128()
        .addFloats(FLOAT16, BFLOAT16)
        .build();
  }

  static Target s390xLinux() {
    return start("s390x-unknown-linux-gnu")
        .minGlobalAlignment(2)
        .vaList(Target.VaList.S390X)
        .signedChar(false)
        .longDouble(FloatFormat.FP128)
        .defaultAttributeAlignment(8)
        .addInt128()
        .addFloats(FLOAT16)
        .build();
  }

  static Target wasm32() {
    return start("wasm32-unknown-unknown")
        .largeArrayAlignment(16)
        .uniformPointers()
        .abi(Target.Abi.ITANIUM_APPLE)
        .ptrdiffType(CInteger.Kind.LONG)
        .longDouble(FloatFormat.FP128)
        .addInt128()
        .addFloats(FLOAT128)
        .build();
  }

  private static TargetBuilder x86(String triple) {
    return start(triple).vaList(Target.VaList.CHAR_POINTER).maxBitIntWidth(IntegerType.MAX_WIDTH);
  }

  private static TargetBuilder armLinux(String triple) {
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
