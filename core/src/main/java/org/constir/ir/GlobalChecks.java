package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.constir.internal.Names;
import org.constir.ir.GlobalAttributes.Trait;

/** Refuses attributes that contradict each other or the kind of global that they are given to. */
final class GlobalChecks {
  private static final List<Trait> SANITIZERS =
      List.of(
          Trait.NO_SANITIZE_ADDRESS,
          Trait.NO_SANITIZE_HWADDRESS,
          Trait.SANITIZE_MEMTAG,
          Trait.SANITIZE_ADDRESS_DYNINIT);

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
    } else if (attributes.comdat().isPresent() && !defines) {
      throw refusal(name, "a declaration", "in a comdat");
    } else if (attributes.comdat().isPresent()
        && (kind == GlobalAlias.class || kind == GlobalIFunc.class)) {
      throw refusal(name, "an alias or an ifunc", "in a comdat");
    } else if (kind != GlobalFunction.class && attributes.callingConvention().isPresent()) {
      throw refusal(name, "no function", attributes.callingConvention().get());
    } else if (kind != GlobalFunction.class
        && (attributes.has(Trait.PURE) || attributes.has(Trait.NO_BUILTIN))) {
      throw refusal(name, "no function", "pure or nobuiltin");
    } else if (kind != GlobalVariable.class) {
      checkArgument(
          !attributes.has(Trait.CONSTANT)
              && !attributes.has(Trait.EXTERNALLY_INITIALIZED)
              && linkage != Linkage.COMMON
              && linkage != Linkage.APPENDING,
          "only a variable can be constant, externally initialized, common or appending");
      checkArgument(
          attributes.codeModel().isEmpty()
              && attributes.stringAttributes().isEmpty()
              && SANITIZERS.stream().noneMatch(attributes::has),
          "only a variable can have a code model, string attributes or a sanitizer's trait");
    }
  }

  private static IllegalArgumentException refusal(String name, String first, String second) {
    return new IllegalArgumentException(
        Names.spell('@', name) + " is " + first + ", so it cannot be " + second);
  }
}
