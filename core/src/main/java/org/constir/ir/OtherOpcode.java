package org.constir.ir;

import com.google.common.base.Ascii;

/** The operations that each have a class of node to themselves. */
public enum OtherOpcode implements Opcode {
  /** Address arithmetic. */
  GET_ELEMENT_PTR(ConstantKind.GET_ELEMENT_PTR),
  /** A choice of lanes from two vectors. */
  SHUFFLE_VECTOR(ConstantKind.SHUFFLE_VECTOR),
  /** One lane of a vector. */
  EXTRACT_ELEMENT(ConstantKind.EXTRACT_ELEMENT),
  /** A vector with one lane replaced. */
  INSERT_ELEMENT(ConstantKind.INSERT_ELEMENT),
  /** A float with its sign flipped. */
  FNEG(ConstantKind.FNEG),
  /** One of two values. */
  SELECT(ConstantKind.SELECT),
  /** One member of an aggregate. */
  EXTRACT_VALUE(ConstantKind.EXTRACT_VALUE),
  /** An aggregate with one member replaced. */
  INSERT_VALUE(ConstantKind.INSERT_VALUE);

  private final String mnemonic = Ascii.toLowerCase(name()).replace("_", "");
  private final ConstantKind kind;

  OtherOpcode(ConstantKind kind) {
    this.kind = kind;
  }

  @Override
  public Flags allowedFlags() {
    return switch (this) {
      case GET_ELEMENT_PTR -> Flags.INBOUNDS.with(Flags.NUW);
      case FNEG, SELECT -> Flags.FAST;
      default -> Flags.NONE;
    };
  }

  @Override
  public String mnemonic() {
    return mnemonic;
  }

  @Override
  public ConstantKind kind() {
    return kind;
  }

  @Override
  public boolean isLlvmConstant() {
    return switch (this) {
      case GET_ELEMENT_PTR, SHUFFLE_VECTOR, EXTRACT_ELEMENT, INSERT_ELEMENT -> true;
      default -> false;
    };
  }
}
