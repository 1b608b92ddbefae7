package org.constir.frontend.c.scope;

import java.util.Map;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;

/**
 * The names that a compiler knows before it reads anything. They lie outside the file's scope, so a
 * program from before C23 may declare its own {@code bool}, and glibc its own {@code _Float32}.
 */
public final class Predeclared {
  private static final Map<String, String> FLOAT_SUFFIXES =
      Map.of(
          "_Float32", "f32",
          "_Float64", "f64",
          "_Float128", "f128",
          "_Float32x", "f32x",
          "_Float64x", "f64x",
          "__float80", "w");

  private Predeclared() {}

  static Scope scope(AstBuilder b) {
    Target target = b.target();
    Scope scope = new Scope(Scope.Kind.FILE, null);
    scope.put("true", new Symbol.Value(b.bool(true)));
    scope.put("false", new Symbol.Value(b.bool(false)));
    scope.put("nullptr", new Symbol.Value(b.nullptr()));
    scope.put("bool", new Symbol.TypeName(target.boolType()));
    type(scope, "__builtin_va_list", target.vaListType());
    type(scope, "__builtin_sysv_va_list", target.vaListType());
    type(scope, "__builtin_ms_va_list", target.charType().pointer());
    if (Platform.of(target).isMsCompatible()) {
      type(scope, "size_t", target.sizeType());
    }
    if (Platform.of(target).hasArmVectorTypes()) {
      new ArmVectors(target, (name, type) -> type(scope, name, type)).declare();
    }
    if (target.supports(CInteger.Kind.INT128)) {
      type(scope, "__int128_t", target.integer(CInteger.Kind.INT128));
      type(scope, "__uint128_t", target.integer(CInteger.Kind.UNSIGNED_INT128));
    }
    FLOAT_SUFFIXES.forEach(
        (name, suffix) ->
            target.floatingWithSuffix(suffix).ifPresent(real -> type(scope, name, real)));
    return scope;
  }

  /** Returns whether GCC has a type of this name that is distinct from the one it stands for. */
  public static boolean isFloatAlias(String name) {
    return FLOAT_SUFFIXES.containsKey(name);
  }

  private static void type(Scope scope, String name, CType type) {
    scope.put(name, new Symbol.TypeName(type.named(name)));
  }
}
