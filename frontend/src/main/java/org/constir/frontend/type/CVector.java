package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.math.IntMath;
import com.google.common.math.LongMath;
import java.util.List;
import org.constir.type.VectorType;

/** A SIMD vector of integers or floats. Its size is rounded up to a power of two. */
public final class CVector extends CType {
  /** The most lanes that a vector, or elements that a matrix, may have. */
  public static final int MAX_LENGTH = 1 << 20;

  private final CType element;
  private final int length;
  private final boolean extended;

  CVector(CType element, int length, boolean extended) {
    super(element.target(), List.of(element.unqualified()), length, extended);
    checkType(isLane(element), "a vector cannot have elements of type '%s'", element);
    checkType(
        length > 0 && length <= MAX_LENGTH,
        "a vector of '%s' has between 1 and %s elements, not %s",
        element,
        MAX_LENGTH,
        length);
    this.element = element.unqualified();
    this.length = length;
    this.extended = extended;
  }

  private CVector(CVector original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.element = original.element;
    this.length = original.length;
    this.extended = original.extended;
  }

  /** Returns whether values of the type fill a power of two of bytes, or are floats. */
  static boolean isLane(CType type) {
    return type instanceof CFloat
        || (type instanceof CInteger integer
            && integer.width() >= 8
            && IntMath.isPowerOfTwo(integer.width()));
  }

  /** Returns the type of each lane: a {@link CInteger} or a {@link CFloat}. */
  public CType elementType() {
    return element;
  }

  /** Returns the number of lanes. */
  public int length() {
    return length;
  }

  /** Returns whether this is an {@code ext_vector_type}, to which scalars convert by a splat. */
  public boolean isExtended() {
    return extended;
  }

  @Override
  public long size() {
    return LongMath.ceilingPowerOfTwo(length * element.size());
  }

  @Override
  public VectorType irType() {
    return VectorType.of(element.irType(), length);
  }

  @Override
  int naturalAlignment() {
    return (int) Math.min(size(), target().description.maxVectorAlignment);
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CVector(this, qualifiers, sugar);
  }
}
