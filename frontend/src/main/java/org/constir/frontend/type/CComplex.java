package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.List;
import org.constir.type.StructType;

/** A {@code _Complex} floating or integer type, represented as {@code { real, imaginary }}. */
public final class CComplex extends CType {
  private final CType element;

  CComplex(CType element) {
    super(element.target(), List.of(element.unqualified()));
    boolean integer = element instanceof CInteger type && !type.isBool() && !type.isBitPrecise();
    checkType(integer || element instanceof CFloat, "'_Complex %s' is invalid", element);
    this.element = element.unqualified();
  }

  private CComplex(CComplex original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.element = original.element;
  }

  /** Returns the type of each part: a {@link CFloat} or a {@link CInteger}. */
  public CType elementType() {
    return element;
  }

  @Override
  public long size() {
    return 2 * element.size();
  }

  @Override
  public StructType irType() {
    return StructType.of(element.irType(), element.irType());
  }

  @Override
  int naturalAlignment() {
    return element.naturalAlignment();
  }

  @Override
  int naturalPreferredAlignment() {
    return element.naturalPreferredAlignment();
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CComplex(this, qualifiers, sugar);
  }
}
