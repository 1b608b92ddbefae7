package org.constir.frontend.c;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.Target;

/** Asks a preprocessor, through its predefined macros, whether it is set up for a target. */
final class TargetProbe {
  private static final String ANSWER = "constir_other_target";

  /** Macros that are defined just for the triples that match. */
  private static final ImmutableMap<String, String> MACROS =
      ImmutableMap.<String, String>builder()
          .put("__x86_64__", "(x86_64|amd64|arm64ec).*")
          .put("__i386__", "i[3-6]86.*")
          .put("__aarch64__", "(aarch64|arm64(?!ec)).*")
          .put("__arm64ec__", "arm64ec.*")
          .put("__arm64e__", "arm64e-.*")
          .put("__arm__", "(arm(?!64)|thumb).*")
          .put("__riscv", "riscv.*")
          .put("__s390x__", "(s390x|systemz).*")
          .put("__wasm__", "wasm.*")
          .put("__linux__", ".*-linux.*")
          .put("__ANDROID__", ".*-android.*")
          .put("__OHOS__", ".*-ohos.*")
          .put("__APPLE__", ".*-apple-.*")
          .put("__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__", ".*-ios.*")
          .put("__ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__", ".*-tvos.*")
          .put("__ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__", ".*-watchos.*")
          .put("_WIN32", ".*-(windows(?!-cygnus)|win32|mingw).*")
          .put("__MINGW32__", ".*-(windows-gnu|mingw).*")
          .put("__CYGWIN__", ".*-(windows-cygnus|cygwin).*")
          .put("__EMSCRIPTEN__", ".*-emscripten.*")
          .buildOrThrow();

  /** Macros that the triples that match must have, and others may. */
  private static final ImmutableMap<String, String> IMPLIED =
      ImmutableMap.of(
          "_MSC_VER", ".*-msvc.*",
          "__ARM_EABI__", "(arm(?!64)|thumb).*-linux-.*eabi.*",
          "__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__", ".*-macos.*");

  private TargetProbe() {}

  static String text(Target target) {
    List<String> misfits = new ArrayList<>();
    MACROS.forEach(
        (macro, triples) -> misfits.add(unless(macro, target.triple().matches(triples))));
    IMPLIED.forEach(
        (macro, triples) -> {
          if (target.triple().matches(triples)) {
            misfits.add(unless(macro, true));
          }
        });
    misfits.add(unless("__CHAR_UNSIGNED__", !target.charType().isSigned()));
    values(target)
        .forEach(
            (macro, value) -> misfits.add("(defined %s && %1$s != %s)".formatted(macro, value)));
    return "#if defined __SIZEOF_LONG__ && (%s)\n%s\n#endif\n"
        .formatted(String.join(" || ", misfits), ANSWER);
  }

  private static String unless(String macro, boolean defined) {
    return (defined ? "!" : "") + "defined " + macro;
  }

  private static ImmutableMap<String, Object> values(Target target) {
    CFloat longDouble = target.floating(CFloat.Kind.LONG_DOUBLE);
    CInteger wide = target.wcharType();
    return ImmutableMap.<String, Object>builder()
        .put(
            "__BYTE_ORDER__",
            target.layout().isBigEndian() ? "__ORDER_BIG_ENDIAN__" : "__ORDER_LITTLE_ENDIAN__")
        .put("__SIZEOF_SHORT__", target.integer(CInteger.Kind.SHORT).size())
        .put("__SIZEOF_INT__", target.intType().size())
        .put("__SIZEOF_LONG__", target.longType().size())
        .put("__SIZEOF_LONG_LONG__", target.integer(CInteger.Kind.LONG_LONG).size())
        .put("__SIZEOF_POINTER__", target.voidType().pointer().size())
        .put("__SIZEOF_SIZE_T__", target.sizeType().size())
        .put("__SIZEOF_DOUBLE__", target.doubleType().size())
        .put("__SIZEOF_LONG_DOUBLE__", longDouble.size())
        .put("__LDBL_MANT_DIG__", longDouble.format().precision())
        .put("__WCHAR_MAX__", (1L << (wide.width() - (wide.isSigned() ? 1 : 0))) - 1)
        .put("__ARM_SIZEOF_MINIMAL_ENUM", target.intType().size())
        .buildOrThrow();
  }

  static boolean differs(String output) {
    return output.contains(ANSWER) && !output.contains("#endif");
  }
}
