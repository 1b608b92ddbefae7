package org.constir.frontend.c;

import org.constir.frontend.c.directive.MacroPragma;
import org.constir.frontend.type.CType;

/**
 * An object-like macro that is a constant expression at the end of its file. Only text from {@link
 * Preprocessor#withMacros} has any.
 */
public final class MacroDecl extends CDeclaration {
  private final String expansion;
  private final CValue value;

  MacroDecl(MacroPragma macro, CValue value) {
    super(macro.name(), macro.place().position());
    this.expansion = macro.readable();
    this.value = value;
  }

  /** Returns the type of the value. A string literal is an array. */
  @Override
  public CType type() {
    return value.type();
  }

  /** Returns the value, which is constant. */
  public CValue value() {
    return value;
  }

  /** Returns the text that the macro stands for, with all other macros expanded. */
  public String expansion() {
    return expansion;
  }

  @Override
  public String toString() {
    return "#define " + name() + " " + expansion;
  }
}
