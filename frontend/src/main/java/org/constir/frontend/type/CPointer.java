package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.List;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;

/** A pointer to an object, a function or {@code void}. */
public final class CPointer extends CType {
  private final CType pointee;

  CPointer(CType pointee) {
    super(pointee.target(), List.of(pointee));
    checkType(!(pointee instanceof CReference), "cannot point to reference type '%s'", pointee);
    this.pointee = pointee;
  }

  private CPointer(CPointer original, Qualifiers qualifiers, int typedefAlignment) {
    super(original, qualifiers, typedefAlignment);
    this.pointee = original.pointee;
  }

  /** Returns the type pointed to, with its qualifiers. */
  public CType pointee() {
    return pointee;
  }

  /** Returns the IR address space that this points into. */
  public int addressSpace() {
    return pointee.qualifiers().addressSpace();
  }

  @Override
  public long size() {
    return target().pointerSize(addressSpace());
  }

  @Override
  public PointerType irType() {
    return PointerType.of(addressSpace());
  }

  /** Returns the IR pointer, or an integer where C's pointer is wider than the data layout's. */
  @Override
  public Type memoryType() {
    return size() == target().irSize(irType())
        ? irType()
        : IntegerType.of((int) size() * Byte.SIZE);
  }

  @Override
  CType variant(Qualifiers qualifiers, int typedefAlignment) {
    return new CPointer(this, qualifiers, typedefAlignment);
  }

  @Override
  boolean hasShapeOf(CType other) {
    return other instanceof CPointer that && pointee.equals(that.pointee);
  }

  @Override
  int shapeHash() {
    return 31 * pointee.hashCode() + 4;
  }
}
