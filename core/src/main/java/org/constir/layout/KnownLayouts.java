package org.constir.layout;

import java.util.List;
import java.util.Optional;

/** The layout strings that LLVM 22 uses for common targets. */
final class KnownLayouts {
  /** The first two are patterns for the names that {@link Triple} gives. */
  private record Row(String architecture, String systemAndEnvironment, String layout) {}

  private static final String MIXED_POINTERS = "p270:32:32-p271:32:32-p272:64:64";
  private static final String X86_64 = MIXED_POINTERS + "-i64:64-i128:128-f80:128-n8:16:32:64-S128";
  private static final String I386 = "p:32:32-" + MIXED_POINTERS;
  private static final String ARM32 = "p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64";
  private static final String ARM64 = "i64:64-i128:128-n32:64-S128-Fn32";
  private static final String POWER = "i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512";
  private static final String MIPS32 = "m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64";
  private static final String MIPS64 = "i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128";
  private static final String WASM = "p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20";
  private static final String EMSCRIPTEN = WASM.replace("-n32", "-f128:64-n32");
  private static final String NVPTX = "i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64";
  private static final String AMDGCN =
      "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32"
          + "-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128"
          + "-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9";

  private static final String ARM = "arm(v[5-8](\\.1)?([alr]|e?m(\\.(base|main))?)?)?";

  private static final String BARE = "none(-elf)?";
  private static final String LINUX = "linux-(gnu|musl|android)";
  private static final String ELF = LINUX + "|" + BARE;
  private static final String APPLE = "(macosx|ios)(-simulator)?";
  private static final String WINDOWS = "windows-(msvc|gnu)";
  private static final String N32 = "linux-(gnu|musl)abin32";
  private static final String N64 = "linux-(gnu|musl)(abi64)?|" + BARE;

  private static final List<Row> ROWS =
      List.of(
          new Row("x86_64", ELF + "|freebsd", "e-m:e-" + X86_64),
          new Row("x86_64", APPLE, "e-m:o-" + X86_64),
          new Row("x86_64", WINDOWS, "e-m:w-" + X86_64),
          new Row("i386", LINUX, "e-m:e-" + I386 + "-i128:128-f64:32:64-f80:32-n8:16:32-S128"),
          new Row(
              "i386",
              "windows-msvc",
              "e-m:x-" + I386 + "-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"),
          new Row(
              "i386",
              "windows-gnu",
              "e-m:x-" + I386 + "-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"),
          new Row(
              "aarch64",
              ELF + "|freebsd",
              "e-m:e-" + MIXED_POINTERS + "-i8:8:32-i16:16:32-" + ARM64),
          new Row("aarch64|arm64e", APPLE, "e-m:o-" + MIXED_POINTERS + "-" + ARM64),
          new Row("aarch64", WINDOWS, "e-m:w-" + MIXED_POINTERS + "-p:64:64-i32:32-" + ARM64),
          new Row(ARM, "(linux-(gnu|musl)|none-)eabi(hf)?|linux-android(eabi)?", "e-m:e-" + ARM32),
          new Row("armv7", WINDOWS, "e-m:w-" + ARM32),
          new Row("riscv64|loongarch64", ELF, "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"),
          new Row("riscv32|loongarch32", ELF, "e-m:e-p:32:32-i64:64-n32-S128"),
          new Row("s390x", LINUX, "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"),
          new Row("ppc", "linux-(gnu|musl)", "E-m:e-p:32:32-Fn32-i64:64-n32"),
          new Row("ppc64", "linux-gnu", "E-m:e-Fi64-" + POWER),
          new Row("ppc64", "linux-musl", "E-m:e-Fn32-" + POWER),
          new Row("ppc64le", LINUX, "e-m:e-Fn32-" + POWER),
          new Row("mips(isa32r6)?", ELF, "E-" + MIPS32),
          new Row("mips(isa32r6)?el", ELF, "e-" + MIPS32),
          new Row("mips(64|isa64r6)", N64, "E-m:e-" + MIPS64),
          new Row("mips(64|isa64r6)el", N64, "e-m:e-" + MIPS64),
          new Row("mips(64|isa64r6)", N32, "E-m:e-p:32:32-" + MIPS64),
          new Row("mips(64|isa64r6)el", N32, "e-m:e-p:32:32-" + MIPS64),
          new Row("avr", BARE, "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"),
          new Row("wasm32", "none|wasi", "e-m:e-p:32:32-" + WASM),
          new Row("wasm64", "none|wasi", "e-m:e-p:64:64-" + WASM),
          new Row("wasm32", "emscripten", "e-m:e-p:32:32-" + EMSCRIPTEN),
          new Row("wasm64", "emscripten", "e-m:e-p:64:64-" + EMSCRIPTEN),
          new Row("nvptx", "none|cuda|nvcl", "e-p:32:32-p6:32:32-p7:32:32-" + NVPTX),
          new Row("nvptx64", "none|cuda|nvcl", "e-p6:32:32-" + NVPTX),
          new Row("amdgcn", "none|amdhsa|amdpal|mesa3d", AMDGCN));

  private KnownLayouts() {}

  static Optional<String> of(Triple triple) {
    String system =
        triple.system() + (triple.environment().isEmpty() ? "" : "-" + triple.environment());
    return ROWS.stream()
        .filter(row -> triple.architecture().matches(row.architecture))
        .filter(row -> system.matches(row.systemAndEnvironment))
        .map(Row::layout)
        .findFirst();
  }
}
