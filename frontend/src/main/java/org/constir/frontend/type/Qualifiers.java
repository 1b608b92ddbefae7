package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.StringJoiner;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of {@code const}, {@code volatile}, {@code restrict} and {@code __unaligned},
 * and an address space.
 */
public final class Qualifiers {
  private static final int CONST_BIT = 1;
  private static final int VOLATILE_BIT = 2;
  private static final int RESTRICT_BIT = 4;
  private static final int UNALIGNED_BIT = 8;

  /** No qualifier, in address space 0. */
  public static final Qualifiers NONE = new Qualifiers(0, 0);

  /** Just {@code const}. */
  public static final Qualifiers CONST = new Qualifiers(CONST_BIT, 0);

  /** Just {@code volatile}. */
  public static final Qualifiers VOLATILE = new Qualifiers(VOLATILE_BIT, 0);

  /** Just {@code restrict}. */
  public static final Qualifiers RESTRICT = new Qualifiers(RESTRICT_BIT, 0);

  /** Just Microsoft's {@code __unaligned}: {@code alignof} gives 1, but no layout changes. */
  public static final Qualifiers UNALIGNED = new Qualifiers(UNALIGNED_BIT, 0);

  private final int bits;
  private final int addressSpace;

  private Qualifiers(int bits, int addressSpace) {
    this.bits = bits;
    this.addressSpace = addressSpace;
  }

  /** Returns the qualifier that puts an object in the IR address space of this number. */
  public static Qualifiers inAddressSpace(int addressSpace) {
    checkType(
        addressSpace >= 0 && addressSpace <= PointerType.MAX_ADDRESS_SPACE,
        "address space %s is not between 0 and %s",
        addressSpace,
        PointerType.MAX_ADDRESS_SPACE);
    return new Qualifiers(0, addressSpace);
  }

  /** Returns whether {@code const} is present. */
  public boolean isConst() {
    return (bits & CONST_BIT) != 0;
  }

  /** Returns whether {@code volatile} is present. */
  public boolean isVolatile() {
    return (bits & VOLATILE_BIT) != 0;
  }

  /** Returns whether {@code restrict} is present. */
  public boolean isRestrict() {
    return (bits & RESTRICT_BIT) != 0;
  }

  /** Returns whether {@code __unaligned} is present. */
  public boolean isUnaligned() {
    return (bits & UNALIGNED_BIT) != 0;
  }

  /** Returns the IR address space, which is 0 unless one was given. */
  public int addressSpace() {
    return addressSpace;
  }

  /** Returns whether this equals {@link #NONE}. */
  public boolean isEmpty() {
    return bits == 0 && addressSpace == 0;
  }

  /** Returns the qualifiers of both, which must not name two different address spaces. */
  public Qualifiers with(Qualifiers other) {
    checkType(
        addressSpace == 0 || other.addressSpace == 0 || addressSpace == other.addressSpace,
        "a type cannot be in both address space %s and %s",
        addressSpace,
        other.addressSpace);
    return new Qualifiers(bits | other.bits, addressSpace | other.addressSpace);
  }

  Qualifiers without(Qualifiers other) {
    return new Qualifiers(
        bits & ~other.bits, addressSpace == other.addressSpace ? 0 : addressSpace);
  }

  /** Returns whether this has every qualifier of {@code other}, in the same address space. */
  public boolean contains(Qualifiers other) {
    return (other.bits & ~bits) == 0 && addressSpace == other.addressSpace;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Qualifiers that
        && bits == that.bits
        && addressSpace == that.addressSpace;
  }

  @Override
  public int hashCode() {
    return addressSpace << 4 | bits;
  }

  /** Returns the C spelling, such as {@code const volatile}. */
  @Override
  public String toString() {
    StringJoiner words = new StringJoiner(" ");
    if (isConst()) {
      words.add("const");
    }
    if (isVolatile()) {
      words.add("volatile");
    }
    if (isRestrict()) {
      words.add("restrict");
    }
    if (isUnaligned()) {
      words.add("__unaligned");
    }
    if (addressSpace != 0) {
      words.add("__attribute__((address_space(" + addressSpace + ")))");
    }
    return words.toString();
  }
}
