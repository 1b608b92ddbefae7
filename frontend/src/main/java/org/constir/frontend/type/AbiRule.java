package org.constir.frontend.type;

/** A way in which the types of an ABI depart from System V and the generic Itanium C++ ABI. */
enum AbiRule {
  /** Records are laid out by Microsoft's algorithm. */
  MS_RECORD_LAYOUT,
  /** Bases, virtual functions and member pointers follow rules that are not implemented. */
  UNSUPPORTED_CLASSES,
  /** A plain enum is an {@code int}, and an enumerator that does not fit its type wraps. */
  INT_ENUMS,
  /** C++11's definition of a POD, and not C++98's, decides whose tail padding is reused. */
  CXX11_TAIL_PADDING
}
