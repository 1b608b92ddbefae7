package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.List;
import org.constir.type.ArrayType;
import org.constir.type.VectorType;

/** A matrix of Clang's extension: a flat column-major vector as a value, an array in memory. */
public final class CMatrix extends CType {
  private final CType element;
  private final int rows;
  private final int columns;

  CMatrix(CType element, int rows, int columns) {
    super(element.target(), List.of(element.unqualified()), rows, columns);
    checkType(CVector.isLane(element), "a matrix cannot have elements of type '%s'", element);
    checkType(
        rows > 0 && columns > 0 && (long) rows * columns <= CVector.MAX_LENGTH,
        "a matrix of '%s' has between 1 and %s elements, not %s by %s",
        element,
        CVector.MAX_LENGTH,
        rows,
        columns);
    this.element = element.unqualified();
    this.rows = rows;
    this.columns = columns;
  }

  private CMatrix(CMatrix original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.element = original.element;
    this.rows = original.rows;
    this.columns = original.columns;
  }

  /** Returns the type of each element: a {@link CInteger} or a {@link CFloat}. */
  public CType elementType() {
    return element;
  }

  /** Returns the number of rows. */
  public int rows() {
    return rows;
  }

  /** Returns the number of columns. */
  public int columns() {
    return columns;
  }

  @Override
  public long size() {
    return element.size() * rows * columns;
  }

  @Override
  public VectorType irType() {
    return VectorType.of(element.irType(), rows * columns);
  }

  @Override
  public ArrayType memoryType() {
    return ArrayType.of(element.irType(), (long) rows * columns);
  }

  @Override
  int naturalAlignment() {
    return element.alignment();
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CMatrix(this, qualifiers, sugar);
  }
}
