package org.constir.frontend.cast;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMatrix;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Lowers the conversions that build or take apart vectors, matrices and records. */
final class AggregateCasts {
  /** A scalar within an object: at {@code offset}, or a bit-field of the record that is there. */
  private record Slot(long offset, CType type, @Nullable CField bitField) {}

  private final Representations values;
  private final NumberCasts numbers;
  private final ConstantBuilder builder;
  private final Context context;

  AggregateCasts(Representations values, NumberCasts numbers) {
    this.values = values;
    this.numbers = numbers;
    this.builder = values.builder;
    this.context = builder.context();
  }

  /** Keeps the given lanes; or the first alone, for a scalar result. */
  Constant keepLanes(Constant value, CType to, IntStream lanes) {
    return to.irType() instanceof VectorType
        ? builder.shuffleVector(value, context.poison(value.type()), lanes.toArray())
        : values.lane(value, 0);
  }

  Constant truncateMatrix(Constant value, CMatrix from, CMatrix to) {
    return keepLanes(
        value,
        to,
        IntStream.range(0, to.rows() * to.columns())
            .map(i -> i / to.rows() * from.rows() + i % to.rows()));
  }

  Constant toUnion(Constant value, CField member) {
    CRecord union = member.owner();
    if (member.isBitField()) {
      ObjectImage image = new ObjectImage(values, union);
      image.storeBits(0, member, value);
      return image.load(0, union);
    }
    Constant stored = values.toMemory(value, member.type());
    return member.size() == union.size()
        ? context.struct(stored)
        : values.padded(stored, member.size(), union.size());
  }

  /** Converts the leading scalars of one object, in order, to all those of another. */
  Constant convertElements(Constant value, CType from, CType to) {
    ObjectImage source = ObjectImage.holding(values, value, from);
    List<Slot> slots = slotsOf(from);
    return fill(
        to,
        (index, type) -> {
          checkArgument(index < slots.size(), "'%s' has fewer scalars than '%s'", from, to);
          Slot slot = slots.get(index);
          Constant scalar =
              slot.bitField == null
                  ? source.load(slot.offset, slot.type)
                  : source.loadBits(slot.offset, slot.bitField);
          return numbers.convert(scalar, slot.type, type);
        });
  }

  /** Converts one scalar to every scalar of an object. */
  Constant splatElements(Constant value, CType from, CType to) {
    return fill(to, (index, type) -> numbers.convert(value, from, type));
  }

  private Constant fill(CType type, BiFunction<Integer, CType, Constant> scalarAt) {
    ObjectImage image = new ObjectImage(values, type);
    List<Slot> slots = slotsOf(type);
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      if (slot.bitField == null) {
        image.store(slot.offset, scalarAt.apply(i, slot.type), slot.type);
      } else {
        image.storeBits(slot.offset, slot.bitField, scalarAt.apply(i, slot.type));
      }
    }
    return image.load(0, type);
  }

  private static List<Slot> slotsOf(CType type) {
    List<Slot> slots = new ArrayList<>();
    addSlots(slots, 0, type);
    return slots;
  }

  private static void addSlots(List<Slot> slots, long offset, CType type) {
    if (type.size() == 0) {
      return;
    }
    if (type instanceof CArray array) {
      addElements(
          slots,
          offset,
          array.elementType(),
          IntStream.range(0, (int) array.length().orElseThrow()));
    } else if (type instanceof CVector vector) {
      addElements(slots, offset, vector.elementType(), IntStream.range(0, vector.length()));
    } else if (type instanceof CMatrix matrix) {
      // HLSL counts a matrix's elements row by row, although it is stored by columns.
      IntStream rowMajor =
          IntStream.range(0, matrix.rows() * matrix.columns())
              .map(i -> i % matrix.columns() * matrix.rows() + i / matrix.columns());
      addElements(slots, offset, matrix.elementType(), rowMajor);
    } else if (type instanceof CRecord record && !record.isUnion() && !record.isPolymorphic()) {
      record.bases().forEach(base -> addSlots(slots, offset + base.offset(), base.type()));
      for (CField field : record.fields()) {
        if (!field.isBitField()) {
          addSlots(slots, offset + field.offset(), field.type());
        } else if (!field.isUnnamedBitField()) {
          slots.add(new Slot(offset, field.type(), field));
        }
      }
    } else {
      checkArgument(
          type instanceof CIntegral || type instanceof CFloat,
          "'%s' cannot be converted element by element",
          type);
      slots.add(new Slot(offset, type, null));
    }
  }

  private static void addElements(List<Slot> slots, long offset, CType element, IntStream indices) {
    indices.forEach(i -> addSlots(slots, offset + i * element.size(), element));
  }
}
