package org.constir.frontend.type;

/**
 * A way in which an {@linkplain Target.Abi ABI} departs from System V and the generic Itanium C++
 * ABI. Later releases may add rules at the end.
 */
public enum AbiRule {
  /** Records are laid out by Microsoft's algorithm. */
  MS_RECORD_LAYOUT,
  /** Every record packs its bit-fields as under {@code ms_struct}. */
  MS_BIT_FIELDS,
  /** Bases, virtual functions and member pointers follow rules that are not implemented. */
  UNSUPPORTED_CLASSES,
  /** A plain enum is an {@code int}, and an enumerator that does not fit its type wraps. */
  INT_ENUMS,
  /** A member function pointer keeps its virtual bit in a doubled adjustment. */
  VIRTUAL_BIT_IN_ADJUSTMENT,
  /** C++11's definition of a POD, and not C++98's, decides whose tail padding is reused. */
  CXX11_TAIL_PADDING,
  /** A variable that asks for an alignment cannot be a common symbol. */
  NO_ALIGNED_COMMON,
  /**
   * Clang's {@code -fms-extensions} is on. It brings keywords such as {@code __unaligned}, suffixes
   * such as {@code i64}, {@code #pragma data_seg}, anonymous members of a named struct, {@code
   * static} after {@code extern}, and C++ casts of a pointer to a smaller integer.
   */
  MS_EXTENSIONS,
  /**
   * Clang's {@code -fms-compatibility} is on. {@code size_t} is predeclared, an {@code LL} literal
   * stays signed, and C++ converts a function pointer to {@code void *} implicitly.
   */
  MS_COMPATIBILITY
}
