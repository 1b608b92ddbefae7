package org.constir.layout;

import com.google.common.math.LongMath;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.constir.layout.LayoutSpec.Alignment;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** The measurements of one sized type. A scalable type is measured with a vscale of 1. */
final class TypeLayout {
  /** Sizes saturate here, in bytes, so that a size in bits always fits a long. */
  static final long TOO_LARGE = 1L << 59;

  private static final long[] NO_FIELDS = {};

  final long sizeInBits;
  final long allocSize;
  final long abiAlignment;
  final long preferredAlignment;
  final long[] fieldOffsets;

  private TypeLayout(long sizeInBits, long abi, long preferred, long[] fieldOffsets) {
    this.sizeInBits = sizeInBits;
    this.allocSize = alignUp(storeSize(sizeInBits), abi);
    this.abiAlignment = abi;
    this.preferredAlignment = preferred;
    this.fieldOffsets = fieldOffsets;
  }

  static TypeLayout measure(Type type, LayoutSpec spec, Function<Type, TypeLayout> parts) {
    if (type instanceof IntegerType integer) {
      var widerOrSame = spec.integers.ceilingEntry(integer.width());
      var entry = Objects.requireNonNullElse(widerOrSame, spec.integers.lastEntry());
      return scalar(integer.width(), entry.getValue());
    } else if (type instanceof FloatType real) {
      return listedOrNatural(real.width(), spec.floats);
    } else if (type instanceof PointerType pointer) {
      LayoutSpec.Pointer described = spec.pointer(pointer.addressSpace());
      return scalar(described.width(), described.alignment());
    } else if (type instanceof VectorType vector) {
      long laneBits = parts.apply(vector.elementType()).sizeInBits;
      return listedOrNatural(laneBits * vector.length(), spec.vectors);
    } else if (type instanceof ArrayType array) {
      TypeLayout element = parts.apply(array.elementType());
      long size =
          Math.min(TOO_LARGE, LongMath.saturatedMultiply(element.allocSize, array.length()));
      return new TypeLayout(size * 8, element.abiAlignment, element.preferredAlignment, NO_FIELDS);
    } else if (type instanceof TargetExtensionType special) {
      return parts.apply(special.layoutType().orElseThrow());
    }
    return struct((StructType) type, spec.aggregates, parts);
  }

  private static TypeLayout scalar(long bits, Alignment alignment) {
    return new TypeLayout(bits, alignment.abi(), alignment.preferred(), NO_FIELDS);
  }

  private static TypeLayout listedOrNatural(long bits, Map<Long, Alignment> listed) {
    Alignment alignment = listed.get(bits);
    long natural = LongMath.ceilingPowerOfTwo(storeSize(bits));
    return alignment != null
        ? scalar(bits, alignment)
        : new TypeLayout(bits, natural, natural, NO_FIELDS);
  }

  private static TypeLayout struct(
      StructType struct, Alignment least, Function<Type, TypeLayout> parts) {
    List<Type> fields = struct.fields();
    long[] offsets = new long[fields.size()];
    long end = 0;
    long strictest = 1;
    for (int i = 0; i < offsets.length; i++) {
      TypeLayout field = parts.apply(fields.get(i));
      long alignment = struct.isPacked() ? 1 : field.abiAlignment;
      offsets[i] = alignUp(end, alignment);
      end = Math.min(TOO_LARGE, offsets[i] + field.allocSize);
      strictest = Math.max(strictest, alignment);
    }
    return new TypeLayout(
        alignUp(end, strictest) * 8,
        struct.isPacked() ? 1 : Math.max(strictest, least.abi()),
        Math.max(strictest, least.preferred()),
        offsets);
  }

  static long storeSize(long bits) {
    return (bits + 7) >>> 3;
  }

  private static long alignUp(long size, long alignment) {
    return (size + alignment - 1) & -alignment;
  }
}
