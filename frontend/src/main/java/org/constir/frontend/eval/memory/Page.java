package org.constir.frontend.eval.memory;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** A run of bytes in the target's order, each with a mask of the bits that have a value. */
public final class Page {
  /**
   * A relocation: a stored value that is not a number until link time. Its bytes have no value of
   * their own.
   *
   * @param value a pointer into a block, or a member pointer
   * @param type the type that it was stored as
   */
  public record Link(Value value, CType type) {}

  public static final byte KNOWN = -1;

  private static final int SHORT_RUN = 64;
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final byte[] bytes;
  final byte[] known;

  /** The link that starts at each byte; null until there is one. */
  public @Nullable Link @Nullable [] links;

  private int lastAccess;

  Page(int size, boolean zeroed) {
    bytes = new byte[size];
    known = new byte[size];
    if (zeroed) {
      Arrays.fill(known, KNOWN);
    }
  }

  /** Notes an access, and returns whether it is likely to miss the processor's caches. */
  public boolean jumpsFarTo(int at) {
    if (Cost.fitsCache(bytes.length)) {
      return false;
    }
    int distance = Math.abs(at - lastAccess);
    lastAccess = at;
    return distance > 4 * SHORT_RUN;
  }

  public boolean isKnown(int at, int size) {
    return get(known, at, size) == -1L >>> (-size * Byte.SIZE);
  }

  public long knownBits(int at, int size, boolean bigEndian) {
    return ordered(get(known, at, size), size, bigEndian);
  }

  public long read(int at, int size, boolean bigEndian) {
    return ordered(get(bytes, at, size), size, bigEndian);
  }

  /** Drops a link of exactly these bytes, and returns whether no other can be in their way. */
  public boolean makeRoom(int at, int size) {
    Link link = link(at);
    if (links == null || link == null) {
      return links == null || isKnown(at, size);
    }
    if (link.type().size() != size) {
      return false;
    }
    links[at] = null;
    return true;
  }

  /** Stores a number where no link is in the way. */
  public void write(int at, int size, long bits, boolean bigEndian) {
    set(bytes, at, size, ordered(bits, size, bigEndian));
    set(known, at, size, KNOWN);
  }

  /** Stores a link where no other is in the way. */
  public void write(int at, int size, Link link) {
    set(known, at, size, 0);
    requireNonNull(links)[at] = link;
  }

  /** Copies bytes with their masks, but not their links. */
  void copy(int at, Page source, int sourceAt, int length) {
    System.arraycopy(source.bytes, sourceAt, bytes, at, length);
    System.arraycopy(source.known, sourceAt, known, at, length);
  }

  /** Sets some bytes to a value, or if not {@code hasValue} to none. */
  void fill(int at, int length, byte value, boolean hasValue) {
    fill(bytes, at, length, value);
    fill(known, at, length, hasValue ? KNOWN : 0);
    dropLinks(at, length);
  }

  /** By doubling, because a copy is fast even before HotSpot has compiled a loop. */
  private static void fill(byte[] array, int at, int length, byte value) {
    Arrays.fill(array, at, at + Math.min(length, SHORT_RUN), value);
    for (long done = SHORT_RUN; done < length; done *= 2) {
      System.arraycopy(array, at, array, at + (int) done, (int) Math.min(done, length - done));
    }
  }

  void dropLinks(int at, int length) {
    if (links != null) {
      Arrays.fill(links, at, at + length, null);
    }
  }

  private static long ordered(long bits, int size, boolean bigEndian) {
    return bigEndian ? Long.reverseBytes(bits) >>> (-size * Byte.SIZE) : bits;
  }

  private static long get(byte[] array, int at, int size) {
    if (size == Long.BYTES) {
      return (long) LONGS.get(array, at);
    } else if (size == Integer.BYTES) {
      return Integer.toUnsignedLong((int) INTS.get(array, at));
    }
    long bits = array[at] & 0xff;
    for (int i = 1; i < size; i++) {
      bits |= (array[at + i] & 0xffL) << (i * Byte.SIZE);
    }
    return bits;
  }

  private static void set(byte[] array, int at, int size, long bits) {
    if (size == Long.BYTES) {
      LONGS.set(array, at, bits);
    } else if (size == Integer.BYTES) {
      INTS.set(array, at, (int) bits);
    } else {
      array[at] = (byte) bits;
      for (int i = 1; i < size; i++) {
        array[at + i] = (byte) (bits >>> (i * Byte.SIZE));
      }
    }
  }

  public @Nullable Link link(int at) {
    return links == null ? null : links[at];
  }
}
