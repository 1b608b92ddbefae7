package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.math.LongMath;
import java.util.List;
import org.constir.type.StructType;
import org.constir.type.Type;

/**
 * An {@code _Atomic} type. Its values are those of the plain type. In memory, a type small enough
 * for the target's atomic instructions is padded to a power of two and aligned to that.
 */
public final class CAtomic extends CType {
  private final CType value;

  CAtomic(CType value) {
    super(value.target(), List.of(value));
    checkType(
        value.isComplete()
            && value.qualifiers().isEmpty()
            && !(value instanceof CArray
                || value instanceof CAtomic
                || value instanceof CReference),
        "_Atomic cannot be applied to '%s'",
        value);
    this.value = value;
  }

  private CAtomic(CAtomic original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.value = original.value;
  }

  /** Returns the plain type. */
  public CType value() {
    return value;
  }

  @Override
  public long size() {
    return isPromoted() ? LongMath.ceilingPowerOfTwo(value.size()) : Math.max(value.size(), 1);
  }

  @Override
  public Type irType() {
    return value.irType();
  }

  @Override
  public Type memoryType() {
    long padding = size() - value.size();
    return padding == 0
        ? value.memoryType()
        : StructType.packed(List.of(value.memoryType(), IrStructs.bytes(padding)));
  }

  @Override
  int naturalAlignment() {
    return isPromoted() ? (int) size() : value.alignment();
  }

  private boolean isPromoted() {
    return value.size() != 0 && value.size() <= target().description.maxAtomicSize;
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CAtomic(this, qualifiers, sugar);
  }
}
