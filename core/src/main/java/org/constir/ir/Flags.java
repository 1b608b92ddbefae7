package org.constir.ir;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A set of promises that an operation makes, such as {@code nuw nsw}, or of fast-math flags. By the
 * language reference, a broken promise gives poison. Equal sets are the same object.
 *
 * <p>Fast-math flags go on float arithmetic, {@code fneg}, {@code fcmp}, {@code fptrunc} and {@code
 * fpext}, and on a {@code select} or a call whose result is made of floats.
 */
public final class Flags {
  /** How many bits a {@link #code} takes. */
  static final int CODE_WIDTH = 9;

  private static final List<String> KEYWORDS =
      List.of(
          "inbounds nusw nuw nsw exact disjoint nneg samesign reassoc nnan ninf nsz arcp contract afn"
              .split(" "));

  // No operation has both integer and fast-math flags. So the codes count through the sets of the
  // one kind and then of the other, and the mixtures share a code that no node has.
  private static final int INTEGER_SETS = 1 << 8;
  private static final int FAST_MATH_SETS = 1 << 7;
  private static final int MIXED_CODE = INTEGER_SETS + FAST_MATH_SETS - 1;
  private static final Flags[] BY_CODE =
      IntStream.range(0, MIXED_CODE).mapToObj(Flags::withCode).toArray(Flags[]::new);
  private static final Map<Integer, Flags> MIXED = new ConcurrentHashMap<>();

  /** No promise. */
  public static final Flags NONE = BY_CODE[0];

  /** A GEP stays within its object. This includes {@link #NUSW}. */
  public static final Flags INBOUNDS = named("inbounds").with(named("nusw"));

  /** A GEP's signed offset does not wrap the unsigned address. */
  public static final Flags NUSW = named("nusw");

  /** No unsigned wrap: on add, sub, mul, shl, trunc and GEP. */
  public static final Flags NUW = named("nuw");

  /** No signed wrap: on add, sub, mul, shl and trunc. */
  public static final Flags NSW = named("nsw");

  /** A division or a right shift discards nothing but zeros. */
  public static final Flags EXACT = named("exact");

  /** The operands of an {@code or} have no set bit in common. */
  public static final Flags DISJOINT = named("disjoint");

  /** The operand of a {@code zext} or {@code uitofp} is not negative. */
  public static final Flags NNEG = named("nneg");

  /** The operands of an {@code icmp} have the same sign. */
  public static final Flags SAMESIGN = named("samesign");

  /** Neither an operand nor the result is a NaN. */
  public static final Flags NNAN = named("nnan");

  /** Neither an operand nor the result is an infinity. */
  public static final Flags NINF = named("ninf");

  /** The sign of a zero operand or result does not matter. */
  public static final Flags NSZ = named("nsz");

  /** A division may become a product with the reciprocal. */
  public static final Flags ARCP = named("arcp");

  /** Operations may be fused, as a product and a sum into an {@code fma}. */
  public static final Flags CONTRACT = named("contract");

  /** A function may be approximated. */
  public static final Flags AFN = named("afn");

  /** Operations may be regrouped as if they were on real numbers. */
  public static final Flags REASSOC = named("reassoc");

  /** All seven fast-math flags. */
  public static final Flags FAST = BY_CODE[MIXED_CODE - 1];

  private static final Flags LIBERTIES = FAST.without(NNAN).without(NINF);

  /** What a node stores in place of a reference. */
  final short code;

  private final int bits;
  // Made on first use. A race is harmless, because strings are immutable.
  private @Nullable String text;

  private Flags(int bits, int code) {
    this.bits = bits;
    this.code = (short) code;
  }

  private static Flags withCode(int code) {
    return new Flags(code < INTEGER_SETS ? code : (code - INTEGER_SETS + 1) * INTEGER_SETS, code);
  }

  private static Flags named(String keyword) {
    return fromBits(1 << KEYWORDS.indexOf(keyword));
  }

  static Flags fromCode(int code) {
    return BY_CODE[code];
  }

  private static Flags fromBits(int bits) {
    if (bits < INTEGER_SETS) {
      return BY_CODE[bits];
    }
    return bits % INTEGER_SETS == 0
        ? BY_CODE[INTEGER_SETS - 1 + bits / INTEGER_SETS]
        : MIXED.computeIfAbsent(bits, mixture -> new Flags(mixture, MIXED_CODE));
  }

  /** Returns the promises of either set. */
  public Flags with(Flags other) {
    return fromBits(bits | other.bits);
  }

  /** Returns this set less the other. {@link #INBOUNDS} goes with the {@link #NUSW} in it. */
  public Flags without(Flags other) {
    return fromBits(bits & ~(other.contains(NUSW) ? other.bits | INBOUNDS.bits : other.bits));
  }

  /** Returns the promises that both sets make. */
  public Flags intersect(Flags other) {
    return fromBits(bits & other.bits);
  }

  /** Returns whether this set makes every promise of the other. */
  public boolean contains(Flags other) {
    return (bits & other.bits) == other.bits;
  }

  /**
   * Returns whether operands can break one of these flags, and so give poison. Of the fast-math
   * flags, only {@link #NNAN} and {@link #NINF} can be broken.
   */
  public boolean canCreatePoison() {
    return !LIBERTIES.contains(this);
  }

  /** Returns the keywords in LLVM's order, separated by spaces. */
  @Override
  public String toString() {
    String known = text;
    if (known == null) {
      known = this == FAST ? "fast" : spell();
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
