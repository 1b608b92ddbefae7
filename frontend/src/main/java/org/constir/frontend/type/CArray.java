package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.List;
import java.util.OptionalLong;
import org.constir.type.ArrayType;

/** An array of constant, variable or unknown length. Its qualifiers are those of its elements. */
public final class CArray extends CType {
  static final long UNSIZED = -1;
  static final long VARIABLE = -2;

  private final CType element;
  private final long length;
  private final long elementSize;

  CArray(CType element, long length) {
    super(element.target(), List.of(element), length);
    checkType(
        (element.isComplete() || element.hasVariableSize()) && !(element instanceof CReference),
        "an array cannot have elements of type '%s'",
        element);
    this.element = element;
    this.length = length;
    this.elementSize = element.isComplete() ? element.size() : 0;
    checkType(
        elementSize % element.alignment() == 0,
        "the size of array element '%s', %s, is not a multiple of its alignment, %s",
        element,
        elementSize,
        element.alignment());
    checkType(
        elementSize == 0 || length <= target().maxObjectSize() / elementSize,
        "an array of %s elements of type '%s' is too large",
        length,
        element);
  }

  private CArray(CArray original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.element = original.element;
    this.length = original.length;
    this.elementSize = original.elementSize;
  }

  /** Returns the element type, with its qualifiers. */
  public CType elementType() {
    return element;
  }

  /** Returns the number of elements, or nothing for {@code T[]} and {@code T[*]}. */
  public OptionalLong length() {
    return length >= 0 ? OptionalLong.of(length) : OptionalLong.empty();
  }

  @Override
  public Qualifiers qualifiers() {
    return element.qualifiers();
  }

  @Override
  public boolean isComplete() {
    return length >= 0 && element.isComplete();
  }

  @Override
  public long size() {
    if (!isComplete()) {
      throw incomplete();
    }
    return length * elementSize;
  }

  /** Returns the array of the elements' memory type; of length 0 if the length is unknown. */
  @Override
  public ArrayType irType() {
    return ArrayType.of(element.memoryType(), Math.max(length, 0));
  }

  boolean hasVariableLength() {
    return length == VARIABLE;
  }

  @Override
  boolean hasVariableSize() {
    return hasVariableLength() || (length >= 0 && element.hasVariableSize());
  }

  /** Returns the array of this length, constant or not, with other elements. */
  public CArray withElementType(CType other) {
    return new CArray(other, length);
  }

  @Override
  int naturalAlignment() {
    return element.alignment();
  }

  @Override
  int naturalPreferredAlignment() {
    return element.preferredAlignment();
  }

  @Override
  boolean hasExplicitAlignment() {
    return super.hasExplicitAlignment() || element.hasExplicitAlignment();
  }

  @Override
  CType withQualifiers(Qualifiers replacement) {
    return new CArray(element.withQualifiers(replacement), length)
        .variant(Qualifiers.NONE, sugar.under(replacement));
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CArray(this, qualifiers, sugar);
  }
}
