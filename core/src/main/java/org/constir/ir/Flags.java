package org.constir.ir;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A set of promises that an operation makes, such as {@code nuw nsw}. By the language reference, a
 * broken promise gives poison. Equal sets are the same object.
 */
public final class Flags {
  private static final List<String> KEYWORDS =
      List.of("inbounds", "nusw", "nuw", "nsw", "exact", "disjoint", "nneg", "samesign");
  private static final Flags[] ALL =
      IntStream.range(0, 1 << KEYWORDS.size()).mapToObj(Flags::new).toArray(Flags[]::new);

  /** No promise. */
  public static final Flags NONE = ALL[0];

  /** A GEP stays within its object. This includes {@link #NUSW}. */
  public static final Flags INBOUNDS = ALL[1 | 2];

  /** A GEP's signed offset does not wrap the unsigned address. */
  public static final Flags NUSW = ALL[2];

  /** No unsigned wrap: on add, sub, mul, shl, trunc and GEP. */
  public static final Flags NUW = ALL[4];

  /** No signed wrap: on add, sub, mul, shl and trunc. */
  public static final Flags NSW = ALL[8];

  /** A division or a right shift discards nothing but zeros. */
  public static final Flags EXACT = ALL[16];

  /** The operands of an {@code or} have no set bit in common. */
  public static final Flags DISJOINT = ALL[32];

  /** The operand of a {@code zext} or {@code uitofp} is not negative. */
  public static final Flags NNEG = ALL[64];

  /** The operands of an {@code icmp} have the same sign. */
  public static final Flags SAMESIGN = ALL[128];

  final byte bits;
  // Made on first use. A race is harmless, because strings are immutable.
  private @Nullable String text;

  private Flags(int bits) {
    this.bits = (byte) bits;
  }

  static Flags fromBits(int bits) {
    return ALL[bits & 0xFF];
  }

  /** Returns the promises of either set. */
  public Flags with(Flags other) {
    return fromBits(bits | other.bits);
  }

  /** Returns the promises that both sets make. */
  public Flags intersect(Flags other) {
    return fromBits(bits & other.bits);
  }

  /** Returns whether this set makes every promise of the other. */
  public boolean contains(Flags other) {
    return (bits & other.bits) == other.bits;
  }

  /** Returns the keywords in LLVM's order, separated by spaces. */
  @Override
  public String toString() {
    String known = text;
    if (known == null) {
      known = spell();
      text = known;
    }
    return known;
  }

  private String spell() {
    int spelled = contains(INBOUNDS) ? bits & ~NUSW.bits : bits;
    return String.join(
        " ",
        IntStream.range(0, KEYWORDS.size())
            .filter(bit -> (spelled >> bit & 1) != 0)
            .mapToObj(KEYWORDS::get)
            .toList());
  }
}
