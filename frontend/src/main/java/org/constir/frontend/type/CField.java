package org.constir.frontend.type;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * A data member of a defined record, with its place. Immutable, and equal only to itself.
 *
 * <p>To read a bit-field, load {@link #size} bytes at {@link #offset} as one integer in the
 * target's byte order, shift it right by {@link #shift}, and keep {@link #bitWidth} bits.
 */
public final class CField {
  private final CRecord owner;
  private final int index;
  private final Member member;
  private final long bitOffset;
  private final int alignment;

  CField(CRecord owner, int index, Member member, long bitOffset, int alignment) {
    this.owner = owner;
    this.index = index;
    this.member = member;
    this.bitOffset = bitOffset;
    this.alignment = alignment;
  }

  /** Returns the unqualified record that declares this field. */
  public CRecord owner() {
    return owner;
  }

  /** Returns the position in the owner's {@link CRecord#fields}. */
  public int index() {
    return index;
  }

  /** Returns the name, which is empty for an unnamed bit-field or an anonymous record. */
  public String name() {
    return member.name;
  }

  /** Returns the declared type. */
  public CType type() {
    return member.type;
  }

  /** Returns whether this is a bit-field. */
  public boolean isBitField() {
    return member.isBitField();
  }

  /** Returns whether this is an unnamed bit-field: padding, which initializers skip. */
  public boolean isUnnamedBitField() {
    return member.isUnnamedBitField();
  }

  /**
   * Returns whether this is an anonymous struct or union, whose members the owner takes as its own.
   */
  public boolean isAnonymousRecord() {
    return !isBitField() && name().isEmpty();
  }

  /** Returns whether this is a flexible array member, {@code T name[]}. */
  public boolean isFlexibleArray() {
    return member.isFlexibleArray();
  }

  /** Returns whether this was declared {@code mutable}. */
  public boolean isMutable() {
    return member.mutable;
  }

  /** Returns the offset in the owner of the first byte that the field touches. */
  public long offset() {
    return bitOffset / 8;
  }

  /**
   * Returns the offset in bits. A big-endian target counts from each byte's most significant bit.
   */
  public long bitOffset() {
    return bitOffset;
  }

  /** Returns the number of bytes that the field touches: 0 for a flexible array. */
  public long size() {
    return isBitField() ? (bitOffset % 8 + member.bitWidth + 7) / 8 : member.typeSize();
  }

  /** Returns the alignment that the field was placed with, after packing and attributes. */
  public int alignment() {
    return alignment;
  }

  /** Returns the width of this bit-field, and refuses any other field. */
  public int bitWidth() {
    checkArgument(isBitField(), "'%s' is not a bit-field", this);
    return member.bitWidth;
  }

  /** Returns the position of this bit-field's lowest bit in the integer made of its bytes. */
  public int shift() {
    int before = (int) (bitOffset % 8);
    int after = (int) size() * 8 - before - bitWidth();
    return owner.target().layout().isBigEndian() ? after : before;
  }

  /** Returns the declaration, such as {@code int flags : 3}. */
  @Override
  public String toString() {
    return type().declare(name()) + (isBitField() ? " : " + member.bitWidth : "");
  }
}
