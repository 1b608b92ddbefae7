package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.Optional;
import org.constir.internal.Hashes;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * How a global is declared: what the folder may assume about its address and its contents. Start
 * from {@link #declaration} or {@link #definition}; each {@code with} method returns a changed
 * copy.
 */
public final class GlobalAttributes {
  /** The greatest alignment, in bytes. */
  public static final long MAX_ALIGNMENT = 1L << 32;

  /** A property that a global has or lacks. Later releases may add traits at the end. */
  public enum Trait {
    /** This module defines the global. */
    DEFINITION,
    /** The variable is never written: {@code constant} rather than {@code global}. */
    CONSTANT,
    /** Each thread has its own copy of the variable. */
    THREAD_LOCAL,
    /** The address has no significance, so the global may be merged with an equal one. */
    UNNAMED_ADDR,
    /** The address has no significance within this module. */
    LOCAL_UNNAMED_ADDR,
    /** Something may change the variable before the program starts. */
    EXTERNALLY_INITIALIZED,
    /** The symbol resolves within the same executable or shared library. */
    DSO_LOCAL,
    /** Other shared libraries cannot see the symbol. */
    HIDDEN,
    /** Other shared libraries can see the symbol, but cannot override it. */
    PROTECTED,
    /** Another shared library may replace the definition, whatever its linkage. */
    INTERPOSABLE,
    /** The symbol is imported from a Windows DLL, so its address is not known when linking. */
    DLL_IMPORT,
    /** The symbol is exported from a Windows DLL. */
    DLL_EXPORT
  }

  private final Type valueType;
  private final int addressSpace;
  private final long alignment;
  private final Linkage linkage;
  private final int traits;
  private final String section;

  private GlobalAttributes(
      Type valueType,
      int addressSpace,
      long alignment,
      Linkage linkage,
      int traits,
      String section) {
    this.valueType = valueType;
    this.addressSpace = addressSpace;
    this.alignment = alignment;
    this.linkage = linkage;
    this.traits = traits;
    this.section = section;
  }

  /** Returns the attributes of a plain external global that another module defines. */
  public static GlobalAttributes declaration(Type valueType) {
    return new GlobalAttributes(valueType, 0, 0, Linkage.EXTERNAL, 0, "");
  }

  /** Returns the attributes of a plain external global that this module defines. */
  public static GlobalAttributes definition(Type valueType) {
    return declaration(valueType).with(Trait.DEFINITION);
  }

  /** Returns a copy that also has the trait. */
  public GlobalAttributes with(Trait trait) {
    return copy(addressSpace, alignment, linkage, traits | bit(trait), section);
  }

  /** Returns a copy with another linkage. */
  public GlobalAttributes withLinkage(Linkage newLinkage) {
    return copy(addressSpace, alignment, newLinkage, traits, section);
  }

  /** Returns a copy with an alignment in bytes: a power of two, or 0 to state none. */
  public GlobalAttributes withAlignment(long bytes) {
    checkArgument(
        bytes >= 0 && bytes <= MAX_ALIGNMENT && Long.bitCount(bytes) <= 1,
        "alignment %s is not a power of two up to 2^32",
        bytes);
    return copy(addressSpace, bytes, linkage, traits, section);
  }

  /** Returns a copy in another address space. */
  public GlobalAttributes withAddressSpace(int space) {
    return copy(PointerType.of(space).addressSpace(), alignment, linkage, traits, section);
  }

  /** Returns a copy in a section of the object file, or in the default one for the empty string. */
  public GlobalAttributes withSection(String name) {
    return copy(addressSpace, alignment, linkage, traits, name);
  }

  private GlobalAttributes copy(int space, long bytes, Linkage how, int bits, String place) {
    boolean same =
        space == addressSpace
            && bytes == alignment
            && how == linkage
            && bits == traits
            && place.equals(section);
    return same ? this : new GlobalAttributes(valueType, space, bytes, how, bits, place);
  }

  /** Returns the type of what is at the address: a variable's value or a function's signature. */
  public Type valueType() {
    return valueType;
  }

  /** Returns the address space. */
  public int addressSpace() {
    return addressSpace;
  }

  /** Returns the stated alignment in bytes, or 0 if there is none. */
  public long alignment() {
    return alignment;
  }

  /** Returns the linkage. */
  public Linkage linkage() {
    return linkage;
  }

  /** Returns the section of the object file, if one is stated. */
  public Optional<String> section() {
    return section.isEmpty() ? Optional.empty() : Optional.of(section);
  }

  /** Returns whether the program may use another definition, by the linkage or by the trait. */
  public boolean isInterposable() {
    return linkage.isInterposable() || has(Trait.INTERPOSABLE);
  }

  /** Returns whether the global has the trait. */
  public boolean has(Trait trait) {
    return (traits & bit(trait)) != 0;
  }

  @SuppressWarnings("EnumOrdinal") // The bits are never stored outside this object.
  private static int bit(Trait trait) {
    return 1 << trait.ordinal();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GlobalAttributes that
        && valueType == that.valueType
        && addressSpace == that.addressSpace
        && alignment == that.alignment
        && linkage == that.linkage
        && traits == that.traits
        && section.equals(that.section);
  }

  @Override
  public int hashCode() {
    long state = Hashes.mix(alignment, Hashes.pair(valueType.hashCode(), addressSpace));
    state = Hashes.mix(state, Hashes.pair(linkage.name().hashCode(), traits));
    return Hashes.finish(Hashes.mixText(state, section));
  }

  @Override
  public String toString() {
    return String.format(
        "type %s, %s linkage, address space %s, alignment %s, traits %s%s",
        valueType,
        linkage.keyword(),
        addressSpace,
        alignment,
        Arrays.stream(Trait.values()).filter(this::has).toList(),
        section.isEmpty() ? "" : ", section " + section);
  }
}
