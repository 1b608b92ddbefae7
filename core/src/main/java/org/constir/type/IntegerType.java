package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.stream.IntStream;

/** An integer of a given width, such as {@code i32}. Operations have a sign; the type has none. */
public final class IntegerType extends Type {
  /** The greatest width, in bits. */
  public static final int MAX_WIDTH = 1 << 23;

  private static final IntegerType[] COMMON =
      IntStream.rangeClosed(1, 128).mapToObj(IntegerType::new).toArray(IntegerType[]::new);

  /** {@code i1}, the type of conditions. */
  public static final IntegerType I1 = of(1);

  /** {@code i8}. */
  public static final IntegerType I8 = of(8);

  /** {@code i16}. */
  public static final IntegerType I16 = of(16);

  /** {@code i32}. */
  public static final IntegerType I32 = of(32);

  /** {@code i64}. */
  public static final IntegerType I64 = of(64);

  /** {@code i128}. */
  public static final IntegerType I128 = of(128);

  private final int width;

  private IntegerType(int width) {
    super(width, List.of());
    this.width = width;
  }

  /** Returns the type of {@code width} bits, from 1 to {@link #MAX_WIDTH}. */
  public static IntegerType of(int width) {
    checkArgument(
        width >= 1 && width <= MAX_WIDTH, "integer width %s is not from 1 to %s", width, MAX_WIDTH);
    if (width <= COMMON.length) {
      return COMMON[width - 1];
    }
    return RecentTypes.get(width) instanceof IntegerType type && type.width == width
        ? type
        : RecentTypes.intern(width, new IntegerType(width));
  }

  /** Returns the number of bits. */
  public int width() {
    return width;
  }
}
