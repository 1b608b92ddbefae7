package org.constir.frontend.eval.memory;

import java.util.function.ObjLongConsumer;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.number.ApInt;

/** One {@code __builtin_bit_cast}. Only values have bits: padding has none, even if it is zero. */
public record BitCast(Meter meter, Contents result, long start) {

  public static boolean isAllowed(CType type) {
    return !Types.contains(
        type,
        part ->
            part instanceof CPointer
                || part instanceof CReference
                || part instanceof CMemberPointer
                || part.qualifiers().isVolatile()
                || (part instanceof CRecord record && record.isUnion()));
  }

  public void copyValue(Contents source, long sourceStart, CType type) {
    result.fill(start, start + type.size(), (byte) 0, false);
    walk(
        type,
        0,
        (scalar, at) ->
            result.copy(start + at, source, sourceStart + at, Scalars.storeSize(scalar), scalar),
        (field, at) -> {
          ApInt bits = Scalars.readBits(source, sourceStart + at, field);
          if (bits != null) {
            Scalars.writeBits(result, start + at, field, bits);
          }
        });
  }

  /** Only a byte may be left without a value. */
  public void checkValue(CType type) {
    walk(
        type,
        0,
        (scalar, at) -> {
          if (Scalars.read(result, start + at, scalar) == null
              && !scalar.unqualified().equals(type.target().charType().toUnsigned())) {
            throw new Failure(
                Kind.UNINITIALIZED, "a bit cast gives '%s' bits that have no value", scalar);
          }
        },
        (field, at) -> {});
  }

  /** Visits each scalar at its offset, and each bit-field at that of its record. */
  private void walk(
      CType declared,
      long offset,
      ObjLongConsumer<CType> scalars,
      ObjLongConsumer<CField> bitFields) {
    meter.work(Cost.SUBOBJECT);
    CType type = Types.plain(declared);
    if (type instanceof CRecord record) {
      record.bases().forEach(base -> walk(base.type(), offset + base.offset(), scalars, bitFields));
      for (CField field : record.fields()) {
        if (!field.isBitField()) {
          walk(field.type(), offset + field.offset(), scalars, bitFields);
        } else if (!field.isUnnamedBitField()) {
          meter.work(Cost.bitFieldCast(field.size()));
          bitFields.accept(field, offset);
        }
      }
    } else if (Types.isComposite(type)) {
      CType part = type instanceof CArray array ? array.elementType() : Types.lane(type);
      long count = type instanceof CArray array ? array.length().orElse(0) : Types.laneCount(type);
      for (long i = 0; i < count; i++) {
        walk(part, offset + i * part.size(), scalars, bitFields);
      }
    } else {
      meter.handle(type);
      scalars.accept(type, offset);
    }
  }
}
