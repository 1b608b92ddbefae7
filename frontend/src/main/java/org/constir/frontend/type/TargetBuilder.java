package org.constir.frontend.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.constir.number.FloatFormat;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link Target}. It starts as a plain System V machine: {@code char} is signed, {@code
 * int} has 32 bits, {@code long} is as wide as a pointer but at least 32, {@code long double} is
 * {@code double}, and no optional type exists. Not thread-safe.
 */
public final class TargetBuilder {
  final Triple triple;
  final DataLayout layout;
  final @Nullable Processor processor;

  /** The options that {@link Target#withOptions} was given. */
  final List<String> options = new ArrayList<>();

  /** The options that are on, of those that have no field of their own. */
  final Set<AbiOption> switches = EnumSet.noneOf(AbiOption.class);

  final Map<Integer, Long> nullAddresses = new HashMap<>();
  final Set<CFloat.Kind> floats =
      EnumSet.of(CFloat.Kind.FP16, CFloat.Kind.FLOAT, CFloat.Kind.DOUBLE, CFloat.Kind.LONG_DOUBLE);
  Target.Abi abi = Target.Abi.ITANIUM;
  Target.VaList vaList = Target.VaList.VOID_POINTER;
  FloatFormat longDouble = FloatFormat.DOUBLE;
  private CInteger.@Nullable Kind ptrdiff;
  CInteger.Kind wchar = CInteger.Kind.INT;
  int intWidth = 32;
  int longWidth;
  boolean signedChar = true;
  boolean int128;
  boolean unnamedBitFieldsAlign;
  int defaultAttributeAlignment = 16;
  int maxVectorAlignment = Alignments.MAX;
  int minGlobalAlignment = 1;
  int largeArrayAlignment = 1;
  boolean uniformPointers;
  int maxAtomicSize;
  int maxBitIntWidth = 128;
  int maxBitIntAlignment;
  boolean alignsGlobalsBySize;

  /** {@code -fpack-struct}, which {@code -fpack-struct=N} overrides wherever it stands. */
  boolean packStruct;

  int packStructTo;

  /** A pattern for the other architectures that a built-in target serves. */
  String otherArchitectures = "(?!)";

  TargetBuilder(Triple triple, DataLayout layout, @Nullable Processor processor) {
    this.processor = processor;
    this.triple = triple;
    this.layout = layout;
    int pointerSize = (int) layout.allocSize(PointerType.PTR);
    longWidth = Math.max(pointerSize * 8, 32);
    maxAtomicSize = 2 * pointerSize;
    maxBitIntAlignment = (int) layout.abiAlignment(IntegerType.I64);
  }

  TargetBuilder(TargetBuilder original) {
    triple = original.triple;
    layout = original.layout;
    processor = original.processor;
    options.addAll(original.options);
    switches.addAll(original.switches);
    nullAddresses.putAll(original.nullAddresses);
    floats.addAll(original.floats);
    abi = original.abi;
    vaList = original.vaList;
    longDouble = original.longDouble;
    ptrdiff = original.ptrdiff;
    wchar = original.wchar;
    intWidth = original.intWidth;
    longWidth = original.longWidth;
    signedChar = original.signedChar;
    int128 = original.int128;
    unnamedBitFieldsAlign = original.unnamedBitFieldsAlign;
    defaultAttributeAlignment = original.defaultAttributeAlignment;
    maxVectorAlignment = original.maxVectorAlignment;
    minGlobalAlignment = original.minGlobalAlignment;
    largeArrayAlignment = original.largeArrayAlignment;
    uniformPointers = original.uniformPointers;
    maxAtomicSize = original.maxAtomicSize;
    maxBitIntWidth = original.maxBitIntWidth;
    maxBitIntAlignment = original.maxBitIntAlignment;
    alignsGlobalsBySize = original.alignsGlobalsBySize;
    packStruct = original.packStruct;
    packStructTo = original.packStructTo;
    otherArchitectures = original.otherArchitectures;
  }

  /**
   * Sets the rules for records, bases and member pointers. Microsoft's come with its {@linkplain
   * AbiOption#MS_BITFIELDS bit-fields} and its {@linkplain AbiOption#MS_EXTENSIONS extensions}.
   */
  public TargetBuilder abi(Target.Abi abi) {
    boolean microsoft = abi == Target.Abi.MICROSOFT;
    if (microsoft || this.abi == Target.Abi.MICROSOFT) {
      turn(AbiOption.MS_BITFIELDS, microsoft).turn(AbiOption.MS_EXTENSIONS, microsoft);
    }
    this.abi = abi;
    return this;
  }

  /** Sets the shape of {@code va_list}. */
  public TargetBuilder vaList(Target.VaList shape) {
    vaList = shape;
    return this;
  }

  /** Sets whether plain {@code char} is signed. */
  public TargetBuilder signedChar(boolean signed) {
    signedChar = signed;
    return this;
  }

  /** Sets the width of {@code int}: 16 or 32. */
  public TargetBuilder intWidth(int bits) {
    checkArgument(bits == 16 || bits == 32, "int has 16 or 32 bits, not %s", bits);
    intWidth = bits;
    return this;
  }

  /** Sets the width of {@code long}: 32 or 64. */
  public TargetBuilder longWidth(int bits) {
    checkArgument(bits == 32 || bits == 64, "long has 32 or 64 bits, not %s", bits);
    longWidth = bits;
    return this;
  }

  /** Sets the format of {@code long double}, which holds every {@code double}. */
  public TargetBuilder longDouble(FloatFormat format) {
    checkArgument(format.width() >= FloatFormat.DOUBLE.width(), "long double cannot be %s", format);
    longDouble = format;
    return this;
  }

  /**
   * Sets {@code ptrdiff_t} to int, long or long long, in place of the first of them that holds a
   * pointer. {@code size_t} is its unsigned twin.
   */
  public TargetBuilder ptrdiffType(CInteger.Kind kind) {
    checkArgument(
        Set.of(CInteger.Kind.INT, CInteger.Kind.LONG, CInteger.Kind.LONG_LONG).contains(kind),
        "ptrdiff_t cannot be %s",
        kind.spelling());
    ptrdiff = kind;
    return this;
  }

  /** Sets {@code wchar_t} to short, int or long, signed or not. */
  public TargetBuilder wcharType(CInteger.Kind kind) {
    checkArgument(
        EnumSet.range(CInteger.Kind.SHORT, CInteger.Kind.UNSIGNED_LONG).contains(kind),
        "wchar_t cannot be %s",
        kind.spelling());
    wchar = kind;
    return this;
  }

  /** Adds {@code __int128}. */
  public TargetBuilder addInt128() {
    int128 = true;
    return this;
  }

  /** Adds optional floating types. */
  public TargetBuilder addFloats(CFloat.Kind... kinds) {
    floats.addAll(List.of(kinds));
    return this;
  }

  /** Sets the address of the null pointer in an address space: -1 in AMDGPU's spaces 3 and 5. */
  public TargetBuilder nullAddress(int addressSpace, long address) {
    nullAddresses.put(addressSpace, address);
    return this;
  }

  /** Sets whether the type of an unnamed bit-field aligns its record, as on ARM Linux. */
  public TargetBuilder unnamedBitFieldsAlign(boolean align) {
    unnamedBitFieldsAlign = align;
    return this;
  }

  /** Sets what {@code __attribute__((aligned))} gives without an argument; 16 at first. */
  public TargetBuilder defaultAttributeAlignment(int bytes) {
    defaultAttributeAlignment = Alignments.check(bytes);
    return this;
  }

  /** Limits the alignment of vectors, which is otherwise their size. */
  public TargetBuilder maxVectorAlignment(int bytes) {
    maxVectorAlignment = Alignments.check(bytes);
    return this;
  }

  /** Sets the least alignment of a global that asks for none; 1 at first. */
  public TargetBuilder minGlobalAlignment(int bytes) {
    minGlobalAlignment = Alignments.check(bytes);
    return this;
  }

  /** Sets the least alignment of a global array of at least that many bytes; 1 at first. */
  public TargetBuilder largeArrayAlignment(int bytes) {
    largeArrayAlignment = Alignments.check(bytes);
    return this;
  }

  /** Gives C's pointers one size, although the layout has narrower ones in some address spaces. */
  TargetBuilder uniformPointers(boolean uniform) {
    uniformPointers = uniform;
    return this;
  }

  /** Aligns a global more as it grows, as Microsoft's compiler does on ARM64. */
  TargetBuilder alignGlobalsBySize() {
    alignsGlobalsBySize = true;
    return this;
  }

  TargetBuilder alsoFor(String architectures) {
    otherArchitectures = architectures;
    return this;
  }

  TargetBuilder turn(AbiOption option, boolean on) {
    if (on) {
      switches.add(option);
    } else {
      switches.remove(option);
    }
    return this;
  }

  /** Sets the size up to which atomic types are padded and aligned; two pointers at first. */
  public TargetBuilder maxAtomicSize(int bytes) {
    maxAtomicSize = Alignments.check(bytes);
    return this;
  }

  /** Sets {@code BITINT_MAXWIDTH}; 128 at first. */
  public TargetBuilder maxBitIntWidth(int bits) {
    checkArgument(
        bits >= 64 && bits <= IntegerType.MAX_WIDTH,
        "BITINT_MAXWIDTH is between 64 and %s, not %s",
        IntegerType.MAX_WIDTH,
        bits);
    maxBitIntWidth = bits;
    return this;
  }

  /** Limits the alignment of {@code _BitInt}; that of {@code long long} at first. */
  public TargetBuilder maxBitIntAlignment(int bytes) {
    maxBitIntAlignment = Alignments.check(bytes);
    return this;
  }

  CInteger.Kind ptrdiffKind() {
    if (ptrdiff != null) {
      return ptrdiff;
    }
    long pointerWidth = layout.allocSize(PointerType.PTR) * 8;
    if (pointerWidth <= intWidth) {
      return CInteger.Kind.INT;
    }
    return pointerWidth <= longWidth ? CInteger.Kind.LONG : CInteger.Kind.LONG_LONG;
  }

  /** Returns a new target, which later changes to this builder do not affect. */
  public Target build() {
    return new Target(new TargetBuilder(this));
  }
}
