package org.constir.ir;

import com.google.common.base.Ascii;

/** How the linker treats a global. */
public enum Linkage {
  /** Visible to other modules, and defined once. */
  EXTERNAL,
  /** Local, and absent from the symbol table. */
  PRIVATE,
  /** Local, as C's {@code static}. */
  INTERNAL,
  /** A copy, for the optimizer, of a definition that is elsewhere. */
  AVAILABLE_EXTERNALLY,
  /** Replaceable by another definition, and dropped if unused. */
  LINKONCE,
  /** Merged with equivalent definitions, and dropped if unused. */
  LINKONCE_ODR,
  /** Replaceable by another definition. */
  WEAK,
  /** Merged with equivalent definitions. */
  WEAK_ODR,
  /** A C tentative definition. */
  COMMON,
  /** An array that the linker joins with others of the same name. */
  APPENDING,
  /** A declaration whose address is null if nothing defines it. */
  EXTERN_WEAK;

  /** Returns whether the linker may choose a different definition from the one seen here. */
  public boolean isInterposable() {
    return this == LINKONCE || this == WEAK || this == COMMON || this == EXTERN_WEAK;
  }

  /** Returns whether other modules cannot refer to the global. */
  public boolean isLocal() {
    return this == PRIVATE || this == INTERNAL;
  }

  /** Returns the keyword in LLVM's syntax. */
  public String keyword() {
    return Ascii.toLowerCase(name());
  }
}
