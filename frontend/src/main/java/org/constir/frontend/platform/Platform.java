package org.constir.frontend.platform;

import com.google.common.collect.ImmutableMap;
import org.constir.frontend.type.Target;
import org.constir.layout.Triple;

/** What follows from a target's triple: its symbols, calling conventions, options and macros. */
public final class Platform {
  private final Triple triple;
  private final Architecture architecture;
  private final ObjectFormat format;

  private Platform(Target target) {
    triple = target.parsedTriple();
    architecture = Architecture.of(triple);
    if (triple.isApple()) {
      format = ObjectFormat.MACH_O;
    } else if (runsOn("windows") || target.abi() == Target.Abi.MICROSOFT) {
      format = ObjectFormat.COFF;
    } else {
      format = architecture == Architecture.WASM ? ObjectFormat.WASM : ObjectFormat.ELF;
    }
  }

  public static Platform of(Target target) {
    return new Platform(target);
  }

  public boolean has(ObjectFormat.Feature feature) {
    return format.has(feature);
  }

  /** Returns what LLVM puts before a global's name to make its symbol. */
  public String symbolPrefix() {
    return isApple() || (isWindows() && architecture == Architecture.I386) ? "_" : "";
  }

  /** Returns the name of a global whose symbol is exactly a label. Byte 1 stops the prefix. */
  public String exactSymbol(String label) {
    return symbolPrefix().isEmpty() ? label : "\1" + label;
  }

  /** Returns whether {@code availability(macos, ...)} speaks of this platform. */
  public boolean isMacOs() {
    return runsOn("macosx");
  }

  /** Returns whether {@code __mfp8} is predeclared. */
  public boolean hasMfp8() {
    return architecture == Architecture.AARCH64;
  }

  /** Returns whether the calling conventions, and what they do to symbols, are implemented. */
  public boolean knowsConventions() {
    return architecture != Architecture.OTHER
        && (!isWindows() || architecture == Architecture.X86_64);
  }

  /** Returns whether an attribute names a convention that exists here and is not the default. */
  public boolean hasConvention(String attribute) {
    return architecture.conventions.contains(attribute)
        && !attribute.equals(isWindows() ? "ms_abi" : "sysv_abi");
  }

  public boolean allowsRegparm(int count) {
    return architecture.maxRegparm >= 0 && count <= architecture.maxRegparm;
  }

  /** Returns a pattern for the values of {@code -mabi=} that change no type or layout. */
  public String harmlessAbiNames() {
    return switch (architecture) {
      case X86_64, I386 -> isWindows() ? "ms" : "sysv";
      case AARCH64 -> isApple() ? "darwinpcs" : "lp64|aapcs";
      case ARM -> isArmLinuxEabi() ? "aapcs-linux" : "";
      case RISCV -> triple.architecture().startsWith("riscv64") ? "lp64[fd]?" : "ilp32[fd]?";
      case WASM -> "mvp";
      case S390X, OTHER -> "";
    };
  }

  /** Returns a pattern for the values of {@code -mfpmath=} that change no value. */
  public String harmlessFloatUnits() {
    return architecture == Architecture.I386 ? ".*" : "sse|neon|vfp.*";
  }

  /** Returns whether {@code -mregparm} changes the default calling convention. */
  public boolean heedsRegparmOption() {
    return architecture == Architecture.I386;
  }

  /** Returns the option, such as {@code -m32}, that asks for pointers of a width. */
  public String pointerWidthOption(long bits) {
    return bits == Integer.SIZE && architecture == Architecture.X86_64 ? "-mx32" : "-m" + bits;
  }

  /** Returns the macros that tell platforms apart, and whether a compiler here defines each. */
  public ImmutableMap<String, Boolean> identifyingMacros() {
    boolean arm64ec = triple.architecture().equals("arm64ec");
    String environment = triple.environment();
    ImmutableMap.Builder<String, Boolean> macros =
        ImmutableMap.<String, Boolean>builder()
            .put("__x86_64__", architecture == Architecture.X86_64 || arm64ec)
            .put("__i386__", architecture == Architecture.I386)
            .put("__aarch64__", architecture == Architecture.AARCH64 && !arm64ec)
            .put("__arm64ec__", arm64ec)
            .put("__arm64e__", triple.architecture().equals("arm64e"))
            .put("__arm__", architecture == Architecture.ARM)
            .put("__riscv", architecture == Architecture.RISCV)
            .put("__s390x__", architecture == Architecture.S390X)
            .put("__wasm__", architecture == Architecture.WASM)
            .put("__linux__", runsOn("linux"))
            .put("__ANDROID__", environment.startsWith("android"))
            .put("__OHOS__", environment.startsWith("ohos"))
            .put("__APPLE__", isApple())
            .put("__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__", runsOn("ios"))
            .put("__ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__", runsOn("tvos"))
            .put("__ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__", runsOn("watchos"))
            .put("_WIN32", runsOn("windows") && !environment.equals("cygnus"))
            .put("__MINGW32__", runsOn("windows") && environment.startsWith("gnu"))
            .put("__CYGWIN__", environment.equals("cygnus"))
            .put("__EMSCRIPTEN__", runsOn("emscripten"));
    // Other platforms may define these too, so only their absence tells anything.
    if (environment.startsWith("msvc")) {
      macros.put("_MSC_VER", true);
    } else if (isArmLinuxEabi()) {
      macros.put("__ARM_EABI__", true);
    } else if (isMacOs()) {
      macros.put("__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__", true);
    }
    return macros.buildOrThrow();
  }

  private boolean runsOn(String system) {
    return triple.system().equals(system);
  }

  private boolean isApple() {
    return format == ObjectFormat.MACH_O;
  }

  private boolean isWindows() {
    return format == ObjectFormat.COFF;
  }

  private boolean isArmLinuxEabi() {
    return architecture == Architecture.ARM
        && runsOn("linux")
        && triple.environment().contains("eabi");
  }
}
