package org.constir.folding.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.constir.folding.Relocation;
import org.constir.ir.Constant;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** The bytes of a constant, or of a window on one. */
public final class Image {
  /** A relocation, and the constant that it came from. */
  public record Field(Relocation relocation, Constant value) {}

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MARGIN = Long.BYTES;

  public final DataLayout layout;

  /** The bytes, with a margin on each side, so that a word may be moved whole at either end. */
  private final byte[] padded;

  private final int size;

  /** The bytes that are not padding, undef or poison; null if all count as defined. */
  private final @Nullable BitSet defined;

  private List<Field> fields = List.of();

  /** Makes zeros, which are undefined if the image keeps track of that. */
  public Image(DataLayout layout, int size, boolean tracksDefinedBytes) {
    this.layout = layout;
    this.padded = new byte[size + 3 * MARGIN];
    this.size = size;
    this.defined = tracksDefinedBytes ? new BitSet() : null;
  }

  public int size() {
    return size;
  }

  /** Returns a view of the bytes. */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(padded).slice(MARGIN, size);
  }

  /**
   * Writes an unsigned number that fits one to eight bytes over zeros, as far as the image shows.
   */
  void putWord(long at, int count, long number) {
    if (at < size && at + count > 0) {
      long bytes =
          layout.isBigEndian() ? Long.reverseBytes(number << -(count * Byte.SIZE)) : number;
      int aligned = ((int) at + MARGIN) & -Long.BYTES;
      int shift = (int) at * Byte.SIZE;
      WORDS.set(padded, aligned, wordAt(aligned) | bytes << shift);
      WORDS.set(
          padded, aligned + Long.BYTES, wordAt(aligned + Long.BYTES) | bytes >>> 1 >>> ~shift);
      markDefined(at, count);
    }
  }

  /** Reads a number of one to eight bytes. */
  long word(int at, int count) {
    int aligned = (at + MARGIN) & -Long.BYTES;
    int shift = at * Byte.SIZE;
    long bytes = wordAt(aligned) >>> shift | wordAt(aligned + Long.BYTES) << 1 << ~shift;
    int spare = -(count * Byte.SIZE);
    return (layout.isBigEndian() ? Long.reverseBytes(bytes) : bytes << spare) >>> spare;
  }

  /** Reads a number of any width. */
  ApInt bits(int at, int width) {
    return width <= Long.SIZE
        ? ApInt.ofUnsigned(width, word(at, (width + 7) / Byte.SIZE))
        : ApInt.fromBytes(width, padded, MARGIN + at, layout.byteOrder());
  }

  private long wordAt(int aligned) {
    return (long) WORDS.get(padded, aligned);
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
