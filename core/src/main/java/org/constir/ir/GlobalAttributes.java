package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Strings.emptyToNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.constir.internal.CallingConventions;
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

  private static final String C_CONVENTION = "ccc";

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
    DLL_EXPORT,
    /** AddressSanitizer leaves the variable alone. */
    NO_SANITIZE_ADDRESS,
    /** HWAddressSanitizer leaves the variable alone. */
    NO_SANITIZE_HWADDRESS,
    /** The variable's memory is tagged. */
    SANITIZE_MEMTAG,
    /** AddressSanitizer checks the order of the variable's dynamic initialization. */
    SANITIZE_ADDRESS_DYNINIT,
    /**
     * A call of the function depends only on its arguments, and does nothing but return: LLVM's
     * {@code memory(none) nounwind willreturn}.
     */
    PURE,
    /** The function is not the C library's, whatever its name: LLVM's {@code nobuiltin}. */
    NO_BUILTIN
  }

  /** How code finds a thread's copy of a variable, from the most general way to the quickest. */
  public enum ThreadLocalModel {
    /** It works for any variable: plain {@code thread_local}. */
    GENERAL_DYNAMIC,
    /** The variable is in the shared library that uses it. */
    LOCAL_DYNAMIC,
    /** The variable is not in a library that is loaded later. */
    INITIAL_EXEC,
    /** The variable is in the executable that uses it. */
    LOCAL_EXEC;

    /** Returns the model's name in LLVM's syntax, such as {@code localexec}. */
    public String keyword() {
      return lowerCase(this).replace("_", "");
    }
  }

  /** The part of the address space that a variable is placed in, where a target has a choice. */
  public enum CodeModel {
    /** {@code "tiny"}. */
    TINY,
    /** {@code "small"}. */
    SMALL,
    /** {@code "kernel"}. */
    KERNEL,
    /** {@code "medium"}. */
    MEDIUM,
    /** {@code "large"}. */
    LARGE;

    /** Returns the model's name in LLVM's syntax. */
    public String keyword() {
      return lowerCase(this);
    }
  }

  /** What most globals do not state. */
  private enum Property {
    SECTION,
    PARTITION,
    COMDAT,
    THREAD_LOCAL_MODEL,
    CODE_MODEL,
    CALLING_CONVENTION,
    STRING_ATTRIBUTES
  }

  private final Type valueType;
  private final int addressSpace;
  private final long alignment;
  private final Linkage linkage;
  private final int traits;
  private final ImmutableMap<Property, Object> properties;

  private GlobalAttributes(
      Type valueType,
      int addressSpace,
      long alignment,
      Linkage linkage,
      int traits,
      ImmutableMap<Property, Object> properties) {
    this.valueType = valueType;
    this.addressSpace = addressSpace;
    this.alignment = alignment;
    this.linkage = linkage;
    this.traits = traits;
    this.properties = properties;
  }

  /** Returns the attributes of a plain external global that another module defines. */
  public static GlobalAttributes declaration(Type valueType) {
    return new GlobalAttributes(valueType, 0, 0, Linkage.EXTERNAL, 0, ImmutableMap.of());
  }

  /** Returns the attributes of a plain external global that this module defines. */
  public static GlobalAttributes definition(Type valueType) {
    return declaration(valueType).with(Trait.DEFINITION);
  }

  /** Returns a copy that also has the trait. */
  public GlobalAttributes with(Trait trait) {
    return copy(addressSpace, alignment, linkage, traits | bit(trait));
  }

  /** Returns a copy that lacks the trait. */
  public GlobalAttributes without(Trait trait) {
    GlobalAttributes copy = copy(addressSpace, alignment, linkage, traits & ~bit(trait));
    return trait == Trait.THREAD_LOCAL ? copy.stating(Property.THREAD_LOCAL_MODEL, null) : copy;
  }

  /** Returns a copy with another linkage. */
  public GlobalAttributes withLinkage(Linkage newLinkage) {
    return copy(addressSpace, alignment, newLinkage, traits);
  }

  /**
   * Returns a copy with a private or internal linkage, and without what only a symbol that other
   * modules see can have: a visibility, DLL storage and {@link Trait#INTERPOSABLE}.
   */
  public GlobalAttributes localized(Linkage local) {
    checkArgument(local.isLocal(), "%s is not a local linkage", local.keyword());
    return withLinkage(local)
        .without(Trait.HIDDEN)
        .without(Trait.PROTECTED)
        .without(Trait.DLL_IMPORT)
        .without(Trait.DLL_EXPORT)
        .without(Trait.INTERPOSABLE);
  }

  /** Returns a copy with an alignment in bytes: a power of two, or 0 to state none. */
  public GlobalAttributes withAlignment(long bytes) {
    checkArgument(
        bytes >= 0 && bytes <= MAX_ALIGNMENT && Long.bitCount(bytes) <= 1,
        "alignment %s is not a power of two up to 2^32",
        bytes);
    return copy(addressSpace, bytes, linkage, traits);
  }

  /** Returns a copy in another address space. */
  public GlobalAttributes withAddressSpace(int space) {
    return copy(PointerType.of(space).addressSpace(), alignment, linkage, traits);
  }

  /** Returns a copy with another value type. */
  public GlobalAttributes withValueType(Type type) {
    return new GlobalAttributes(type, addressSpace, alignment, linkage, traits, properties);
  }

  /** Returns a copy in a section of the object file, or in the default one for the empty string. */
  public GlobalAttributes withSection(String name) {
    return stating(Property.SECTION, emptyToNull(name));
  }

  /** Returns a copy in a partition of the program, or in the main one for the empty string. */
  public GlobalAttributes withPartition(String name) {
    return stating(Property.PARTITION, emptyToNull(name));
  }

  /** Returns a copy in a comdat, or in none for null. Only a definition can be in one. */
  public GlobalAttributes withComdat(@Nullable Comdat comdat) {
    return stating(Property.COMDAT, comdat);
  }

  /** Returns a copy that is {@link Trait#THREAD_LOCAL}, with this model. */
  public GlobalAttributes withThreadLocalModel(ThreadLocalModel model) {
    return with(Trait.THREAD_LOCAL)
        .stating(
            Property.THREAD_LOCAL_MODEL, model == ThreadLocalModel.GENERAL_DYNAMIC ? null : model);
  }

  /** Returns a copy with a variable's code model, or with the module's for null. */
  public GlobalAttributes withCodeModel(@Nullable CodeModel model) {
    return stating(Property.CODE_MODEL, model);
  }

  /**
   * Returns a copy with a function's calling convention, as LLVM spells it: {@code fastcc}, {@code
   * cc10}, or {@code ccc} for C's.
   */
  public GlobalAttributes withCallingConvention(String keyword) {
    checkArgument(
        keyword.equals(C_CONVENTION) || CallingConventions.isConvention(keyword),
        "%s is no calling convention",
        keyword);
    return stating(Property.CALLING_CONVENTION, keyword.equals(C_CONVENTION) ? null : keyword);
  }

  /** Returns a copy with exactly these attributes of a variable, such as {@code "bss-section"}. */
  public GlobalAttributes withStringAttributes(Map<String, String> values) {
    return stating(
        Property.STRING_ATTRIBUTES, values.isEmpty() ? null : ImmutableSortedMap.copyOf(values));
  }

  private GlobalAttributes stating(Property property, @Nullable Object value) {
    if (Objects.equals(properties.get(property), value)) {
      return this;
    }
    Map<Property, Object> changed = new EnumMap<>(Property.class);
    changed.putAll(properties);
    changed.compute(property, (key, old) -> value);
    return new GlobalAttributes(
        valueType, addressSpace, alignment, linkage, traits, Maps.immutableEnumMap(changed));
  }

  private <T> Optional<T> stated(Property property, Class<T> type) {
    return Optional.ofNullable(type.cast(properties.get(property)));
  }

  private GlobalAttributes copy(int space, long bytes, Linkage how, int bits) {
    boolean same = space == addressSpace && bytes == alignment && how == linkage && bits == traits;
    return same ? this : new GlobalAttributes(valueType, space, bytes, how, bits, properties);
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
    return stated(Property.SECTION, String.class);
  }

  /** Returns the partition of the program, if one is stated. */
  public Optional<String> partition() {
    return stated(Property.PARTITION, String.class);
  }

  /** Returns the comdat, if the global is in one. */
  public Optional<Comdat> comdat() {
    return stated(Property.COMDAT, Comdat.class);
  }

  /** Returns the model of a global that is {@link Trait#THREAD_LOCAL}. */
  public Optional<ThreadLocalModel> threadLocalModel() {
    return has(Trait.THREAD_LOCAL)
        ? stated(Property.THREAD_LOCAL_MODEL, ThreadLocalModel.class)
            .or(() -> Optional.of(ThreadLocalModel.GENERAL_DYNAMIC))
        : Optional.empty();
  }

  /** Returns a variable's code model, if one is stated. */
  public Optional<CodeModel> codeModel() {
    return stated(Property.CODE_MODEL, CodeModel.class);
  }

  /** Returns a function's calling convention as LLVM spells it, unless it is C's. */
  public Optional<String> callingConvention() {
    return stated(Property.CALLING_CONVENTION, String.class);
  }

  /** Returns a variable's attributes, sorted by key. One without a value has the empty string. */
  @SuppressWarnings("unchecked") // Only withStringAttributes sets the property.
  public Map<String, String> stringAttributes() {
    return (Map<String, String>) stated(Property.STRING_ATTRIBUTES, Map.class).orElse(Map.of());
  }

  /** Returns whether the program may use another definition, by the linkage or by the trait. */
  public boolean isInterposable() {
    return linkage.isInterposable() || has(Trait.INTERPOSABLE);
  }

  /** Returns whether the symbol is certain to resolve within its executable or shared library. */
  public boolean bindsLocally() {
    return linkage.isLocal() || has(Trait.DSO_LOCAL) || has(Trait.HIDDEN) || has(Trait.PROTECTED);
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
        && properties.equals(that.properties);
  }

  @Override
  public int hashCode() {
    long state = Hashes.mix(alignment, Hashes.pair(valueType.hashCode(), addressSpace));
    state = Hashes.mix(state, Hashes.pair(linkage.name().hashCode(), traits));
    // Unlike an enum's own hash, its text is the same in every run.
    return Hashes.finish(Hashes.mixText(state, properties.isEmpty() ? "" : describeProperties()));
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
        describeProperties());
  }

  private String describeProperties() {
    StringBuilder text = new StringBuilder();
    properties.forEach(
        (key, value) -> text.append(", " + lowerCase(key).replace('_', ' ') + " " + value));
    return text.toString();
  }

  private static String lowerCase(Enum<?> constant) {
    return Ascii.toLowerCase(constant.name());
  }
}
