package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.List;
import org.constir.type.PointerType;

/** A C++ reference, represented as the address of what it refers to. */
public final class CReference extends CType {
  private final CType referent;
  private final boolean rvalue;

  CReference(CType referent, boolean rvalue) {
    super(referent.target(), List.of(referent), rvalue);
    checkType(!(referent instanceof CVoid), "cannot form a reference to '%s'", referent);
    this.referent = referent;
    this.rvalue = rvalue;
  }

  private CReference(CReference original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.referent = original.referent;
    this.rvalue = original.rvalue;
  }

  /** Returns the type referred to, with its qualifiers. */
  public CType referent() {
    return referent;
  }

  /** Returns whether this is {@code T &&} rather than {@code T &}. */
  public boolean isRvalue() {
    return rvalue;
  }

  @Override
  public long size() {
    return target().irSize(irType());
  }

  @Override
  public PointerType irType() {
    return PointerType.of(referent.qualifiers().addressSpace());
  }

  @Override
  CType withQualifiers(Qualifiers replacement) {
    return this;
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CReference(this, qualifiers, sugar);
  }
}
