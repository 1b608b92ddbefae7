package org.constir.frontend.testing;

import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.type.Target;

/** The targets on which tests run. */
public final class Targets {
  /** Every test runs on these, which between them have most processors and ABIs. */
  public static final List<Target> MAIN =
      List.of(
          Target.X86_64_LINUX,
          Target.I386_LINUX,
          Target.AARCH64_LINUX,
          Target.ARMV7_LINUX,
          Target.RISCV64_LINUX,
          Target.S390X_LINUX,
          Target.ARM64_MACOS,
          Target.X86_64_WINDOWS,
          Target.WASM32);

  /**
   * The other built-in targets, and some with options. Types and records are compared on these in
   * every run, and the rest in an exhaustive one. {@code -Dconstir.target=TEXT} keeps those whose
   * names hold that text.
   */
  public static final List<Target> OTHERS =
      Stream.concat(
              Target.builtIn().stream().filter(target -> !MAIN.contains(target)),
              Stream.of(
                  Target.X86_64_LINUX.withOptions(
                      "-fshort-enums", "-fshort-wchar", "-funsigned-char", "-fpack-struct=2"),
                  Target.I386_LINUX.withOptions("-mms-bitfields", "-fms-extensions", "-fblocks"),
                  Target.AARCH64_LINUX.withOptions("-fsigned-char", "-fpack-struct"),
                  Target.X86_64_WINDOWS.withOptions(
                      "-fshort-enums", "-fno-short-wchar", "-fpack-struct=4"),
                  Target.of("x86_64-w64-mingw32").withOptions("-mno-ms-bitfields")))
          .filter(target -> target.toString().contains(System.getProperty("constir.target", "")))
          .toList();

  private Targets() {}
}
