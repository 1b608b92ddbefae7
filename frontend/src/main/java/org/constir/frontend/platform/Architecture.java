package org.constir.frontend.platform;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.Arrays;
import org.constir.layout.Triple;

/** A family of processors. One without a row has no calling convention but the default. */
enum Architecture {
  X86_64(
      "x86_64",
      6,
      "ms_abi sysv_abi vectorcall regcall intel_ocl_bicc swiftcall swiftasynccall preserve_most"
          + " preserve_all preserve_none no_caller_saved_registers"),
  I386(
      "i386",
      3,
      "stdcall fastcall thiscall pascal vectorcall regcall intel_ocl_bicc swiftcall preserve_most"
          + " no_caller_saved_registers"),
  AARCH64(
      "aarch64 arm64",
      -1,
      "ms_abi aarch64_vector_pcs aarch64_sve_pcs swiftcall swiftasynccall preserve_most"
          + " preserve_all preserve_none"),
  ARM("arm", -1, "aapcs aapcs_vfp swiftcall swiftasynccall"),
  RISCV("riscv", -1, "riscv_vector_cc"),
  S390X("s390x", -1, "swiftcall"),
  WASM("wasm", -1, "swiftcall"),
  OTHER("", -1, "");

  private final ImmutableSet<String> prefixes;

  /** The greatest argument of {@code regparm}, or -1 if there is no such attribute. */
  final int maxRegparm;

  /** The calling conventions, named as their attributes are. */
  final ImmutableSet<String> conventions;

  Architecture(String prefixes, int maxRegparm, String conventions) {
    this.prefixes = ImmutableSet.copyOf(Splitter.on(' ').split(prefixes));
    this.maxRegparm = maxRegparm;
    this.conventions = ImmutableSet.copyOf(Splitter.on(' ').split(conventions));
  }

  /** Returns the first family with whose prefix the triple's architecture starts. */
  static Architecture of(Triple triple) {
    return Arrays.stream(values())
        .filter(each -> each.prefixes.stream().anyMatch(triple.architecture()::startsWith))
        .findFirst()
        .orElseThrow();
  }
}
