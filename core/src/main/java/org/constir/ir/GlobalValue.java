package org.constir.ir;

/** The address of a named global. What the global holds is in an {@link IrModule}. */
public sealed interface GlobalValue extends ConstantAddress
    permits GlobalVariable, GlobalFunction, GlobalAlias, GlobalIFunc {
  /** Returns the name, without its {@code @}. A name of digits is an unnamed global's number. */
  String name();

  /** Returns how the global was declared. */
  GlobalAttributes attributes();
}
