package org.constir.frontend.type;

import java.util.List;
import org.constir.type.PointerType;

/** The type {@code nullptr_t}, represented as a {@code void *} that is always null. */
public final class CNullptr extends CType {
  CNullptr(Target target) {
    super(target, List.of());
  }

  private CNullptr(CNullptr original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
  }

  @Override
  public long size() {
    return target().irSize(irType());
  }

  @Override
  public PointerType irType() {
    return PointerType.PTR;
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CNullptr(this, qualifiers, sugar);
  }
}
