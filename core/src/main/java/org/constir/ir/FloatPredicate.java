package org.constir.ir;

import static org.constir.number.FloatOrder.EQUAL;
import static org.constir.number.FloatOrder.GREATER;
import static org.constir.number.FloatOrder.LESS;
import static org.constir.number.FloatOrder.UNORDERED;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Arrays;
import java.util.Set;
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
  private final ImmutableSet<FloatOrder> accepted;

  FloatPredicate(FloatOrder... accepted) {
    this.accepted = Sets.immutableEnumSet(Arrays.asList(accepted));
  }

  /** Returns the answer for operands in this order. */
  public boolean holdsFor(FloatOrder order) {
    return accepted.contains(order);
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
    return accepting(Sets.difference(TRUE.accepted, accepted));
  }

  private static FloatPredicate accepting(Set<FloatOrder> orders) {
    return Arrays.stream(values()).filter(p -> p.accepted.equals(orders)).findAny().orElseThrow();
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
