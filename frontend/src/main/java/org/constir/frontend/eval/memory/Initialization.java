package org.constir.frontend.eval.memory;

import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;

/** Tells whether an object has a value. Its padding need not have one. */
public final class Initialization {
  private Initialization() {}

  /** Returns whether every scalar in an object has a value of its type. */
  public static boolean isComplete(Contents contents, long offset, CType declared, boolean strict) {
    CType type = Types.plain(declared);
    if (!type.isComplete()) {
      return true;
    }
    long end = offset + type.size();
    long unknown = contents.firstUnknown(offset, end);
    if (unknown == end) {
      return true;
    } else if (type instanceof CArray array) {
      long stride = array.elementType().size();
      while (unknown < end) {
        long element = unknown - (unknown - offset) % stride;
        if (!isComplete(contents, element, array.elementType(), strict)) {
          return false;
        }
        unknown = contents.firstUnknown(element + stride, end);
      }
      return true;
    } else if (!(type instanceof CRecord record)) {
      return Scalars.read(contents, offset, type) != null;
    } else if (record.isUnion()) {
      // In C a union is its bytes, whichever member they were stored through.
      return contents
              .activeMember(offset, record)
              .map(member -> isComplete(contents, offset, member, strict))
              .orElse(strict || record.fields().isEmpty())
          || (!strict && (contents.knownBits(offset) != 0 || contents.link(offset) != null));
    } else {
      return record.bases().stream()
              .allMatch(base -> isComplete(contents, offset + base.offset(), base.type(), strict))
          && record.fields().stream()
              .allMatch(
                  field ->
                      field.isUnnamedBitField() || isComplete(contents, offset, field, strict));
    }
  }

  public static boolean isComplete(Contents contents, long record, CField field, boolean strict) {
    return field.isBitField()
        ? Scalars.readBits(contents, record, field) != null
        : isComplete(contents, record + field.offset(), field.type(), strict);
  }
}
