package org.constir.ir;

import static org.constir.ir.CastOpcode.BITCAST;
import static org.constir.ir.CastOpcode.INT_TO_PTR;
import static org.constir.ir.CastOpcode.PTR_TO_ADDR;
import static org.constir.ir.CastOpcode.PTR_TO_INT;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;

import com.google.common.base.Ascii;
import org.constir.type.Type;

/** A conversion to another type. All but {@link #BITCAST} work lane by lane on vectors. */
public enum CastOpcode implements Opcode {
  /** To a narrower integer. */
  TRUNC,
  /** To a wider integer, filling with zeros. */
  ZEXT,
  /** To a wider integer, filling with the sign. */
  SEXT,
  /** To a narrower float, rounding to nearest. */
  FP_TRUNC,
  /** To a wider float. */
  FP_EXT,
  /** From a float to an unsigned integer, toward zero; poison if out of range. */
  FP_TO_UI,
  /** From a float to a signed integer, toward zero; poison if out of range. */
  FP_TO_SI,
  /** From an unsigned integer to a float, rounding to nearest. */
  UI_TO_FP,
  /** From a signed integer to a float, rounding to nearest. */
  SI_TO_FP,
  /** From a pointer to its bits, truncated or extended with zeros. */
  PTR_TO_INT,
  /** From a pointer to its address, an integer of the index width. */
  PTR_TO_ADDR,
  /** From an integer, truncated or extended with zeros, to a pointer. */
  INT_TO_PTR,
  /** To another type of the same size, as if through memory. */
  BITCAST,
  /** To a pointer in another address space. */
  ADDR_SPACE_CAST;

  private final String mnemonic = Ascii.toLowerCase(name()).replace("_", "");

  /**
   * Checks what making this cast would check, apart from the operand's context.
   *
   * @throws IllegalArgumentException if the flags or the types do not suit it
   */
  public void check(Flags flags, Constant value, Type to) {
    TypeChecks.cast(this, Nodes.typeOf(value), to);
    TypeChecks.flags(this, flags);
  }

  @Override
  public Flags allowedFlags() {
    return switch (this) {
      case TRUNC -> Flags.NUW.with(Flags.NSW);
      case ZEXT, UI_TO_FP -> Flags.NNEG;
      case FP_TRUNC, FP_EXT -> Flags.FAST;
      default -> Flags.NONE;
    };
  }

  @Override
  public String mnemonic() {
    return mnemonic;
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.CAST;
  }

  @Override
  public boolean isLlvmConstant() {
    return switch (this) {
      case TRUNC, PTR_TO_INT, PTR_TO_ADDR, INT_TO_PTR, BITCAST, ADDR_SPACE_CAST -> true;
      default -> false;
    };
  }
}
