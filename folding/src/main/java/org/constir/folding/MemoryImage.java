package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.constir.type.Type;

/**
 * A constant as an object writer needs it: bytes, relocations, and which bytes are defined. An
 * image is immutable and thread-safe.
 */
public final class MemoryImage {
  /** The most bytes in one image. Take a larger constant in windows. */
  public static final int MAX_SIZE = 1 << 26;

  /** A relocation, and the constant that it came from. */
  record Field(Relocation relocation, Constant value) {}

  final DataLayout layout;
  final byte[] bytes;
  final BitSet defined = new BitSet();
  final NavigableMap<Long, Field> fields = new TreeMap<>();

  /**
   * Makes an image of undefined zeros, for an {@link ImageWriter} to fill before anyone sees it.
   */
  MemoryImage(DataLayout layout, long size) {
    checkArgument(
        size >= 0 && size <= MAX_SIZE,
        "an image of %s bytes is over the limit of %s",
        size,
        MAX_SIZE);
    this.layout = layout;
    this.bytes = new byte[(int) size];
  }

  /**
   * Returns the image of a constant's whole allocation, after folding. There is none if the type
   * has no fixed size, or if part of the value is neither a number nor a {@link Relocation}.
   *
   * @throws IllegalArgumentException if the allocation is larger than {@link #MAX_SIZE}
   */
  public static Optional<MemoryImage> of(Constant constant, DataLayout layout) {
    return layout.hasFixedSize(constant.type())
        ? of(constant, layout, 0, layout.allocSize(constant.type()))
        : Optional.empty();
  }

  /**
   * Returns the image of a window on a constant's allocation, in time that depends on the window
   * alone. Bytes outside the allocation are undefined. A relocation that the window cuts is
   * included, so its offset may be negative.
   *
   * @throws IllegalArgumentException if the window is larger than {@link #MAX_SIZE}
   */
  public static Optional<MemoryImage> of(
      Constant constant, DataLayout layout, long start, long size) {
    Rules rules = new Rules(new Rules.Settings(constant.context(), layout, null));
    return Optional.ofNullable(ImageWriter.write(rules, constant, start, size));
  }

  /** Returns the image with a copy of these bytes, all defined, and no relocations. */
  public static MemoryImage ofBytes(byte[] bytes, DataLayout layout) {
    MemoryImage image = new MemoryImage(layout, bytes.length);
    System.arraycopy(bytes, 0, image.bytes, 0, bytes.length);
    image.defined.set(0, bytes.length);
    return image;
  }

  /** Returns the number of bytes. */
  public int size() {
    return bytes.length;
  }

  /**
   * Returns a read-only view of the bytes, set to the target's byte order. Undefined bytes and
   * relocated fields are zero.
   */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(bytes).asReadOnlyBuffer().order(layout.byteOrder());
  }

  /** Returns a new mask of the bytes that are not padding, undef or poison. */
  public BitSet definedBytes() {
    return (BitSet) defined.clone();
  }

  /** Returns the relocations, by increasing offset. */
  public List<Relocation> relocations() {
    return fields.values().stream().map(Field::relocation).toList();
  }

  /**
   * Returns the constant of a type that the bytes from an offset hold. A number with no defined
   * byte is undef. There is none if a number would take in only part of a relocated field.
   *
   * @throws IllegalArgumentException if a value of the type does not fit there
   */
  public Optional<Constant> read(Context context, Type type, int offset) {
    checkArgument(
        offset >= 0 && layout.storeSize(type) <= bytes.length - offset,
        "%s does not fit at offset %s of %s bytes",
        type,
        offset,
        bytes.length);
    Rules rules = new Rules(new Rules.Settings(context, layout, null));
    return Optional.ofNullable(new ImageReader(rules, this).read(type, offset));
  }

  /** Returns the bytes in hex, and then each {@linkplain Relocation#toString relocation}. */
  @Override
  public String toString() {
    StringBuilder text = HexFormat.of().formatHex(new StringBuilder(bytes.length * 2), bytes);
    relocations().forEach(relocation -> text.append(' ').append(relocation));
    return text.toString();
  }
}
