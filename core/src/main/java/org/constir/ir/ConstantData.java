package org.constir.ir;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.constir.internal.Hashes;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/**
 * An array or fixed vector of numbers, packed as bytes: strings and tables. The elements are
 * integers or floats of 8, 16, 32 or 64 bits, and not all zero.
 */
public final class ConstantData extends Node implements ConstantLiteral {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  /** Padded with zeros to whole words, so that one aligned read serves elements of any size. */
  private final byte[] bytes;

  private final byte elementSize;
  private final byte padding;

  private ConstantData(TypeInContext owner, int hash, byte[] bytes) {
    super(owner, hash, Head.of(ConstantKind.DATA), 0);
    this.bytes = bytes;

    this.elementSize = (byte) sizeOf(elementType());
    this.padding = (byte) (bytes.length - Elements.count(type()) * elementSize);
  }

  /** Takes ownership of the bytes, which came from {@link #allocate}. */
  static ConstantData of(Context context, Type type, byte[] bytes) {
    long state = ConstantKind.DATA.seed(type);
    for (int at = 0; at < bytes.length; at += Long.BYTES) {
      state = Hashes.mix(state, (long) WORDS.get(bytes, at));
    }
    int hash = Hashes.finish(state);
    return context.table.firstWithHash(ConstantKind.DATA, hash) instanceof ConstantData found
            && found.matches(type, bytes)
        ? found
        : context.table.intern(new ConstantData(context.owner(type), hash, bytes));
  }

  private boolean matches(Type type, byte[] otherBytes) {
    return type() == type && Arrays.equals(bytes, otherBytes);
  }

  @Override
  boolean isTwinOf(Node other) {
    return other instanceof ConstantData data && data.matches(type(), bytes);
  }

  /** Returns whether elements of this type are packed. */
  public static boolean canHold(Type elementType) {
    return sizeOf(elementType) != 0;
  }

  /** Returns the size of a packed element, or 0 for a type that is not packed. */
  static int sizeOf(Type type) {
    int width =
        type instanceof IntegerType integer
            ? integer.width()
            : type instanceof FloatType real ? real.width() : 0;
    return width == 8 || width == 16 || width == 32 || width == 64 ? width / Byte.SIZE : 0;
  }

  /** Returns zeros with room for some bytes of elements. */
  static byte[] allocate(long size) {
    return new byte[Math.toIntExact((size + Long.BYTES - 1) & -Long.BYTES)];
  }

  static long read(byte[] bytes, int size, int index) {
    int start = index * size;
    long word = (long) WORDS.get(bytes, start & -Long.BYTES);
    return (word >>> (start * Byte.SIZE)) & (-1L >>> -(size * Byte.SIZE));
  }

  /** Sets an element that is still zero. */
  static void write(byte[] bytes, int size, int index, long bits) {
    int start = index * size;
    long moved = (bits & (-1L >>> -(size * Byte.SIZE))) << (start * Byte.SIZE);
    WORDS.set(bytes, start & -Long.BYTES, (long) WORDS.get(bytes, start & -Long.BYTES) | moved);
  }

  /** Returns the type of each element. */
  public Type elementType() {
    return Elements.typeAt(type(), 0);
  }

  /** Returns the number of elements. */
  public int length() {
    return (bytes.length - padding) >> Integer.numberOfTrailingZeros(elementSize);
  }

  /** Returns the bits of an element, extended with zeros. It makes no node. */
  public long bitsAt(int index) {
    return read(bytes, elementSize, Objects.checkIndex(index, length()));
  }

  /** Returns a read-only view of the elements, each little-endian whatever the target. */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(bytes)
        .slice(0, bytes.length - padding)
        .asReadOnlyBuffer()
        .order(LITTLE_ENDIAN);
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitData(this);
  }
}
