package org.constir.ir;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;

import com.google.common.base.Ascii;

/** An operation on two values of one type that gives a third, lane by lane on vectors. */
public enum BinaryOpcode implements Opcode {
  /** Integer sum. */
  ADD(Family.COMMUTATIVE, Flags.NUW.with(Flags.NSW)),
  /** Integer difference. */
  SUB(Family.OTHER, Flags.NUW.with(Flags.NSW)),
  /** Integer product. */
  MUL(Family.COMMUTATIVE, Flags.NUW.with(Flags.NSW)),
  /** Unsigned quotient. */
  UDIV(Family.DIVISION, Flags.EXACT),
  /** Signed quotient, rounded toward zero. */
  SDIV(Family.DIVISION, Flags.EXACT),
  /** Unsigned remainder. */
  UREM(Family.DIVISION, Flags.NONE),
  /** Signed remainder, with the sign of the dividend. */
  SREM(Family.DIVISION, Flags.NONE),
  /** Left shift. */
  SHL(Family.SHIFT, Flags.NUW.with(Flags.NSW)),
  /** Right shift that fills with zeros. */
  LSHR(Family.SHIFT, Flags.EXACT),
  /** Right shift that fills with the sign. */
  ASHR(Family.SHIFT, Flags.EXACT),
  /** Bitwise and. */
  AND(Family.COMMUTATIVE, Flags.NONE),
  /** Bitwise or. */
  OR(Family.COMMUTATIVE, Flags.DISJOINT),
  /** Bitwise exclusive or. */
  XOR(Family.COMMUTATIVE, Flags.NONE),
  /** Floating-point sum. */
  FADD(Family.COMMUTATIVE, Flags.FAST),
  /** Floating-point difference. */
  FSUB(Family.OTHER, Flags.FAST),
  /** Floating-point product. */
  FMUL(Family.COMMUTATIVE, Flags.FAST),
  /** Floating-point quotient. */
  FDIV(Family.OTHER, Flags.FAST),
  /** Floating-point remainder, as C's {@code fmod}. */
  FREM(Family.OTHER, Flags.FAST);

  private enum Family {
    COMMUTATIVE,
    DIVISION,
    SHIFT,
    OTHER
  }

  private final String mnemonic = Ascii.toLowerCase(name());
  private final Family family;

  @SuppressWarnings("ImmutableEnumChecker") // Flags only cache their text.
  private final Flags allowedFlags;

  BinaryOpcode(Family family, Flags allowedFlags) {
    this.family = family;
    this.allowedFlags = allowedFlags;
  }

  /** Returns whether the operands are floats rather than integers. */
  public boolean isFloatingPoint() {
    return compareTo(FADD) >= 0; // They are declared last.
  }

  /** Returns whether swapping the operands leaves the result alone, NaN payloads aside. */
  public boolean isCommutative() {
    return family == Family.COMMUTATIVE;
  }

  /** Returns whether {@code (a op b) op c} is always {@code a op (b op c)}. */
  public boolean isAssociative() {
    return isCommutative() && !isFloatingPoint();
  }

  /** Returns whether this is an integer quotient or remainder. */
  public boolean isIntegerDivision() {
    return family == Family.DIVISION;
  }

  /** Returns whether this is one of the three shifts. */
  public boolean isShift() {
    return family == Family.SHIFT;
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
    return allowedFlags;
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
