package org.constir.ir;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.ASHR;
import static org.constir.ir.BinaryOpcode.LSHR;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SDIV;
import static org.constir.ir.BinaryOpcode.SHL;
import static org.constir.ir.BinaryOpcode.SREM;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.UDIV;
import static org.constir.ir.BinaryOpcode.UREM;
import static org.constir.ir.BinaryOpcode.XOR;

import com.google.common.base.Ascii;

/** An operation on two values of one type that gives a third, lane by lane on vectors. */
public enum BinaryOpcode implements Opcode {
  /** Integer sum. */
  ADD,
  /** Integer difference. */
  SUB,
  /** Integer product. */
  MUL,
  /** Unsigned quotient. */
  UDIV,
  /** Signed quotient, rounded toward zero. */
  SDIV,
  /** Unsigned remainder. */
  UREM,
  /** Signed remainder, with the sign of the dividend. */
  SREM,
  /** Left shift. */
  SHL,
  /** Right shift that fills with zeros. */
  LSHR,
  /** Right shift that fills with the sign. */
  ASHR,
  /** Bitwise and. */
  AND,
  /** Bitwise or. */
  OR,
  /** Bitwise exclusive or. */
  XOR,
  /** Floating-point sum. */
  FADD,
  /** Floating-point difference. */
  FSUB,
  /** Floating-point product. */
  FMUL,
  /** Floating-point quotient. */
  FDIV,
  /** Floating-point remainder, as C's {@code fmod}. */
  FREM;

  private final String mnemonic = Ascii.toLowerCase(name());

  /** Returns whether the operands are floats rather than integers. */
  public boolean isFloatingPoint() {
    return this == FADD || this == FSUB || this == FMUL || this == FDIV || this == FREM;
  }

  /** Returns whether swapping the operands leaves the result alone, NaN payloads aside. */
  public boolean isCommutative() {
    return switch (this) {
      case ADD, MUL, AND, OR, XOR, FADD, FMUL -> true;
      default -> false;
    };
  }

  /** Returns whether {@code (a op b) op c} is always {@code a op (b op c)}. */
  public boolean isAssociative() {
    return isCommutative() && !isFloatingPoint();
  }

  /** Returns whether this is an integer quotient or remainder. */
  public boolean isIntegerDivision() {
    return this == UDIV || this == SDIV || this == UREM || this == SREM;
  }

  /** Returns whether this is one of the three shifts. */
  public boolean isShift() {
    return this == SHL || this == LSHR || this == ASHR;
  }

  /**
   * Checks what making this operation would check, apart from the operands' context.
   *
   * @throws IllegalArgumentException if the flags or the operands' types do not suit it
   */
  public void check(Flags flags, Constant left, Constant right) {
    TypeChecks.binary(this, Nodes.typeOf(left), Nodes.typeOf(right));
    TypeChecks.flags(this, flags);
  }

  @Override
  public Flags allowedFlags() {
    return switch (this) {
      case ADD, SUB, MUL, SHL -> Flags.NUW.with(Flags.NSW);
      case UDIV, SDIV, LSHR, ASHR -> Flags.EXACT;
      case OR -> Flags.DISJOINT;
      case FADD, FSUB, FMUL, FDIV, FREM -> Flags.FAST;
      default -> Flags.NONE;
    };
  }

  @Override
  public String mnemonic() {
    return mnemonic;
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.BINARY;
  }

  @Override
  public boolean isLlvmConstant() {
    return this == ADD || this == SUB || this == XOR;
  }
}
