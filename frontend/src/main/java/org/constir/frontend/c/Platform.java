package org.constir.frontend.c;

import java.util.Arrays;
import org.constir.frontend.type.Target;

/** What a target's triple says about the attributes that it has, and about its symbols. */
record Platform(Processor processor, Format format) {
  enum Processor {
    X86_64("x86_64|amd64"),
    I386("i[3-6]86"),
    AARCH64("aarch64.*|arm64.*"),
    ARM("arm.*|thumb.*"),
    RISCV("riscv.*"),
    S390X("s390x|systemz"),
    WASM("wasm.*"),
    OTHER(".*");

    private final String names;

    Processor(String names) {
      this.names = names;
    }
  }

  /** The format of object files. */
  enum Format {
    ELF,
    MACH_O,
    COFF,
    WASM
  }

  static Platform of(Target target) {
    String triple = target.triple();
    Processor processor =
        Arrays.stream(Processor.values())
            .filter(each -> triple.matches("(?s)(" + each.names + ")(-.*)?"))
            .findFirst()
            .orElseThrow();
    if (triple.contains("-apple-")) {
      return new Platform(processor, Format.MACH_O);
    } else if (target.abi() == Target.Abi.MICROSOFT || triple.matches(".*-(windows|mingw).*")) {
      return new Platform(processor, Format.COFF);
    }
    return new Platform(processor, processor == Processor.WASM ? Format.WASM : Format.ELF);
  }

  /** LLVM puts an underscore before Mach-O's symbols, unless their names start with byte 1. */
  String exactSymbol(String label) {
    return format == Format.MACH_O ? "\1" + label : label;
  }
}
