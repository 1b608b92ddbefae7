package org.constir.layout;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.MapMaker;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.constir.internal.DontInline;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * How a target stores values: LLVM's {@code target datalayout}.
 *
 * <p>Sizes, offsets and alignments are in bytes, and widths in bits. A layout is immutable and
 * thread-safe. It remembers the types that it has measured, so queries take constant time.
 */
public final class DataLayout {
  /** The layout of a module that names none. It aligns {@code i64} to four bytes. */
  public static final DataLayout DEFAULT = parse("");

  /** The layout of {@code x86_64-unknown-linux-gnu}. */
  public static final DataLayout X86_64_LINUX = preset("x86_64-unknown-linux-gnu");

  /** The layout of {@code i386-unknown-linux-gnu}. */
  public static final DataLayout I386_LINUX = preset("i386-unknown-linux-gnu");

  /** The layout of {@code aarch64-unknown-linux-gnu}. */
  public static final DataLayout AARCH64_LINUX = preset("aarch64-unknown-linux-gnu");

  /** The layout of {@code armv7-unknown-linux-gnueabihf}. */
  public static final DataLayout ARMV7_LINUX = preset("armv7-unknown-linux-gnueabihf");

  /** The layout of {@code riscv64-unknown-linux-gnu}. */
  public static final DataLayout RISCV64_LINUX = preset("riscv64-unknown-linux-gnu");

  /** The layout of {@code s390x-unknown-linux-gnu}, which is big-endian. */
  public static final DataLayout S390X_LINUX = preset("s390x-unknown-linux-gnu");

  /** The layout of {@code arm64-apple-macosx}. */
  public static final DataLayout ARM64_MACOS = preset("arm64-apple-macosx");

  /** The layout of {@code x86_64-pc-windows-msvc}. */
  public static final DataLayout X86_64_WINDOWS = preset("x86_64-pc-windows-msvc");

  /** The layout of {@code wasm32-unknown-unknown}. */
  public static final DataLayout WASM32 = preset("wasm32-unknown-unknown");

  /** It repeats the sizes, which are asked for most, to spare them a read. */
  private record Recent(
      Type type, TypeLayout layout, boolean hasFixedSize, long sizeInBits, long allocSize) {}

  private final String text;
  private final LayoutSpec spec;
  private final Map<Type, TypeLayout> measured = new MapMaker().weakKeys().makeMap();

  // Spares most queries the weak map. Races are harmless, because entries are immutable.
  private final @Nullable Recent[] recent = new Recent[1024];

  private DataLayout(String text) {
    this.text = text;
    this.spec = new LayoutSpec(text);
  }

  /**
   * Reads a layout string, such as {@code "e-p:32:32-i64:64"}.
   *
   * @throws IllegalArgumentException naming the specification that is malformed
   */
  public static DataLayout parse(String text) {
    return new DataLayout(text);
  }

  /** Returns the layout that LLVM 22 uses for a triple, if it names a common target. */
  public static Optional<DataLayout> forTriple(String triple) {
    return KnownLayouts.of(Triple.parse(triple)).map(DataLayout::parse);
  }

  private static DataLayout preset(String triple) {
    return forTriple(triple).orElseThrow();
  }

  /** Returns the order of a number's bytes in memory. */
  public ByteOrder byteOrder() {
    return spec.byteOrder;
  }

  /** Returns whether the most significant byte of a number comes first. */
  public boolean isBigEndian() {
    return spec.byteOrder == ByteOrder.BIG_ENDIAN;
  }

  /** Returns the number of bits in a pointer. */
  public int pointerWidth(PointerType type) {
    return spec.pointer(type.addressSpace()).width();
  }

  /** Returns the number of low bits of a pointer that are its address, and that a GEP changes. */
  public int indexWidth(PointerType type) {
    return spec.pointer(type.addressSpace()).indexWidth();
  }

  /** Returns the integer type as wide as a pointer. */
  public IntegerType intPtrType(PointerType type) {
    return IntegerType.of(pointerWidth(type));
  }

  /** Returns the integer type of {@link #indexWidth} bits. */
  public IntegerType indexType(PointerType type) {
    return IntegerType.of(indexWidth(type));
  }

  /** Returns whether such a pointer is more than its bits, or may change them as a program runs. */
  public boolean isNonIntegral(PointerType type) {
    return type.addressSpace() != 0 && spec.nonIntegral.contains(type.addressSpace());
  }

  /**
   * Returns the address space with a symbolic name. {@code "P"} holds functions, {@code "G"}
   * globals and {@code "A"} the stack; a layout may name others.
   */
  public OptionalInt addressSpaceNamed(String name) {
    Integer space = spec.addressSpaceNames.get(name);
    return space == null ? OptionalInt.empty() : OptionalInt.of(space);
  }

  /** Returns the alignment of a pointer to a function that is itself so aligned (0 if unstated). */
  public long functionPointerAlignment(long functionAlignment) {
    return Math.max(
        spec.functionAlignment, spec.functionPointersFollowFunctions ? functionAlignment : 1);
  }

  /**
   * Returns whether the type is sized, not scalable, and smaller than 2<sup>59</sup> bytes. The
   * methods that give a size or an offset refuse any other type.
   */
  public boolean hasFixedSize(Type type) {
    Recent entry = recent[slotOf(type)];
    if (entry != null && entry.type == type) {
      return entry.hasFixedSize;
    }
    return type.isSized() && lookUp(type).hasFixedSize;
  }

  /** Returns the number of bits in a value: 1 for {@code i1}, 80 for {@code x86_fp80}. */
  public long sizeInBits(Type type) {
    return measureFixed(type).sizeInBits;
  }

  /** Returns the number of bytes that storing a value may overwrite. */
  public long storeSize(Type type) {
    return TypeLayout.storeSize(measureFixed(type).sizeInBits);
  }

  /** Returns the distance between consecutive values in an array: C's {@code sizeof}. */
  public long allocSize(Type type) {
    return measureFixed(type).allocSize;
  }

  /** Returns the least alignment that a value of a sized type needs. */
  public long abiAlignment(Type type) {
    return measure(type).abiAlignment;
  }

  /** Returns the alignment that the target prefers for a variable of a sized type. */
  public long preferredAlignment(Type type) {
    return measure(type).preferredAlignment;
  }

  /** Returns the offset of a field from the start of its struct. */
  public long fieldOffset(StructType type, int field) {
    long[] offsets = measureFixed(type).layout.fieldOffsets;
    checkArgument(field >= 0 && field < offsets.length, "%s has no field %s", type, field);
    return offsets[field];
  }

  /** Returns the last field that starts at or before an offset, or -1 if there is none. */
  public int fieldAt(StructType type, long offset) {
    long[] offsets = measureFixed(type).layout.fieldOffsets;
    int low = 0;
    int high = offsets.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (offsets[middle] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  private Recent measureFixed(Type type) {
    Recent entry = recent[slotOf(type)];
    return entry != null && entry.type == type && entry.hasFixedSize
        ? entry
        : checkFixed(lookUp(type));
  }

  private static Recent checkFixed(Recent entry) {
    if (!entry.hasFixedSize) {
      throw new IllegalArgumentException(
          entry.type.isScalable()
              ? "the size of " + entry.type + " is not known until run time"
              : entry.type + " takes 2^59 bytes or more");
    }
    return entry;
  }

  private TypeLayout measure(Type type) {
    return lookUp(type).layout;
  }

  /** A type may be in either of two slots, so that a pair in use does not keep trading one. */
  @DontInline
  private Recent lookUp(Type type) {
    Recent entry = recent[slotOf(type)];
    if (entry == null || entry.type != type) {
      entry = recent[slotOf(type) ^ 1];
    }
    return entry != null && entry.type == type ? entry : remember(type);
  }

  private Recent remember(Type type) {
    checkArgument(type.isSized(), "%s has no size", type);
    TypeLayout layout = measured.get(type);
    if (layout == null) {
      layout = TypeLayout.measure(type, spec, this::measure);
      measured.put(type, layout);
    }
    Recent entry =
        new Recent(
            type,
            layout,
            !type.isScalable() && layout.allocSize < TypeLayout.TOO_LARGE,
            layout.sizeInBits,
            layout.allocSize);
    int slot = slotOf(type);
    if (recent[slot] != null) {
      recent[slot ^ 1] = recent[slot];
    }
    recent[slot] = entry;
    return entry;
  }

  private int slotOf(Type type) {
    return type.hashCode() & (recent.length - 1);
  }

  /** Returns whether the other layout was read from the same string. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataLayout layout && text.equals(layout.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Returns the layout string. */
  @Override
  public String toString() {
    return text;
  }
}
