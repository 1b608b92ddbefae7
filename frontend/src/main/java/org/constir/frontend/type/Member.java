package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

/**
 * The immutable declaration of a record's data member, which {@link RecordBuilder} turns into a
 * {@link CField}. An empty name declares an unnamed bit-field or an anonymous struct or union.
 */
public final class Member {
  private static final int NOT_A_BIT_FIELD = -1;

  final String name;
  final CType type;
  final int bitWidth;

  /** The alignment that attributes ask for, or 0. */
  final int alignment;

  final boolean packed;
  final boolean mutable;

  private Member(
      String name, CType type, int bitWidth, int alignment, boolean packed, boolean mutable) {
    this.name = name;
    this.type = type;
    this.bitWidth = bitWidth;
    this.alignment = alignment;
    this.packed = packed;
    this.mutable = mutable;
  }

  /** Declares a member of a complete type, or a flexible array member. */
  public static Member of(String name, CType type) {
    checkType(
        type.isComplete()
            || (type instanceof CArray array
                && array.elementType().isComplete()
                && !type.hasVariableSize()),
        "field '%s' has incomplete type '%s'",
        name,
        type);
    checkType(
        !name.isEmpty() || type instanceof CRecord, "a field of type '%s' needs a name", type);
    return new Member(name, type, NOT_A_BIT_FIELD, 0, false, false);
  }

  /** Declares a bit-field no wider than its type. Only an unnamed one may have width 0. */
  public static Member bitField(String name, CType type, int width) {
    checkType(
        type instanceof CIntegral && type.isComplete(),
        "bit-field '%s' cannot have type '%s'",
        name,
        type);
    checkType(
        width >= 0 && width <= ((CIntegral) type).width(),
        "bit-field '%s' of type '%s' cannot have width %s",
        name,
        type,
        width);
    checkType(width != 0 || name.isEmpty(), "named bit-field '%s' has zero width", name);
    return new Member(name, type, width, 0, false, false);
  }

  /** Returns this member with {@code alignas} or {@code aligned}. The largest given counts. */
  public Member aligned(int bytes) {
    return new Member(
        name, type, bitWidth, Math.max(alignment, Alignments.check(bytes)), packed, mutable);
  }

  /** Returns this member with the {@code packed} attribute. */
  public Member packed() {
    return new Member(name, type, bitWidth, alignment, true, mutable);
  }

  /** Returns this member declared {@code mutable}. */
  public Member mutable() {
    return new Member(name, type, bitWidth, alignment, packed, true);
  }

  boolean isBitField() {
    return bitWidth != NOT_A_BIT_FIELD;
  }

  boolean isUnnamedBitField() {
    return isBitField() && name.isEmpty();
  }

  boolean isFlexibleArray() {
    return !type.isComplete();
  }

  /** Returns the size of the declared type, of which a flexible array takes none. */
  long typeSize() {
    return isFlexibleArray() ? 0 : type.size();
  }
}
