package org.constir.frontend.cast;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * The bytes of one object, kept as the scalars that were stored in it, so that they may be
 * symbolic. What was never stored reads as zero.
 */
final class ObjectImage {
  /** The size of the largest object that is taken apart. */
  static final int MAX_SIZE = 1 << 20;

  private final Representations values;
  private final ConstantBuilder builder;
  private final Context context;
  private final DataLayout layout;
  private final TreeMap<Long, Constant> scalars = new TreeMap<>();

  /** Makes the image of a zeroed object of this type. */
  ObjectImage(Representations values, CType type) {
    checkArgument(
        type.size() <= MAX_SIZE,
        "'%s' is larger than %s bytes, too large to take apart",
        type,
        MAX_SIZE);
    this.values = values;
    this.builder = values.builder;
    this.context = builder.context();
    this.layout = type.target().layout();
  }

  static ObjectImage holding(Representations values, Constant value, CType type) {
    ObjectImage image = new ObjectImage(values, type);
    image.store(0, value, type);
    return image;
  }

  /** Stores a value into bytes that are still zero. */
  void store(long offset, Constant value, CType type) {
    write(offset, values.toMemory(value, type));
  }

  Constant load(long offset, CType type) {
    return values.fromMemory(read(offset, type.memoryType()), type);
  }

  /** Stores a bit-field of the record that starts at {@code recordOffset}. */
  void storeBits(long recordOffset, CField field, Constant value) {
    IntegerType unit = unitOf(field);
    Constant bits =
        builder.zextOrTrunc(builder.zextOrTrunc(value, IntegerType.of(field.bitWidth())), unit);
    Constant placed = shift(BinaryOpcode.SHL, bits, field.shift());
    for (long i = 0; i < field.size(); i++) {
      scalars.merge(
          recordOffset + field.offset() + i, slice(placed, field.size(), i, 1), builder::or);
    }
  }

  Constant loadBits(long recordOffset, CField field) {
    Constant unit =
        shift(BinaryOpcode.LSHR, read(recordOffset + field.offset(), unitOf(field)), field.shift());
    Constant bits = builder.zextOrTrunc(unit, IntegerType.of(field.bitWidth()));
    return values.resize(bits, ((CIntegral) field.type()).isSigned(), field.type().irType());
  }

  private static IntegerType unitOf(CField field) {
    return integerOfSize(field.size());
  }

  private void write(long offset, Constant stored) {
    Type type = stored.type();
    if (!isComposite(type)) {
      scalars.put(offset, stored);
    } else if (layout.allocSize(type) != 0) {
      for (int i = 0; i < partCount(type); i++) {
        write(
            offset + partOffset(type, i),
            type instanceof VectorType ? values.lane(stored, i) : builder.extractValue(stored, i));
      }
    }
  }

  private Constant read(long offset, Type type) {
    if (!isComposite(type)) {
      Constant exact = scalars.get(offset);
      return exact != null && exact.type() == type
          ? exact
          : fromInteger(readInteger(offset, layout.storeSize(type)), type);
    }
    if (layout.allocSize(type) == 0) {
      return context.zero(type);
    }
    List<Constant> parts = new ArrayList<>();
    for (int i = 0; i < partCount(type); i++) {
      parts.add(
          read(offset + partOffset(type, i), type.parts().get(type instanceof StructType ? i : 0)));
    }
    return context.aggregate(type, parts);
  }

  /** Puts an integer together from the slices of the scalars that overlap it. */
  private Constant readInteger(long offset, long size) {
    IntegerType type = integerOfSize(size);
    Constant result = null;
    long first = Objects.requireNonNullElse(scalars.floorKey(offset), offset);
    for (Map.Entry<Long, Constant> entry : scalars.subMap(first, offset + size).entrySet()) {
      long scalarSize = layout.storeSize(entry.getValue().type());
      long start = Math.max(offset, entry.getKey());
      long length = Math.min(offset + size, entry.getKey() + scalarSize) - start;
      if (length > 0) {
        Constant slice =
            slice(
                toInteger(entry.getValue(), scalarSize),
                scalarSize,
                start - entry.getKey(),
                length);
        Constant placed =
            shift(
                BinaryOpcode.SHL,
                builder.zextOrTrunc(slice, type),
                bitPosition(size, start - offset, length));
        result = result == null ? placed : builder.or(result, placed);
      }
    }
    return result == null ? context.zero(type) : result;
  }

  private Constant slice(Constant integer, long size, long start, long length) {
    return builder.zextOrTrunc(
        shift(BinaryOpcode.LSHR, integer, bitPosition(size, start, length)), integerOfSize(length));
  }

  /** Returns where some bytes of an integer in memory are in its value. */
  private long bitPosition(long size, long start, long length) {
    return (layout.isBigEndian() ? size - start - length : start) * Byte.SIZE;
  }

  private Constant shift(BinaryOpcode direction, Constant value, long bits) {
    return bits == 0
        ? value
        : builder.binary(direction, value, context.integer((IntegerType) value.type(), bits));
  }

  private Constant toInteger(Constant scalar, long size) {
    if (scalar.type() instanceof IntegerType) {
      return builder.zextOrTrunc(scalar, integerOfSize(size));
    }
    return builder.cast(
        scalar.type() instanceof PointerType ? CastOpcode.PTR_TO_INT : CastOpcode.BITCAST,
        scalar,
        integerOfSize(size));
  }

  private Constant fromInteger(Constant integer, Type type) {
    if (type instanceof IntegerType) {
      return builder.zextOrTrunc(integer, type);
    }
    return builder.cast(
        type instanceof PointerType ? CastOpcode.INT_TO_PTR : CastOpcode.BITCAST, integer, type);
  }

  private static IntegerType integerOfSize(long bytes) {
    return IntegerType.of((int) bytes * Byte.SIZE);
  }

  private static boolean isComposite(Type type) {
    return type.isAggregate() || type instanceof VectorType;
  }

  private static long partCount(Type type) {
    if (type instanceof ArrayType array) {
      return array.length();
    }
    return type instanceof VectorType vector ? vector.length() : type.parts().size();
  }

  private long partOffset(Type type, int index) {
    if (type instanceof StructType struct) {
      return layout.fieldOffset(struct, index);
    }
    Type element = type.parts().get(0);
    return index
        * (type instanceof VectorType ? layout.storeSize(element) : layout.allocSize(element));
  }
}
