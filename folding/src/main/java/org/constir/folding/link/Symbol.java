package org.constir.folding.link;

import org.constir.ir.ConstantKind;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.Linkage;
import org.constir.type.FunctionType;

/** How a global is going to be declared. */
record Symbol(ConstantKind kind, GlobalAttributes attributes) {
  static Symbol of(GlobalValue global) {
    return new Symbol(global.kind(), global.attributes());
  }

  Symbol with(GlobalAttributes others) {
    return new Symbol(kind, others);
  }

  /** Returns this as a reference to a definition that is elsewhere. */
  Symbol undefined() {
    return new Symbol(
        attributes.valueType() instanceof FunctionType
            ? ConstantKind.FUNCTION
            : ConstantKind.VARIABLE,
        attributes.without(Trait.DEFINITION).withLinkage(Linkage.EXTERNAL).withComdat(null));
  }

  /** Returns this with no more freedom than a declaration or definition that lost to it allows. */
  Symbol merged(Symbol loser) {
    GlobalAttributes other = loser.attributes;
    GlobalAttributes result = attributes;
    if (other.has(Trait.HIDDEN)) {
      result = result.with(Trait.HIDDEN).without(Trait.PROTECTED);
    } else if (other.has(Trait.PROTECTED) && !result.has(Trait.HIDDEN)) {
      result = result.with(Trait.PROTECTED);
    }
    if (!other.has(Trait.UNNAMED_ADDR)) {
      boolean locally =
          other.has(Trait.LOCAL_UNNAMED_ADDR)
              && (result.has(Trait.UNNAMED_ADDR) || result.has(Trait.LOCAL_UNNAMED_ADDR));
      result = result.without(Trait.UNNAMED_ADDR).without(Trait.LOCAL_UNNAMED_ADDR);
      result = locally ? result.with(Trait.LOCAL_UNNAMED_ADDR) : result;
    }
    if (!result.has(Trait.DEFINITION)
        && loser.kind == ConstantKind.VARIABLE
        && !other.has(Trait.CONSTANT)) {
      result = result.without(Trait.CONSTANT);
    }
    // Whichever declaration comes first, calls of a pure operation can still be built.
    if (kind == ConstantKind.FUNCTION
        && !result.has(Trait.DEFINITION)
        && other.has(Trait.PURE)
        && other.valueType() == result.valueType()) {
      result = result.with(Trait.PURE);
    }
    if (result.linkage() == Linkage.COMMON && other.linkage() == Linkage.COMMON) {
      result = result.withAlignment(Math.max(result.alignment(), other.alignment()));
    }
    return with(result);
  }

  /** Returns whether the visibility rules out the import or the export that is stated. */
  boolean hidesDllStorage() {
    boolean hidden = attributes.has(Trait.HIDDEN);
    return attributes.has(Trait.DLL_IMPORT)
        ? hidden || attributes.has(Trait.PROTECTED)
        : hidden && attributes.has(Trait.DLL_EXPORT);
  }

  GlobalValue declare(Context context, String name) {
    return switch (kind) {
      case VARIABLE -> context.variable(name, attributes);
      case FUNCTION -> context.function(name, attributes);
      case ALIAS -> context.alias(name, attributes);
      default -> context.ifunc(name, attributes);
    };
  }
}
