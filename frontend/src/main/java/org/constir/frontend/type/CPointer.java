package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.List;
import java.util.Optional;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;

/** A pointer to an object, a function or {@code void}, or one of Apple's block pointers. */
public final class CPointer extends CType {
  /** What Microsoft's keywords make of a pointer. Later releases may add constants at the end. */
  public enum Width {
    /** {@code __ptr32} or {@code __ptr32 __sptr}: 32 bits, which are sign-extended. */
    SIGNED_32,
    /** {@code __ptr32 __uptr}: 32 bits, which are zero-extended. */
    UNSIGNED_32,
    /** {@code __ptr64}. */
    FULL_64
  }

  private final CType pointee;
  private final boolean block;

  CPointer(CType pointee, boolean block) {
    super(pointee.target(), List.of(pointee), block);
    checkType(!(pointee instanceof CReference), "cannot point to reference type '%s'", pointee);
    this.pointee = pointee;
    this.block = block;
  }

  private CPointer(CPointer original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.pointee = original.pointee;
    this.block = original.block;
  }

  /** Returns the type pointed to, with its qualifiers. */
  public CType pointee() {
    return pointee;
  }

  /** Returns whether this is a {@linkplain CFunction#blockPointer block pointer}. */
  public boolean isBlock() {
    return block;
  }

  /** Returns the same kind of pointer, without qualifiers, to another type. */
  public CPointer withPointee(CType other) {
    checkType(!block || other instanceof CFunction, "a block cannot have type '%s'", other);
    return new CPointer(other, block);
  }

  /**
   * Returns this pointer with a width. As in Clang, one that is not the target's own puts the
   * pointee into an address space.
   *
   * @throws InvalidTypeException if the target has no such pointers
   */
  public CPointer withWidth(Width width) {
    return MicrosoftPointers.apply(this, width);
  }

  /** Returns the width that makes this differ from the target's other pointers, if any. */
  public Optional<Width> width() {
    return MicrosoftPointers.width(this);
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
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CPointer(this, qualifiers, sugar);
  }
}
