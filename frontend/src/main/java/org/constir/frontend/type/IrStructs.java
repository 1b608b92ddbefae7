package org.constir.frontend.type;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Builds the IR structs whose elements lie where a record's fields do. */
final class IrStructs {
  /**
   * A record's IR type, and the element of each field that has one to itself.
   *
   * @param dense whether a value of the type has bits for every byte of the record
   */
  record Lowered(StructType type, Map<CField, Integer> indices, boolean dense) {}

  private record Part(long offset, Type type, @Nullable CField field) {}

  private IrStructs() {}

  static ArrayType bytes(long count) {
    return ArrayType.of(IntegerType.I8, count);
  }

  static Lowered lower(CRecord record, RecordLayout layout, boolean polymorphic) {
    Target target = record.target();
    List<Part> parts =
        record.isUnion() ? unionParts(target, layout) : structParts(layout, polymorphic);
    int irAlignment = 1;
    boolean packed = false;
    for (Part part : parts) {
      int partAlignment = target.irAlignment(part.type);
      packed |= part.offset % partAlignment != 0;
      irAlignment = Math.max(irAlignment, partAlignment);
    }
    packed |= layout.size() % irAlignment != 0;

    List<Type> elements = new ArrayList<>();
    Map<CField, Integer> indices = new HashMap<>();
    long end = 0;
    for (Part part : parts) {
      pad(elements, end, part.offset, packed ? 1 : target.irAlignment(part.type));
      if (part.field != null) {
        indices.put(part.field, elements.size());
      }
      elements.add(part.type);
      end = part.offset + target.irSize(part.type);
    }
    pad(elements, end, layout.size(), packed ? 1 : irAlignment);
    boolean dense =
        elements.stream().mapToLong(target::irSize).sum() == layout.size()
            && layout.bases().isEmpty()
            && indices.keySet().stream().allMatch(field -> isDense(field.type()));
    return new Lowered(
        packed ? StructType.packed(elements) : StructType.of(elements), indices, dense);
  }

  /** Spells out the gap between two offsets, unless aligning closes it. */
  private static void pad(List<Type> elements, long from, long to, int alignment) {
    if (Alignments.roundUp(from, alignment) != to) {
      elements.add(bytes(to - from));
    }
  }

  private static boolean isDense(CType type) {
    CType element = type.innermostElement();
    if (element instanceof CRecord record) {
      return record.definition().lowered.dense;
    }
    if (element instanceof CAtomic atomic) {
      return isDense(atomic.value());
    }
    if (element instanceof CComplex complex) {
      return isDense(complex.elementType());
    }
    if (element instanceof CMatrix matrix) {
      return isDense(matrix.elementType());
    }
    return element.target().layout().storeSize(element.memoryType()) == element.size();
  }

  /** A member with holes cannot stand for a union, or a value would lose other members' bytes. */
  private static List<Part> unionParts(Target target, RecordLayout layout) {
    return layout.fields().stream()
        .filter(field -> !field.isBitField() && isDense(field.type()))
        .map(field -> new Part(0, field.type().memoryType(), field))
        .max(
            Comparator.<Part>comparingInt(part -> target.irAlignment(part.type))
                .thenComparingLong(part -> target.irSize(part.type)))
        .stream()
        .toList();
  }

  private static List<Part> structParts(RecordLayout layout, boolean polymorphic) {
    List<Part> parts = new ArrayList<>();
    if (polymorphic) {
      parts.add(new Part(0, PointerType.PTR, null));
    }
    addParts(parts, layout, 0, true);
    return parts;
  }

  /** Bases are flattened, because a later member may sit in a base's tail padding. */
  private static void addParts(
      List<Part> parts, RecordLayout layout, long start, boolean outermost) {
    List<CRecord.Base> bases = new ArrayList<>(layout.bases());
    bases.sort(Comparator.comparingLong(CRecord.Base::offset));
    for (CRecord.Base base : bases) {
      if (base.type().isPolymorphic() && base.offset() != 0) {
        parts.add(new Part(start + base.offset(), PointerType.PTR, null));
      }
      addParts(parts, base.type().definition().layout, start + base.offset(), false);
    }
    long runStart = 0;
    long runEnd = -1;
    for (CField field : layout.fields()) {
      long offset = start + field.offset();
      if (!field.isBitField()) {
        parts.add(new Part(offset, field.type().memoryType(), outermost ? field : null));
        runEnd = -1;
      } else if (!field.isUnnamedBitField()) {
        // Bit-fields that share a byte or adjoin make one array.
        if (offset <= runEnd) {
          parts.remove(parts.size() - 1);
        } else {
          runStart = offset;
        }
        runEnd = offset + field.size();
        parts.add(new Part(runStart, bytes(runEnd - runStart), null));
      }
    }
  }
}
