package org.constir.frontend.type;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.constir.type.PointerType;
import org.constir.type.Type;

/**
 * A machine and its C ABI, and the source of the types that belong to it. Nothing is taken from the
 * host. Targets are immutable, thread-safe, and equal only to themselves; their types do not mix.
 */
public final class Target {
  /**
   * The rules for records, bases and member pointers. Later releases may add constants at the end.
   */
  public enum Abi {
    /** System V records and the generic Itanium C++ ABI. */
    ITANIUM,
    /** The ARM variant: a member function pointer keeps its virtual bit in a doubled adjustment. */
    ITANIUM_ARM,
    /**
     * Apple's and WebAssembly's form of the ARM variant: C++11 decides whose tail padding is
     * reused.
     */
    ITANIUM_APPLE(AbiRule.CXX11_TAIL_PADDING),
    /** Microsoft's records and {@code int} enums. Bases and member pointers are refused. */
    MICROSOFT(AbiRule.MS_RECORD_LAYOUT, AbiRule.UNSUPPORTED_CLASSES, AbiRule.INT_ENUMS);

    private final ImmutableSet<AbiRule> rules;

    Abi(AbiRule... rules) {
      this.rules = Sets.immutableEnumSet(Arrays.asList(rules));
    }

    boolean has(AbiRule rule) {
      return rules.contains(rule);
    }
  }

  /** The shape of {@code va_list}. Later releases may add constants at the end. */
  public enum VaList {
    /** {@code char *}. */
    CHAR_POINTER,
    /** {@code void *}. */
    VOID_POINTER,
    /** An array of one struct, as in the x86-64 System V ABI. */
    X86_64,
    /** A struct of five members, as in AAPCS64. */
    AARCH64,
    /** A struct of one pointer, as in AAPCS. */
    ARM,
    /** An array of one struct, as in the s390x ELF ABI. */
    S390X
  }

  /** {@code x86_64-unknown-linux-gnu}. */
  public static final Target X86_64_LINUX = of("x86_64-linux");

  /** {@code i386-unknown-linux-gnu}. */
  public static final Target I386_LINUX = of("i386-linux");

  /** {@code aarch64-unknown-linux-gnu}. */
  public static final Target AARCH64_LINUX = of("aarch64-linux");

  /** {@code armv7-unknown-linux-gnueabihf}. */
  public static final Target ARMV7_LINUX = of("armv7-linux-gnueabihf");

  /** {@code riscv64-unknown-linux-gnu}. */
  public static final Target RISCV64_LINUX = of("riscv64-linux");

  /** {@code s390x-unknown-linux-gnu}, which is big-endian. */
  public static final Target S390X_LINUX = of("s390x-linux");

  /** {@code arm64-apple-macosx}. */
  public static final Target ARM64_MACOS = of("arm64-apple-macosx");

  /** {@code x86_64-pc-windows-msvc}. */
  public static final Target X86_64_WINDOWS = of("x86_64-windows");

  /** {@code wasm32-unknown-unknown}. */
  public static final Target WASM32 = of("wasm32");

  /** A copy of its own, which nothing changes. */
  final TargetBuilder description;

  private final CVoid voidType;
  private final CNullptr nullptrType;
  private final Map<CInteger.Kind, CInteger> integers;
  private final Map<CFloat.Kind, CFloat> floats;
  private final Supplier<CType> vaList;

  /** Takes ownership of {@code description}. */
  Target(TargetBuilder description) {
    this.description = description;
    this.voidType = new CVoid(this);
    this.nullptrType = new CNullptr(this);
    this.integers = BasicTypes.integers(this, description);
    this.floats = BasicTypes.floats(this, description);
    this.vaList = Suppliers.memoize(() -> BasicTypes.vaList(this, description.vaList));
  }

  /**
   * Returns the built-in target that a triple names, in any usual spelling: {@code
   * x86_64-linux-gnu} is {@link #X86_64_LINUX}.
   *
   * @throws IllegalArgumentException if it is none of them; the message lists them
   */
  public static Target of(String triple) {
    return KnownTargets.forTriple(triple);
  }

  /** Returns the built-in targets. */
  public static List<Target> builtIn() {
    return KnownTargets.ALL;
  }

  /**
   * Starts to describe a target whose pointers and scalar alignments are those of {@code layout}.
   */
  public static TargetBuilder builder(String triple, DataLayout layout) {
    Triple parsed = Triple.parse(triple);
    return new TargetBuilder(parsed, layout, KnownTargets.processorOf(parsed));
  }

  /** Starts to describe a new target that is like this one. */
  public TargetBuilder toBuilder() {
    return new TargetBuilder(description);
  }

  /**
   * Returns a new target that is this one under some options of Clang, or this one if there are
   * none. They are the {@linkplain AbiOption#spelling spellings} of the {@link AbiOption}s, {@code
   * -fsigned-char}, {@code -fpack-struct}, the {@code no-} forms of all those, and {@code
   * -fpack-struct=N}. Of two opposite options, the last counts.
   *
   * @throws IllegalArgumentException for any other option
   */
  public Target withOptions(String... options) {
    TargetBuilder changed = toBuilder();
    for (String option : options) {
      CompilerOptions.apply(option, changed);
    }
    return options.length == 0 ? this : changed.build();
  }

  /** Returns the options that {@link #withOptions} was given, which a preprocessor needs too. */
  public List<String> options() {
    return List.copyOf(description.options);
  }

  /** Returns whether an option is on, by default or because it was given. */
  public boolean has(AbiOption option) {
    return switch (option) {
      case UNSIGNED_CHAR -> !description.signedChar;
      case SHORT_WCHAR -> description.wchar == CInteger.Kind.UNSIGNED_SHORT;
      default -> description.switches.contains(option);
    };
  }

  /**
   * Returns the limit that {@code -fpack-struct} puts on the alignment of members, or 0 for none. A
   * {@code #pragma pack} replaces it.
   */
  public int structPacking() {
    return Math.max(description.packStructTo, description.packStruct ? 1 : 0);
  }

  /**
   * Returns the macro that compilers predefine for the processor, such as {@code __x86_64__}. There
   * is none unless a built-in target has the same processor.
   */
  public Optional<String> processorMacro() {
    return Optional.ofNullable(description.processor).map(Processor::macro);
  }

  /** Returns the LLVM triple. */
  public String triple() {
    return description.triple.toString();
  }

  /** Returns the parts of the triple. */
  public Triple parsedTriple() {
    return description.triple;
  }

  /** Returns the LLVM data layout. */
  public DataLayout layout() {
    return description.layout;
  }

  /** Returns the rules for records, bases and member pointers. */
  public Abi abi() {
    return description.abi;
  }

  /**
   * Returns the address that a null pointer has in an address space: 0 unless described otherwise.
   */
  public long nullAddress(int addressSpace) {
    return description.nullAddresses.getOrDefault(addressSpace, 0L);
  }

  /** Returns the alignment that {@code __attribute__((aligned))} gives without an argument. */
  public int defaultAttributeAlignment() {
    return description.defaultAttributeAlignment;
  }

  /** Returns the least alignment of a global that asks for none: 2 on s390x, and otherwise 1. */
  public int minGlobalAlignment() {
    return description.minGlobalAlignment;
  }

  /**
   * Returns the alignment of a variable with static storage that asks for none. Other modules rely
   * on it, and it may exceed the type's: on x86-64 an array of 16 bytes or more gets 16.
   */
  public int globalAlignment(CType type) {
    checkOwns(type);
    int alignment = type.innermostElement().isComplete() ? type.preferredAlignment() : 1;
    int large = description.largeArrayAlignment;
    if (type instanceof CArray && type.isComplete() && type.size() >= large) {
      alignment = Math.max(alignment, large);
    }
    return Math.max(type.qualifiers().isUnaligned() ? 1 : alignment, minGlobalAlignment(type));
  }

  private int minGlobalAlignment(CType type) {
    long size = description.alignsGlobalsBySize && type.isComplete() ? type.size() : 0;
    return Math.max(minGlobalAlignment(), size >= 64 ? 16 : size >= 8 ? 8 : size >= 2 ? 4 : 1);
  }

  /** Returns {@code BITINT_MAXWIDTH}. */
  public int maxBitIntWidth() {
    return description.maxBitIntWidth;
  }

  /** Returns the largest size of a type: {@code SIZE_MAX}, but less than 2<sup>60</sup>. */
  public long maxObjectSize() {
    return (1L << Math.min(sizeType().width(), 60)) - 1;
  }

  /** Returns whether the target has this kind of integer. Only 128-bit ones can be missing. */
  public boolean supports(CInteger.Kind kind) {
    return description.int128
        || (kind != CInteger.Kind.INT128 && kind != CInteger.Kind.UNSIGNED_INT128);
  }

  /** Returns whether the target has this floating type. */
  public boolean supports(CFloat.Kind kind) {
    return floats.containsKey(kind);
  }

  /**
   * Returns whether a function here can have a calling convention. Only the default is known for a
   * processor that no built-in target has.
   */
  public boolean supports(CallingConvention convention) {
    return description.processor == null
        ? convention.equals(CallingConvention.DEFAULT)
        : description.processor.supports(convention, description.triple);
  }

  /** Returns {@code void}. */
  public CVoid voidType() {
    return voidType;
  }

  /** Returns {@code nullptr_t}. */
  public CNullptr nullptrType() {
    return nullptrType;
  }

  /** Returns an integer type that the target supports, other than a {@code _BitInt}. */
  public CInteger integer(CInteger.Kind kind) {
    CInteger type = integers.get(kind);
    if (type == null) {
      checkArgument(!supports(kind), "%s needs a width", kind.spelling());
      throw unsupported(kind.spelling());
    }
    return type;
  }

  /** Returns {@code bool}. */
  public CInteger boolType() {
    return integer(CInteger.Kind.BOOL);
  }

  /** Returns plain {@code char}. */
  public CInteger charType() {
    return integer(CInteger.Kind.CHAR);
  }

  /** Returns {@code int}. */
  public CInteger intType() {
    return integer(CInteger.Kind.INT);
  }

  /** Returns {@code long}. */
  public CInteger longType() {
    return integer(CInteger.Kind.LONG);
  }

  /** Returns the type that {@code size_t} names. */
  public CInteger sizeType() {
    return ptrdiffType().toUnsigned();
  }

  /** Returns the type that {@code ptrdiff_t} and {@code intptr_t} name. */
  public CInteger ptrdiffType() {
    return integer(description.ptrdiffKind());
  }

  /** Returns the type that {@code wchar_t} names in C. */
  public CInteger wcharType() {
    return integer(description.wchar);
  }

  /** Returns {@code _BitInt(width)}. */
  public CInteger bitInt(int width) {
    return bitPrecise(CInteger.Kind.BIT_INT, width, true);
  }

  /** Returns {@code unsigned _BitInt(width)}. */
  public CInteger unsignedBitInt(int width) {
    return bitPrecise(CInteger.Kind.UNSIGNED_BIT_INT, width, false);
  }

  /** Returns a floating type that the target supports. */
  public CFloat floating(CFloat.Kind kind) {
    CFloat type = floats.get(kind);
    if (type == null) {
      throw unsupported(kind.spelling());
    }
    return type;
  }

  /**
   * Returns the floating type of a literal's suffix in lower case, such as {@code l} or {@code
   * f128}, if the target has it. GCC's {@code _FloatN} types are the standard ones of their format.
   */
  public Optional<CFloat> floatingWithSuffix(String suffix) {
    return BasicTypes.floatingWithSuffix(floats, suffix);
  }

  /** Returns the first standard integer type of a width, or {@code __int128}, if there is one. */
  public Optional<CInteger> integerOfWidth(int width, boolean signed) {
    return BasicTypes.signedOfWidth(integers, width).map(type -> signed ? type : type.toUnsigned());
  }

  /** Returns {@code float}. */
  public CFloat floatType() {
    return floating(CFloat.Kind.FLOAT);
  }

  /** Returns {@code double}. */
  public CFloat doubleType() {
    return floating(CFloat.Kind.DOUBLE);
  }

  /** Returns a signed fixed-point type that does not saturate, from which the others derive. */
  public CFixedPoint fixedPoint(CFixedPoint.Kind kind) {
    return new CFixedPoint(this, kind, true, false);
  }

  /** Returns the type that {@code __builtin_va_list} names. */
  public CType vaListType() {
    return vaList.get();
  }

  /** Returns a run-time handle type, such as OpenCL's {@code event_t}, held as {@code irType}. */
  public COpaque opaque(String name, Type irType) {
    return new COpaque(this, name, irType);
  }

  /** Declares a new C struct. The tag may be empty. */
  public CRecord declareStruct(String tag) {
    return declareStruct(tag, Language.C);
  }

  /** Declares a new struct, or C++ class. The tag may be empty. */
  public CRecord declareStruct(String tag, Language language) {
    return new CRecord(this, tag, false, language);
  }

  /** Declares a new C union. The tag may be empty. */
  public CRecord declareUnion(String tag) {
    return declareUnion(tag, Language.C);
  }

  /** Declares a new union. The tag may be empty. */
  public CRecord declareUnion(String tag, Language language) {
    return new CRecord(this, tag, true, language);
  }

  /**
   * Declares a new enum whose enumerators decide its type; in Microsoft's ABI, always {@code int}.
   */
  public CEnum declareEnum(String tag) {
    return new CEnum(this, tag, abi().has(AbiRule.INT_ENUMS) ? intType() : null, false);
  }

  /** Declares a new enum with a fixed underlying type, which is complete at once. */
  public CEnum declareEnum(String tag, CInteger underlying) {
    return new CEnum(this, tag, underlying, false);
  }

  /** Declares a new C++ {@code enum class}, which is complete at once. */
  public CEnum declareScopedEnum(String tag, CInteger underlying) {
    return new CEnum(this, tag, underlying, true);
  }

  /** Returns the triple, and any {@link #options} after it. */
  @Override
  public String toString() {
    return description.options.isEmpty() ? triple() : triple() + " " + String.join(" ", options());
  }

  long irSize(Type type) {
    return layout().allocSize(type);
  }

  long pointerSize(int addressSpace) {
    return irSize(PointerType.of(description.uniformPointers ? 0 : addressSpace));
  }

  int irAlignment(Type type) {
    return (int) layout().abiAlignment(type);
  }

  void checkOwns(CType type) {
    checkArgument(
        type.target() == this,
        "type '%s' belongs to another target, %s, than %s",
        type,
        type.target(),
        this);
  }

  void requireClasses(String feature) {
    checkType(
        !abi().has(AbiRule.UNSUPPORTED_CLASSES),
        "%s are not supported in the Microsoft C++ ABI of %s",
        feature,
        this);
  }

  private CInteger bitPrecise(CInteger.Kind kind, int width, boolean signed) {
    int least = signed ? 2 : 1;
    checkType(
        width >= least && width <= maxBitIntWidth(),
        "the width of %s is between %s and %s on %s, not %s",
        kind.spelling(),
        least,
        maxBitIntWidth(),
        this,
        width);
    return new CInteger(this, kind, width, signed);
  }

  private IllegalArgumentException unsupported(String type) {
    return new InvalidTypeException(type + " is not supported on " + this);
  }
}
