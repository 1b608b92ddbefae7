package org.constir.frontend.c.preprocess;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.Target;

/** Asks a preprocessor, through its predefined macros, whether it is set up for a target. */
public final class TargetProbe {
  private static final String ANSWER = "constir_other_target";

  private TargetProbe() {}

  public static String text(Target target) {
    List<String> misfits = new ArrayList<>();
    Platform.of(target)
        .identifyingMacros()
        .forEach((macro, defined) -> misfits.add(unless(macro, defined)));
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
        .put(
            "__ARM_SIZEOF_MINIMAL_ENUM",
            target.has(AbiOption.SHORT_ENUMS) ? 1 : target.intType().size())
        .buildOrThrow();
  }

  public static boolean differs(String output) {
    return output.contains(ANSWER) && !output.contains("#endif");
  }
}
