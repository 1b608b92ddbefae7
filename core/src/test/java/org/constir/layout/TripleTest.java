package org.constir.layout;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TripleTest {
  @ParameterizedTest
  @CsvSource({
    "x86_64-unknown-linux-gnu, x86_64 unknown linux gnu",
    "x86_64-linux-gnux32, x86_64 unknown linux gnux32",
    "i686-acme-linux, i386 acme linux gnu",
    "amd64-w64-mingw32, x86_64 w64 windows gnu",
    "x86_64-pc-win32, x86_64 pc windows msvc",
    "arm64-pc-windows-msvc19.33.0, aarch64 pc windows msvc",
    "arm64-apple-darwin23.1.0, aarch64 apple macosx",
    "arm64e-apple-ios17-simulator, arm64e apple ios simulator",
    "aarch64_be-linux-android21, aarch64_be unknown linux android",
    "thumbv7em-none-eabihf, armv7em none none eabihf",
    "riscv32-elf, riscv32 unknown none elf",
    "powerpc64le-linux-musl, ppc64le unknown linux musl",
    "wasm32-unknown-unknown, wasm32 unknown none",
    "wasm32-, wasm32 unknown none",
    "wasm32-haiku, wasm32 unknown haiku",
    "amdgcn-amd-amdhsa, amdgcn amd amdhsa",
    "'', unknown none"
  })
  void eachPartHasOneName(String text, String parts) {
    Triple t = Triple.parse(text);
    assertThat(String.join(" ", t.architecture(), t.vendor(), t.system(), t.environment()).trim())
        .isEqualTo(parts);
    assertThat(t).hasToString(text);
  }
}
