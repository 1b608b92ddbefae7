package org.constir.frontend.type;

/**
 * A switch of the compiler that changes types, layouts or the dialect of C. {@link
 * Target#withOptions} sets it, and {@link Target#has} reads it. Later releases may add constants at
 * the end.
 */
public enum AbiOption {
  /** An enum is as small as its values allow, as if it were {@code packed}. */
  SHORT_ENUMS("-fshort-enums"),
  /** {@code wchar_t} is {@code unsigned short}. */
  SHORT_WCHAR("-fshort-wchar"),
  /** Plain {@code char} is unsigned. {@code -fsigned-char} turns this off. */
  UNSIGNED_CHAR("-funsigned-char"),
  /** Every record packs its bit-fields as under {@code ms_struct}. */
  MS_BITFIELDS("-mms-bitfields"),
  /**
   * Microsoft's extensions: keywords such as {@code __ptr32}, suffixes such as {@code i64},
   * anonymous members of a named struct, {@code static} after {@code extern}, {@code #pragma
   * data_seg}, and C++ casts of a pointer to a smaller integer.
   */
  MS_EXTENSIONS("-fms-extensions"),
  /** Apple's block pointers, as in {@code void (^handler)(int)}. */
  BLOCKS("-fblocks"),
  /**
   * A call of a function of the C library is not folded, though its {@code __builtin_} form is.
   * {@code -fbuiltin} turns this off, and {@code -fno-builtin-NAME} does the same for one function.
   */
  NO_BUILTIN("-fno-builtin");

  private final String spelling;

  AbiOption(String spelling) {
    this.spelling = spelling;
  }

  /** Returns the option of Clang that turns this on, such as {@code -fshort-enums}. */
  public String spelling() {
    return spelling;
  }
}
