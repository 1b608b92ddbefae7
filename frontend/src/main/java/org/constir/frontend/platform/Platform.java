package org.constir.frontend.platform;

import com.google.common.collect.ImmutableMap;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.Target;
import org.constir.layout.Triple;

/** Answers questions about a target's symbols, dialect and macros. It has no data of its own. */
public final class Platform {
  private final Target target;
  private final Triple triple;

  private Platform(Target target) {
    this.target = target;
    this.triple = target.parsedTriple();
  }

  public static Platform of(Target target) {
    return new Platform(target);
  }

  public boolean has(ObjectFormat.Feature feature) {
    return format().has(feature);
  }

  private ObjectFormat format() {
    if (triple.isApple()) {
      return ObjectFormat.MACH_O;
    } else if (runsOn("windows") || followsMsvc()) {
      return ObjectFormat.COFF;
    }
    return processorIs("__wasm__") ? ObjectFormat.WASM : ObjectFormat.ELF;
  }

  /** Returns what LLVM puts before a global's name to make its symbol. */
  private String symbolPrefix() {
    return triple.isApple() || (isWindows() && isI386()) ? "_" : "";
  }

  /** Returns the name of a global whose symbol is exactly a label. Byte 1 stops the prefix. */
  public String exactSymbol(String label) {
    return symbolPrefix().isEmpty() ? label : "\1" + label;
  }

  /** Returns the symbol that the object file has for the name of a global. */
  public String objectSymbol(String name) {
    return name.startsWith("\1") ? name.substring(1) : symbolPrefix() + name;
  }

  /** Returns whether there is a loader that resolves an {@code ifunc}. */
  public boolean hasIfuncs() {
    return switch (format()) {
      case ELF -> !runsOn("none");
      case MACH_O -> true;
      case COFF -> processorIs("__aarch64__");
      case WASM -> false;
    };
  }

  /** Returns whether Clang gives an address space another size than its {@code __ptr32} there. */
  public boolean reservesAddressSpace(int space) {
    return isWindows() && processorIs("__aarch64__") && (space == 270 || space == 271);
  }

  /** Returns whether a variable that asks for an alignment can be a common symbol. */
  public boolean allowsAlignedCommon() {
    return !followsMsvc();
  }

  /** Returns whether defining what was declared {@code dllimport} exports it. */
  public boolean exportsDefinedImports() {
    return followsMsvc();
  }

  /** Returns whether the enumerators of a plain enum are ints, and wrap if they do not fit. */
  public boolean hasIntEnums() {
    return followsMsvc();
  }

  /**
   * Returns whether Clang's {@code -fms-compatibility} is on. {@code size_t} is then predeclared,
   * an {@code LL} literal stays signed, and C++ converts a function pointer to {@code void *}.
   */
  public boolean isMsCompatible() {
    return followsMsvc() && target.has(AbiOption.MS_EXTENSIONS);
  }

  /** Returns whether a member function pointer keeps its virtual bit in a doubled adjustment. */
  public boolean hasVirtualBitInAdjustment() {
    return target.abi() == Target.Abi.ITANIUM_ARM || target.abi() == Target.Abi.ITANIUM_APPLE;
  }

  /** Returns whether {@code availability(macos, ...)} speaks of this platform. */
  public boolean isMacOs() {
    return runsOn("macosx");
  }

  /** Returns whether the types of NEON and SVE are predeclared. */
  public boolean hasArmVectorTypes() {
    return processorIs("__aarch64__");
  }

  /** Returns whether {@code __seg_fs} and {@code __seg_gs} are qualifiers. */
  public boolean hasSegments() {
    return isI386() || processorIs("__x86_64__");
  }

  /** Returns whether the calling conventions, and what they do to symbols, are implemented. */
  public boolean knowsConventions() {
    return target.processorMacro().isPresent() && !(isWindows() && processorIs("__arm__"));
  }

  /**
   * Returns a pattern for the values of {@code -mabi=} that change no type or layout. The compiler
   * itself refuses those of another processor.
   */
  public String harmlessAbiNames() {
    if (processorIs("__arm__")) {
      return runsOn("linux") ? "aapcs-linux" : "aapcs";
    }
    String model = target.sizeType().width() == Long.SIZE ? "lp64" : "ilp32";
    return (isWindows() ? "ms|aapcs" : triple.isApple() ? "sysv|darwinpcs" : "sysv|aapcs")
        + "|mvp|elfv2|"
        + model
        + "[fd]?";
  }

  /** Returns a pattern for the values of {@code -mfpmath=} that change no value. */
  public String harmlessFloatUnits() {
    return isI386() ? ".*" : "sse|neon|vfp.*";
  }

  /** Returns whether {@code -mregparm} changes the default calling convention. */
  public boolean heedsRegparmOption() {
    return isI386();
  }

  /** Returns the option, such as {@code -m32}, that asks for pointers of a width. */
  public String pointerWidthOption(long bits) {
    return bits == Integer.SIZE && processorIs("__x86_64__") ? "-mx32" : "-m" + bits;
  }

  /** Returns the macros that tell platforms apart, and whether a compiler here defines each. */
  public ImmutableMap<String, Boolean> identifyingMacros() {
    ImmutableMap.Builder<String, Boolean> macros = ImmutableMap.builder();
    for (Target known : Target.builtIn()) {
      known.processorMacro().ifPresent(macro -> macros.put(macro, processorIs(macro)));
    }
    boolean arm64ec = triple.architecture().equals("arm64ec");
    if (arm64ec) {
      macros.put("__x86_64__", true).put("__aarch64__", false);
    }
    String environment = triple.environment();
    macros
        .put("__arm64ec__", arm64ec)
        .put("__arm64e__", triple.architecture().equals("arm64e"))
        .put("__linux__", runsOn("linux"))
        .put("__ANDROID__", environment.startsWith("android"))
        .put("__OHOS__", environment.startsWith("ohos"))
        .put("__APPLE__", triple.isApple())
        .put("__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__", runsOn("ios"))
        .put("__ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__", runsOn("tvos"))
        .put("__ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__", runsOn("watchos"))
        .put("_WIN32", runsOn("windows") && !environment.equals("cygnus"))
        .put("__MINGW32__", runsOn("windows") && environment.startsWith("gnu"))
        .put("__CYGWIN__", environment.equals("cygnus"))
        .put("__EMSCRIPTEN__", runsOn("emscripten"));
    // Other platforms may define these too, so only their absence tells anything.
    if (environment.startsWith("msvc") && isMsCompatible()) {
      macros.put("_MSC_VER", true);
    } else if (processorIs("__arm__") && environment.contains("eabi")) {
      macros.put("__ARM_EABI__", true);
    } else if (isMacOs()) {
      macros.put("__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__", true);
    }
    return macros.buildKeepingLast();
  }

  private boolean followsMsvc() {
    return target.abi() == Target.Abi.MICROSOFT;
  }

  private boolean runsOn(String system) {
    return triple.system().equals(system);
  }

  private boolean isWindows() {
    return format() == ObjectFormat.COFF;
  }

  private boolean isI386() {
    return processorIs("__i386__");
  }

  private boolean processorIs(String macro) {
    return target.processorMacro().filter(macro::equals).isPresent();
  }
}
