package org.constir.frontend.type;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps two subobjects of one class at different addresses. Only an empty base can overlap another
 * part of a class, so every clash involves one.
 */
final class EmptySubobjects {
  private final List<CRecord.Base> placed = new ArrayList<>();

  void add(CRecord.Base base) {
    placed.add(base);
  }

  /** Returns whether a base or field of this type may start at {@code offset}. */
  boolean allow(CType type, long offset) {
    for (CRecord.Base base : placed) {
      if (clashes(base.type(), type, base.offset() - offset)
          || (type instanceof CRecord record
              && clashes(record, base.type(), offset - base.offset()))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether {@code part} is empty and, put at {@code offset}, meets its like in {@code
   * whole}.
   */
  private static boolean clashes(CRecord part, CType whole, long offset) {
    return part.definition().traits.empty()
        && (holds(whole, part, offset)
            || part.bases().stream()
                .anyMatch(base -> clashes(base.type(), whole, offset + base.offset())));
  }

  private static boolean holds(CType whole, CRecord part, long offset) {
    if (offset < 0 || !whole.isComplete() || offset >= whole.size()) {
      return false;
    }
    if (whole instanceof CArray array) {
      return holds(array.elementType(), part, offset % array.elementType().size());
    }
    return whole instanceof CRecord record
        && ((offset == 0 && record.hasShapeOf(part))
            || record.bases().stream()
                .anyMatch(base -> holds(base.type(), part, offset - base.offset()))
            || record.fields().stream()
                .anyMatch(field -> holds(field.type(), part, offset - field.offset())));
  }
}
