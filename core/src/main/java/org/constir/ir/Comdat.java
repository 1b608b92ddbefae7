package org.constir.ir;

import com.google.common.base.Ascii;
import org.constir.internal.Names;

/**
 * A group of definitions that the linker keeps or discards together.
 *
 * @param name the group's name, without its {@code $}
 * @param selection how the linker chooses among groups of this name
 */
public record Comdat(String name, Selection selection) {
  /** How the linker chooses among groups of one name. */
  public enum Selection {
    /** It keeps any one. */
    ANY,
    /** It keeps any one, and all must hold the same data. */
    EXACT_MATCH,
    /** It keeps the largest. */
    LARGEST,
    /** It keeps them all. */
    NO_DEDUPLICATE,
    /** It keeps any one, and all must have the same size. */
    SAME_SIZE;

    /** Returns the keyword in LLVM's syntax. */
    public String keyword() {
      return Ascii.toLowerCase(name()).replace("_", "");
    }
  }

  /** Checks the name. It is a symbol, even if it is made of digits. */
  public Comdat {
    name = GlobalValue.nameOfSymbol(Names.check(name, "comdat"));
  }

  /** Returns the group's definition in LLVM's syntax, such as {@code $f = comdat any}. */
  @Override
  public String toString() {
    return Names.spell('$', name) + " = comdat " + selection.keyword();
  }
}
