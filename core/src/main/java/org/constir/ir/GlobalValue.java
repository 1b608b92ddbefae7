package org.constir.ir;

import org.constir.internal.Names;

/** The address of a named global. What the global holds is in an {@link IrModule}. */
public sealed interface GlobalValue extends ConstantAddress
    permits GlobalVariable, GlobalFunction, GlobalAlias, GlobalIFunc {
  /**
   * Returns the name of the global whose symbol is exactly this text. That is the text itself,
   * unless it is a number: {@code @"7"} has a symbol, and {@code @7} has none.
   */
  static String nameOfSymbol(String symbol) {
    return Names.fromQuoted(Names.encode(symbol));
  }

  /** Returns the name, without its {@code @}. A name of digits is an unnamed global's number. */
  String name();

  /** Returns how the global was declared. */
  GlobalAttributes attributes();
}
