package org.constir.folding.memory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.constir.folding.Relocation;
import org.constir.ir.Constant;
import org.constir.layout.DataLayout;
import org.jspecify.annotations.Nullable;

/** The bytes of a constant, or of a window on one. */
public final class Image {
  /** A relocation, and the constant that it came from. */
  public record Field(Relocation relocation, Constant value) {}

  public final DataLayout layout;
  public final byte[] bytes;

  /** The bytes that are not padding, undef or poison; null if all count as defined. */
  private final @Nullable BitSet defined;

  private List<Field> fields = List.of();

  /** Makes zeros, which are undefined if the image keeps track of that. */
  public Image(DataLayout layout, int size, boolean tracksDefinedBytes) {
    this.layout = layout;
    this.bytes = new byte[size];
    this.defined = tracksDefinedBytes ? new BitSet() : null;
  }

  public int size() {
    return bytes.length;
  }

  /** Returns a new mask of the defined bytes in a range. */
  public BitSet definedBytes(int at, int size) {
    if (defined != null) {
      return defined.get(at, at + size);
    }
    BitSet all = new BitSet();
    all.set(0, size);
    return all;
  }

  boolean isAnyDefined(int at, int size) {
    return defined == null || defined.get(at) || !definedBytes(at, size).isEmpty();
  }

  boolean isAllDefined(int at, int size) {
    return defined == null || definedBytes(at, size).cardinality() == size;
  }

  /** Marks the part of a range that the image shows. */
  void markDefined(long at, long size) {
    if (defined != null) {
      defined.set((int) Math.max(0, at), (int) Math.min(size(), at + size));
    }
  }

  /** Returns the relocated fields, by increasing offset. */
  public List<Field> fields() {
    return fields;
  }

  /** Adds a field that follows all the others. */
  void add(Field field) {
    if (fields.isEmpty()) {
      fields = new ArrayList<>(2);
    }
    fields.add(field);
  }

  /** Returns the last relocated field that has a byte in the range. */
  @Nullable Field fieldWithin(long at, int size) {
    int before = 0;
    for (int after = fields.size(); before < after; ) {
      int middle = (before + after) >>> 1;
      if (fields.get(middle).relocation.offset() < at + size) {
        before = middle + 1;
      } else {
        after = middle;
      }
    }
    Field last = before == 0 ? null : fields.get(before - 1);
    return last != null && last.relocation.offset() + last.relocation.size() > at ? last : null;
  }
}
