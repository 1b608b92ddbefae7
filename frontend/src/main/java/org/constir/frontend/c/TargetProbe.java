package org.constir.frontend.c;

import java.util.List;
import java.util.Map;
import org.constir.frontend.type.Target;

/** Asks a preprocessor, through its predefined macros, whether it is set up for a target. */
final class TargetProbe {
  private static final String ANSWER = "constir_other_target";

  /** The macro that each part of a triple implies. */
  private static final Map<String, String> MACROS =
      Map.of(
          "x86_64", "__x86_64__",
          "i386", "__i386__",
          "aarch64", "__aarch64__",
          "arm64", "__aarch64__",
          "armv7", "__arm__",
          "riscv64", "__riscv",
          "s390x", "__s390x__",
          "wasm32", "__wasm32__",
          "apple", "__APPLE__",
          "windows", "_WIN32");

  private TargetProbe() {}

  static String text(Target target) {
    StringBuilder test = new StringBuilder("#if defined __SIZEOF_LONG__ && (");
    test.append("__SIZEOF_LONG__ != ").append(target.longType().size());
    for (String part : List.of(target.triple().split("-", -1))) {
      String macro = part.equals("linux") ? "__linux__" : MACROS.get(part);
      if (macro != null) {
        test.append(" || !defined ").append(macro);
      }
    }
    return test.append(")\n").append(ANSWER).append("\n#endif\n").toString();
  }

  static boolean differs(String output) {
    return output.contains(ANSWER) && !output.contains("#endif");
  }
}
