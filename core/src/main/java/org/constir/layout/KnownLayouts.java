package org.constir.layout;

import java.util.List;
import java.util.Optional;

/** The layout strings that LLVM 22 uses for common targets. */
final class KnownLayouts {
  /** The first two are patterns for the names that {@link Triple} gives. */
  private record Row(String architecture, String systemAndEnvironment, String layout) {}

  private static final String MIXED_POINTERS = "p270:32:32-p271:32:32-p272:64:64";
  private static final String X86_64 = MIXED_POINTERS + "-i64:64-i128:128-f80:128-n8:16:32:64-S128";
  private static final String ARM64 = "i64:64-i128:128-n32:64-S128-Fn32";
  private static final String POWER = "i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512";

  private static final String LINUX = "linux-(gnu|musl|android)";
  private static final String APPLE = "(macosx|ios)(-simulator)?";

  private static final List<Row> ROWS =
      List.of(
          new Row("x86_64", LINUX + "|freebsd", "e-m:e-" + X86_64),
          new Row("x86_64", APPLE, "e-m:o-" + X86_64),
          new Row("x86_64", "windows-(msvc|gnu)", "e-m:w-" + X86_64),
          new Row(
              "i386",
              LINUX,
              "e-m:e-p:32:32-" + MIXED_POINTERS + "-i128:128-f64:32:64-f80:32-n8:16:32-S128"),
          new Row(
              "i386",
              "windows-msvc",
              "e-m:x-p:32:32-" + MIXED_POINTERS + "-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"),
          new Row("aarch64", LINUX, "e-m:e-" + MIXED_POINTERS + "-i8:8:32-i16:16:32-" + ARM64),
          new Row("aarch64|arm64e", APPLE, "e-m:o-" + MIXED_POINTERS + "-" + ARM64),
          new Row(
              "aarch64", "windows-msvc", "e-m:w-" + MIXED_POINTERS + "-p:64:64-i32:32-" + ARM64),
          new Row(
              "arm(v[5-8]([alr]|e?m(\\.(base|main))?)?)?",
              "(linux-(gnu|musl)|none-)eabi(hf)?",
              "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"),
          new Row("riscv64", LINUX + "|none-elf", "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"),
          new Row("riscv32", LINUX + "|none-elf", "e-m:e-p:32:32-i64:64-n32-S128"),
          new Row("s390x", LINUX, "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"),
          new Row("ppc64", "linux-gnu", "E-m:e-Fi64-" + POWER),
          new Row("ppc64le", LINUX, "e-m:e-Fn32-" + POWER),
          new Row(
              "wasm32",
              "none|wasi",
              "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"));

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
