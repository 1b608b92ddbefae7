package org.constir.frontend.type;

import java.util.List;
import org.constir.type.Type;

/** A handle that only a language run time can look into, such as OpenCL's {@code event_t}. */
public final class COpaque extends CType {
  private final String name;
  private final Type irType;

  COpaque(Target target, String name, Type irType) {
    super(target, List.of(), name, irType);
    this.name = name;
    this.irType = irType;
  }

  private COpaque(COpaque original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.name = original.name;
    this.irType = original.irType;
  }

  /** Returns the type's name in the source language. */
  public String name() {
    return name;
  }

  @Override
  public long size() {
    return target().irSize(irType);
  }

  @Override
  public Type irType() {
    return irType;
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new COpaque(this, qualifiers, sugar);
  }
}
