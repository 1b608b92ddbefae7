package org.constir.type;

import java.util.List;

/** The types that are a single keyword and hold no data in memory. */
public final class SpecialType extends Type {
  /** {@code void}, the result of a function that returns nothing. */
  public static final SpecialType VOID = new SpecialType("void");

  /** {@code label}. */
  public static final SpecialType LABEL = new SpecialType("label");

  /** {@code metadata}. */
  public static final SpecialType METADATA = new SpecialType("metadata");

  /** {@code token}, the type of the constant {@code none}. */
  public static final SpecialType TOKEN = new SpecialType("token");

  /** {@code x86_amx}, a tile register. */
  public static final SpecialType X86_AMX = new SpecialType("x86_amx");

  final String keyword;

  private SpecialType(String keyword) {
    super(keyword, List.of());
    this.keyword = keyword;
  }

  @Override
  public boolean isSized() {
    return false;
  }
}
