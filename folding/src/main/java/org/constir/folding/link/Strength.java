package org.constir.folding.link;

import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;

/** The claims to a symbol, from the weakest. A stronger one takes the symbol from a weaker. */
enum Strength {
  DECLARATION,
  AVAILABLE_EXTERNALLY,
  LINKONCE,
  WEAK,
  COMMON,
  STRONG;

  static Strength of(GlobalAttributes attributes) {
    if (!attributes.has(Trait.DEFINITION)) {
      return DECLARATION;
    }
    return switch (attributes.linkage()) {
      case AVAILABLE_EXTERNALLY -> AVAILABLE_EXTERNALLY;
      case LINKONCE, LINKONCE_ODR -> LINKONCE;
      case WEAK, WEAK_ODR -> WEAK;
      case COMMON -> COMMON;
      default -> STRONG;
    };
  }
}
