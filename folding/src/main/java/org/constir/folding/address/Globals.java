package org.constir.folding.address;

import org.constir.ir.Constant;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Linkage;
import org.constir.layout.DataLayout;
import org.constir.type.Type;

/** What a global's declaration promises about its address. */
public final class Globals {
  /** LLVM's code generator aligns a variable of more bytes than this to as many. */
  private static final int LARGE_VARIABLE = 16;

  private Globals() {}

  public static boolean mayBeNull(GlobalValue global) {
    return global.attributes().linkage() == Linkage.EXTERN_WEAK;
  }

  /** Returns whether the name may come to mean another module's definition, equivalent or not. */
  static boolean mayBeReplaced(GlobalValue global) {
    GlobalAttributes attributes = global.attributes();
    return attributes.has(Trait.DEFINITION)
        && (attributes.isInterposable() || !isEmittedFromHere(attributes));
  }

  /** Returns how many bytes are certain to be at an address: none, unless it is a variable's. */
  public static long leastSize(DataLayout layout, Constant address) {
    if (!(address instanceof GlobalVariable variable) || mayBeNull(variable)) {
      return 0;
    }
    Type type = variable.attributes().valueType();
    return layout.hasFixedSize(type) ? layout.storeSize(type) : 0;
  }

  /** Returns whether the object in the program is as large as its type here says, and no larger. */
  public static boolean hasExactSize(DataLayout layout, GlobalVariable variable) {
    GlobalAttributes attributes = variable.attributes();
    return attributes.has(Trait.DEFINITION)
        && !attributes.isInterposable()
        && attributes.linkage() != Linkage.APPENDING
        && layout.hasFixedSize(attributes.valueType());
  }

  /** Returns a power of two that divides the address. */
  public static long alignment(DataLayout layout, GlobalValue global) {
    GlobalAttributes attributes = global.attributes();
    Type type = attributes.valueType();
    if (global instanceof GlobalFunction) {
      return layout.functionPointerAlignment(attributes.alignment());
    } else if (!(global instanceof GlobalVariable)) {
      return 1;
    } else if (attributes.alignment() != 0 || !layout.hasFixedSize(type)) {
      return Math.max(1, attributes.alignment());
    } else if (!isEmittedFromHere(attributes)) {
      return layout.abiAlignment(type);
    }
    long preferred = layout.preferredAlignment(type);
    return layout.storeSize(type) > LARGE_VARIABLE
        ? Math.max(preferred, LARGE_VARIABLE)
        : preferred;
  }

  private static boolean isEmittedFromHere(GlobalAttributes attributes) {
    return attributes.has(Trait.DEFINITION)
        && switch (attributes.linkage()) {
          case EXTERNAL, PRIVATE, INTERNAL, APPENDING -> true;
          default -> false;
        };
  }
}
