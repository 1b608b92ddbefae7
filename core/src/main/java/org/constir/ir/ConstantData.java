package org.constir.ir;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.constir.internal.Hashes;
import org.constir.internal.OutOfLine;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/**
 * An array or fixed vector of numbers, packed as bytes: strings and tables. The elements are
 * integers or floats of 8, 16, 32 or 64 bits, and not all zero.
 */
public final class ConstantData extends Node implements ConstantLiteral {
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  private final byte[] bytes;
  private final byte elementSize;

  private ConstantData(TypeInContext owner, int hash, byte[] bytes) {
    super(owner, hash, 0);
    this.bytes = bytes;
    this.elementSize = (byte) sizeOf(elementType());
  }

  /** Takes ownership of the bytes. */
  static ConstantData of(Context context, Type type, byte[] bytes) {
    long state = ConstantKind.DATA.seed(type);
    int at = 0;
    for (; at + Long.BYTES <= bytes.length; at += Long.BYTES) {
      state = Hashes.mix(state, (long) LONGS.get(bytes, at));
    }
    for (; at < bytes.length; at++) {
      state = Hashes.mix(state, bytes[at]);
    }
    int hash = Hashes.finish(state);
    return context.table.firstWithHash(hash) instanceof ConstantData found
            && found.matches(type, bytes)
        ? found
        : OutOfLine.get(
            () -> context.table.intern(new ConstantData(context.owner(type), hash, bytes)));
  }

  private boolean matches(Type type, byte[] otherBytes) {
    return type() == type && Arrays.equals(bytes, otherBytes);
  }

  @Override
  boolean isTwinOf(Node other) {
    return other instanceof ConstantData data && data.matches(type(), bytes);
  }

  private static VarHandle view(Class<?> arrayClass) {
    return MethodHandles.byteArrayViewVarHandle(arrayClass, LITTLE_ENDIAN);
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

  static long read(byte[] bytes, int size, int index) {
    int start = index * size;
    if (start <= bytes.length - Long.BYTES) {
      // One read for every size spares a branch that mixed work cannot predict.
      return (long) LONGS.get(bytes, start) & (-1L >>> -(size * Byte.SIZE));
    }
    long bits = 0;
    for (int i = start + size - 1; i >= start; i--) {
      bits = bits << Byte.SIZE | Byte.toUnsignedLong(bytes[i]);
    }
    return bits;
  }

  static void write(byte[] bytes, int size, int index, long bits) {
    switch (size) {
      case 1 -> bytes[index] = (byte) bits;
      case 2 -> SHORTS.set(bytes, index * 2, (short) bits);
      case 4 -> INTS.set(bytes, index * 4, (int) bits);
      default -> LONGS.set(bytes, index * 8, bits);
    }
  }

  /** Returns the type of each element. */
  public Type elementType() {
    return Elements.typeAt(type(), 0);
  }

  /** Returns the number of elements. */
  public int length() {
    return bytes.length >> Integer.numberOfTrailingZeros(elementSize);
  }

  /** Returns the bits of an element, extended with zeros. It makes no node. */
  public long bitsAt(int index) {
    return read(bytes, elementSize, Objects.checkIndex(index, length()));
  }

  /** Returns a read-only view of the elements, each little-endian whatever the target. */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(bytes).asReadOnlyBuffer().order(LITTLE_ENDIAN);
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.DATA;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitData(this);
  }
}
