package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.constir.internal.Hashes;

/** A vector: fixed, like {@code <4 x i32>}, or scalable, like {@code <vscale x 4 x i32>}. */
public final class VectorType extends Type {
  private final Type elementType;
  private final int length;
  private final boolean scalable;

  private VectorType(Type elementType, int length, boolean scalable) {
    super(scalable ? -length : length, List.of(elementType));
    checkArgument(length > 0, "a vector needs at least one lane, not %s", length);
    checkArgument(
        elementType instanceof IntegerType
            || elementType instanceof FloatType
            || elementType instanceof PointerType,
        "a vector cannot hold %s",
        elementType);
    this.elementType = elementType;
    this.length = length;
    this.scalable = scalable;
  }

  /** Returns {@code <length x elementType>}, of integers, floats or pointers. */
  public static VectorType of(Type elementType, int length) {
    return of(elementType, length, false);
  }

  private static VectorType of(Type elementType, int length, boolean scalable) {
    long key = Hashes.pair(elementType.hashCode(), scalable ? Integer.MIN_VALUE + length : ~length);
    return RecentTypes.get(key) instanceof VectorType type
            && type.elementType == elementType
            && type.length == length
            && type.scalable == scalable
        ? type
        : RecentTypes.intern(key, new VectorType(elementType, length, scalable));
  }

  /** Returns {@code <vscale x length x elementType>}, of integers, floats or pointers. */
  public static VectorType scalable(Type elementType, int length) {
    return of(elementType, length, true);
  }

  /** Returns the type of each lane. */
  public Type elementType() {
    return elementType;
  }

  /** Returns the number of lanes; a scalable vector has {@code vscale} times as many. */
  public int length() {
    return length;
  }

  /** Returns the vector with as many lanes of another type. */
  public VectorType withElementType(Type type) {
    return type == elementType ? this : of(type, length, scalable);
  }

  /** Returns the vector like this one with another {@link #length}. */
  public VectorType withLength(int lanes) {
    return lanes == length ? this : of(elementType, lanes, scalable);
  }

  @Override
  public boolean isScalable() {
    return scalable;
  }
}
