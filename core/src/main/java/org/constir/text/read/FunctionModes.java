package org.constir.text.read;

import java.util.Map;
import org.constir.ir.DenormalMode;
import org.constir.ir.FloatEnvironment;

/**
 * What a function's attributes say of the operations in its body.
 *
 * @param bits those of {@link AttributeParser}
 * @param strings the string attributes, if any of them matters
 */
record FunctionModes(int bits, Map<String, String> strings) {
  static final FunctionModes DEFAULT = new FunctionModes(0, Map.of());

  private static final String DENORMALS = "denormal-fp-math";
  private static final String NO_BUILTIN = "no-builtin";

  static boolean matters(String key) {
    return key.startsWith(DENORMALS) || key.startsWith(NO_BUILTIN);
  }

  FloatEnvironment environment() {
    FloatEnvironment environment = FloatEnvironment.DEFAULT;
    if ((bits & AttributeParser.STRICT_FP) != 0) {
      environment = environment.withDynamicRounding();
    }
    String all = strings.get(DENORMALS);
    if (all != null) {
      environment = environment.withDenormals(mode(all));
    }
    String f32 = strings.get(DENORMALS + "-f32");
    return f32 == null ? environment : environment.withF32Denormals(mode(f32));
  }

  private static DenormalMode mode(String text) {
    try {
      return DenormalMode.parse(text);
    } catch (IllegalArgumentException unknown) {
      return DenormalMode.of(DenormalMode.Handling.DYNAMIC);
    }
  }

  /** Returns whether the body's calls of a library function may be taken to be that function's. */
  boolean allowsBuiltin(String name) {
    return !strings.containsKey(NO_BUILTIN + "s") && !strings.containsKey(NO_BUILTIN + "-" + name);
  }
}
