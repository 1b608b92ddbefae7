package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.constir.internal.Hashes;

/** An array, such as {@code [4 x i32]}. */
public final class ArrayType extends Type {
  private final Type elementType;
  private final long length;
  private final boolean sized;
  private final boolean scalable;

  private ArrayType(Type elementType, long length) {
    super(length, List.of(elementType));
    this.elementType = elementType;
    this.length = length;
    this.sized = elementType.isSized();
    this.scalable = elementType.isScalable();
  }

  /** Returns {@code [length x elementType]}. */
  public static ArrayType of(Type elementType, long length) {
    checkArgument(length >= 0, "array length %s is negative", length);
    checkArgument(canBeMember(elementType), "an array cannot hold %s", elementType);
    long key = Hashes.pair(elementType.hashCode(), (int) length);
    return RecentTypes.get(key) instanceof ArrayType type
            && type.elementType == elementType
            && type.length == length
        ? type
        : RecentTypes.intern(key, new ArrayType(elementType, length));
  }

  static boolean canBeMember(Type type) {
    return !(type instanceof SpecialType || type instanceof FunctionType);
  }

  /** Returns the type of each element. */
  public Type elementType() {
    return elementType;
  }

  /** Returns the number of elements. */
  public long length() {
    return length;
  }

  @Override
  public boolean isSized() {
    return sized;
  }

  @Override
  public boolean isScalable() {
    return scalable;
  }
}
