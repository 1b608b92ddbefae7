package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import org.constir.internal.Names;
import org.constir.ir.GlobalAttributes.Trait;

/** Refuses attributes that contradict each other or the kind of global that they are given to. */
final class GlobalChecks {
  private GlobalChecks() {}

  static void check(Class<? extends GlobalNode> kind, String name, GlobalAttributes attributes) {
    Linkage linkage = attributes.linkage();
    boolean defines = attributes.has(Trait.DEFINITION);
    if (linkage != Linkage.EXTERNAL && defines == (linkage == Linkage.EXTERN_WEAK)) {
      throw refusal(name, "a " + (defines ? "definition" : "declaration"), linkage.keyword());
    } else if (attributes.has(Trait.HIDDEN) && attributes.has(Trait.PROTECTED)) {
      throw refusal(name, "hidden", "protected");
    } else if (linkage.isLocal()
        && (attributes.has(Trait.HIDDEN) || attributes.has(Trait.PROTECTED))) {
      throw refusal(name, linkage.keyword(), "hidden or protected");
    } else if (attributes.has(Trait.DLL_IMPORT) && attributes.has(Trait.DLL_EXPORT)) {
      throw refusal(name, "dllimport", "dllexport");
    } else if (kind == GlobalFunction.class && attributes.has(Trait.THREAD_LOCAL)) {
      throw refusal(name, "a function", "thread_local");
    } else if (kind != GlobalVariable.class) {
      checkArgument(
          !attributes.has(Trait.CONSTANT)
              && !attributes.has(Trait.EXTERNALLY_INITIALIZED)
              && linkage != Linkage.COMMON
              && linkage != Linkage.APPENDING,
          "only a variable can be constant, externally initialized, common or appending");
    }
  }

  private static IllegalArgumentException refusal(String name, String first, String second) {
    return new IllegalArgumentException(
        Names.spell('@', name) + " is " + first + ", so it cannot be " + second);
  }
}
