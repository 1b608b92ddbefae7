package org.constir.ir;

import static org.constir.ir.IntPredicate.UGE;
import static org.constir.ir.IntPredicate.UGT;
import static org.constir.ir.IntPredicate.ULE;
import static org.constir.ir.IntPredicate.ULT;
import static org.constir.number.FloatOrder.EQUAL;
import static org.constir.number.FloatOrder.GREATER;
import static org.constir.number.FloatOrder.LESS;
import static org.constir.number.FloatOrder.UNORDERED;

import com.google.common.base.Ascii;
import java.util.Arrays;
import org.constir.number.FloatOrder;

/** A comparison of floats. Those that start with O are false for a NaN, and with U, true. */
public enum FloatPredicate implements ComparePredicate {
  /** Never. */
  FALSE,
  /** Equal. */
  OEQ(EQUAL),
  /** Greater. */
  OGT(GREATER),
  /** Greater or equal. */
  OGE(GREATER, EQUAL),
  /** Less. */
  OLT(LESS),
  /** Less or equal. */
  OLE(LESS, EQUAL),
  /** Less or greater. */
  ONE(LESS, GREATER),
  /** Neither is a NaN. */
  ORD(LESS, GREATER, EQUAL),
  /** Either is a NaN. */
  UNO(UNORDERED),
  /** Unordered or equal. */
  UEQ(UNORDERED, EQUAL),
  /** Unordered or greater. */
  UGT(UNORDERED, GREATER),
  /** Unordered, greater or equal. */
  UGE(UNORDERED, GREATER, EQUAL),
  /** Unordered or less. */
  ULT(UNORDERED, LESS),
  /** Unordered, less or equal. */
  ULE(UNORDERED, LESS, EQUAL),
  /** Not equal, as C's {@code !=}. */
  UNE(UNORDERED, LESS, GREATER),
  /** Always. */
  TRUE(UNORDERED, LESS, GREATER, EQUAL);

  private final String mnemonic = "fcmp " + Ascii.toLowerCase(name());

  /** A bit for each order for which the predicate holds. */
  private final int accepted;

  FloatPredicate(FloatOrder... accepted) {
    this.accepted = Arrays.stream(accepted).mapToInt(FloatPredicate::bit).sum();
  }

  @SuppressWarnings("EnumOrdinal") // The bits are never stored outside this class.
  private static int bit(FloatOrder order) {
    return 1 << order.ordinal();
  }

  /** Returns the answer for operands in this order. */
  public boolean holdsFor(FloatOrder order) {
    return (accepted & bit(order)) != 0;
  }

  @Override
  public FloatPredicate swapped() {
    return switch (this) {
      case OGT -> OLT;
      case OGE -> OLE;
      case OLT -> OGT;
      case OLE -> OGE;
      case UGT -> ULT;
      case UGE -> ULE;
      case ULT -> UGT;
      case ULE -> UGE;
      default -> this;
    };
  }

  @Override
  public FloatPredicate negated() {
    return Arrays.stream(values())
        .filter(p -> p.accepted == TRUE.accepted - accepted)
        .findAny()
        .orElseThrow();
  }

  @Override
  public Flags allowedFlags() {
    return Flags.FAST;
  }

  @Override
  public String mnemonic() {
    return mnemonic;
  }
}
