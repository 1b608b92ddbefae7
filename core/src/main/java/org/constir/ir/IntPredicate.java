package org.constir.ir;

import com.google.common.base.Ascii;

/** A comparison of integers or pointers. */
public enum IntPredicate implements ComparePredicate {
  /** Equal. */
  EQ,
  /** Not equal. */
  NE,
  /** Greater, unsigned. */
  UGT,
  /** Greater or equal, unsigned. */
  UGE,
  /** Less, unsigned. */
  ULT,
  /** Less or equal, unsigned. */
  ULE,
  /** Greater, signed. */
  SGT,
  /** Greater or equal, signed. */
  SGE,
  /** Less, signed. */
  SLT,
  /** Less or equal, signed. */
  SLE;

  private final String mnemonic = "icmp " + Ascii.toLowerCase(name());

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
    return switch (this) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      case ULE, SLE -> order <= 0;
    };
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
