package org.constir.ir;

import com.google.common.base.Ascii;

/** A comparison of integers or pointers. */
public enum IntPredicate implements ComparePredicate {
  /** Equal. */
  EQ(0b010),
  /** Not equal. */
  NE(0b101),
  /** Greater, unsigned. */
  UGT(0b100),
  /** Greater or equal, unsigned. */
  UGE(0b110),
  /** Less, unsigned. */
  ULT(0b001),
  /** Less or equal, unsigned. */
  ULE(0b011),
  /** Greater, signed. */
  SGT(0b100),
  /** Greater or equal, signed. */
  SGE(0b110),
  /** Less, signed. */
  SLT(0b001),
  /** Less or equal, signed. */
  SLE(0b011);

  private final String mnemonic = "icmp " + Ascii.toLowerCase(name());

  /** Whether it holds for greater, equal and less, from the high bit down. */
  private final int orders;

  IntPredicate(int orders) {
    this.orders = orders;
  }

  /** Returns whether this is {@link #EQ} or {@link #NE}. */
  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  /** Returns whether this orders its operands as signed numbers. */
  public boolean isSigned() {
    return compareTo(SGT) >= 0;
  }

  /** Returns the answer, given the operands' order as a {@code compareTo} result. */
  public boolean holdsFor(int order) {
    return (orders >> (Integer.signum(order) + 1) & 1) != 0;
  }

  @Override
  public IntPredicate swapped() {
    return switch (this) {
      case EQ, NE -> this;
      case UGT -> ULT;
      case UGE -> ULE;
      case ULT -> UGT;
      case ULE -> UGE;
      case SGT -> SLT;
      case SGE -> SLE;
      case SLT -> SGT;
      case SLE -> SGE;
    };
  }

  @Override
  public IntPredicate negated() {
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case UGT -> ULE;
      case UGE -> ULT;
      case ULT -> UGE;
      case ULE -> UGT;
      case SGT -> SLE;
      case SGE -> SLT;
      case SLT -> SGE;
      case SLE -> SGT;
    };
  }

  @Override
  public Flags allowedFlags() {
    return Flags.SAMESIGN;
  }

  @Override
  public String mnemonic() {
    return mnemonic;
  }
}
