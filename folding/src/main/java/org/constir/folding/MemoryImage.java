package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.memory.Image;
import org.constir.folding.memory.ImageReader;
import org.constir.folding.memory.ImageWriter;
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

  private final Image image;

  private MemoryImage(Image image) {
    this.image = image;
  }

  private static int checkSize(long size) {
    checkArgument(
        size >= 0 && size <= MAX_SIZE,
        "an image of %s bytes is over the limit of %s",
        size,
        MAX_SIZE);
    return (int) size;
  }

  private static Rules rules(Context context, DataLayout layout) {
    return Books.open(new Settings(context, ModuleFacts.none(layout)));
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
    Image image = new Image(layout, checkSize(size), /* tracksDefinedBytes= */ true);
    return ImageWriter.write(rules(constant.context(), layout), constant, start, image)
        ? Optional.of(new MemoryImage(image))
        : Optional.empty();
  }

  /** Returns the image with a copy of these bytes, all defined, and no relocations. */
  public static MemoryImage ofBytes(byte[] bytes, DataLayout layout) {
    Image image = new Image(layout, checkSize(bytes.length), /* tracksDefinedBytes= */ false);
    image.bytes().put(bytes);
    return new MemoryImage(image);
  }

  /** Returns the number of bytes. */
  public int size() {
    return image.size();
  }

  /**
   * Returns a read-only view of the bytes, set to the target's byte order. Undefined bytes and
   * relocated fields are zero.
   */
  public ByteBuffer bytes() {
    return image.bytes().asReadOnlyBuffer().order(image.layout.byteOrder());
  }

  /** Returns a new mask of the bytes that are not padding, undef or poison. */
  public BitSet definedBytes() {
    return image.definedBytes(0, size());
  }

  /** Returns the relocations, by increasing offset. */
  public List<Relocation> relocations() {
    return image.fields().stream().map(Image.Field::relocation).toList();
  }

  /**
   * Returns the constant of a type that the bytes from an offset hold. A number with no defined
   * byte is undef. There is none if a number would take in only part of a relocated field. An
   * address of another context is {@linkplain Context#copy copied}, so a local one may be renamed.
   *
   * @throws IllegalArgumentException if a value of the type does not fit there
   */
  public Optional<Constant> read(Context context, Type type, int offset) {
    checkArgument(
        offset >= 0 && image.layout.storeSize(type) <= image.size() - offset,
        "%s does not fit at offset %s of %s bytes",
        type,
        offset,
        image.size());
    return Optional.ofNullable(
        new ImageReader(rules(context, image.layout), image).read(type, offset));
  }

  /** Returns the bytes in hex, and then each {@linkplain Relocation#toString relocation}. */
  @Override
  public String toString() {
    byte[] bytes = new byte[size()];
    image.bytes().get(bytes);
    StringBuilder text = new StringBuilder(HexFormat.of().formatHex(bytes));
    relocations().forEach(relocation -> text.append(' ').append(relocation));
    return text.toString();
  }
}
