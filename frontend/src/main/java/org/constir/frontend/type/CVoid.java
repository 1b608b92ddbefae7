package org.constir.frontend.type;

import java.util.List;
import org.constir.type.SpecialType;
import org.constir.type.Type;

/** The type {@code void}. It has no size, and alignment 1 as in GNU C. */
public final class CVoid extends CType {
  CVoid(Target target) {
    super(target, List.of());
  }

  private CVoid(CVoid original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
  }

  @Override
  public boolean isComplete() {
    return false;
  }

  @Override
  public long size() {
    throw incomplete();
  }

  @Override
  public Type irType() {
    return SpecialType.VOID;
  }

  @Override
  int naturalAlignment() {
    return 1;
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CVoid(this, qualifiers, sugar);
  }
}
