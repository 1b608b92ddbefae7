package org.constir.number;

import static org.constir.number.FloatEncoding.decode;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FP128;
import static org.constir.number.FloatFormat.PPC_FP128;
import static org.constir.number.Rounding.NEAREST_EVEN;

import java.math.BigInteger;

/**
 * Arithmetic on ppc_fp128, whose value is the sum of two doubles, the head and the tail. There may
 * be a gap between their bits, so the format has no one precision, and there is no one right
 * result. The results here are LLVM's, which come about in three ways:
 *
 * <ul>
 *   <li>Sums and products follow {@link PairFormulas}.
 *   <li>Quotients, remainders and fused products treat the format as one of 106 bits.
 *   <li>Conversions from and to integers use all that a pair can hold.
 * </ul>
 */
final class DoubleDouble extends WidenedArithmetic {
  static final DoubleDouble INSTANCE = new DoubleDouble();

  /** The tail of the largest value, which fills its 106 bits. */
  private static final double LARGEST_TAIL = 0x1.ffffffffffffep969;

  private DoubleDouble() {}

  static ApFloat pair(ApFloat head, ApFloat tail) {
    return new ApFloat(PPC_FP128, tail.word(0), head.word(0));
  }

  static ApFloat pair(ApFloat head) {
    return new ApFloat(PPC_FP128, 0, head.word(0));
  }

  static ApFloat head(ApFloat pair) {
    return ApFloat.fromBits(DOUBLE, pair.word(0));
  }

  static ApFloat tail(ApFloat pair) {
    return ApFloat.fromBits(DOUBLE, pair.word(1));
  }

  static ApFloat largest(boolean negative) {
    ApFloat largest = pair(ApFloat.of(Double.MAX_VALUE), ApFloat.of(LARGEST_TAIL));
    return negative ? largest.negate() : largest;
  }

  /**
   * Returns the pair of the same value whose head is that value rounded, as in any pair that
   * arithmetic gives. The tail of a zero, an infinity or a NaN has no meaning.
   */
  static ApFloat normalized(ApFloat value) {
    if (!value.isFinite() || value.isZero()) {
      return pair(head(value));
    }
    return tail(value).isFinite() ? split(Dyadic.of(value)) : pair(tail(value));
  }

  /** Returns the pair for a number that is the sum of two doubles, or else too large. */
  private static ApFloat split(Dyadic exact) {
    ApFloat head = exact.round(DOUBLE, NEAREST_EVEN).value();
    return head.isFinite()
        ? pair(head, exact.minus(Dyadic.of(head)).round(DOUBLE, NEAREST_EVEN).value())
        : pair(head);
  }

  /** The tails decide between equal heads. */
  static FloatOrder compare(ApFloat a, ApFloat b) {
    FloatOrder heads = head(a).compare(head(b));
    return heads == FloatOrder.EQUAL ? tail(a).compare(tail(b)) : heads;
  }

  /** Rounds to 106 bits. */
  @Override
  ApFloat widen(ApFloat value) {
    ApFloat pair = normalized(value);
    if (pair.isSignaling()) {
      // A conversion would make it quiet, and the operation would then raise no flag.
      ApInt payload = FloatEncoding.fraction(head(pair).convert(FP128));
      return ApFloat.nan(FP128, pair.isNegative(), /* signaling= */ true, payload);
    } else if (tail(pair).isZero()) {
      return head(pair).convert(FP128);
    }
    Dyadic exact = Dyadic.of(pair);
    int unit = exact.leadingExponent() - (PPC_FP128.precision() - 1);
    return exact.roundedTo(unit, NEAREST_EVEN).round(FP128, NEAREST_EVEN).value();
  }

  @Override
  ApFloat encode(FloatFormat format, Finite number) {
    ApFloat head = FloatEncoding.round(DOUBLE, number, NEAREST_EVEN).value();
    Finite rest = number.plus(decode(head).negatedIf(true), NEAREST_EVEN);
    return pair(head, FloatEncoding.round(DOUBLE, rest, NEAREST_EVEN).value());
  }

  @Override
  Rounded<ApFloat> narrowNonFinite(ApFloat value, FloatFormat format) {
    FloatStatus status = value.isSignaling() ? FloatStatus.INVALID : FloatStatus.OK;
    return new Rounded<>(pair(value.convert(DOUBLE).quieted()), status);
  }

  @Override
  public Rounded<ApFloat> add(ApFloat a, ApFloat b, Rounding rounding) {
    return PairFormulas.add(a, b, rounding);
  }

  @Override
  public Rounded<ApFloat> subtract(ApFloat a, ApFloat b, Rounding rounding) {
    return PairFormulas.subtract(a, b, rounding);
  }

  @Override
  public Rounded<ApFloat> multiply(ApFloat a, ApFloat b, Rounding rounding) {
    return PairFormulas.multiply(a, b, rounding);
  }

  @Override
  public Rounded<ApFloat> sqrt(ApFloat a, Rounding rounding) {
    ApFloat x = normalized(a);
    return x.isFinite() && !x.isNegative()
        ? Dyadic.of(x).sqrt(PPC_FP128.precision()).round(PPC_FP128, rounding)
        : super.sqrt(x, rounding);
  }

  @Override
  public Rounded<ApFloat> scaleB(ApFloat a, int power, Rounding rounding) {
    Rounded<ApFloat> head = head(a).scaleB(power, rounding);
    Rounded<ApFloat> tail = tail(a).scaleB(power, rounding);
    return head.status().isOverflow()
        ? super.scaleB(a, power, rounding)
        : new Rounded<>(pair(head.value(), tail.value()), head.status().union(tail.status()));
  }

  @Override
  public Rounded<ApFloat> roundToIntegral(ApFloat a, Rounding rounding) {
    ApFloat x = normalized(a);
    if (tail(x).isZero()) {
      Rounded<ApFloat> whole = head(x).roundToIntegral(rounding);
      return new Rounded<>(pair(whole.value()), whole.status());
    }
    Dyadic exact = Dyadic.of(x);
    ApFloat whole = split(exact.roundedTo(0, rounding));
    // A tail that is rounded away leaves its sign.
    boolean lostTail = head(whole).equals(head(x)) && tail(whole).isZero();
    return new Rounded<>(
        lostTail ? pair(head(x), tail(whole).copySign(tail(x))) : whole,
        exact.isMultipleOf(0) ? FloatStatus.OK : FloatStatus.INEXACT);
  }

  /** To nearest, a double or anything narrower comes from the head alone, as it does on PowerPC. */
  @Override
  public Rounded<ApFloat> convert(ApFloat a, FloatFormat target, Rounding rounding) {
    ApFloat x = normalized(a);
    if (tail(x).isZero()) {
      // Unlike ApFloat.convert, this makes a NaN quiet even if the target is DOUBLE.
      return SoftFloat.INSTANCE.convert(head(x), target, rounding);
    } else if (rounding == NEAREST_EVEN && target.width() <= DOUBLE.width()) {
      Rounded<ApFloat> head = head(x).convert(target, rounding);
      return new Rounded<>(head.value(), head.status().union(FloatStatus.INEXACT));
    }
    return Dyadic.of(x).round(target, rounding);
  }

  @Override
  public Rounded<ApInt> toInteger(ApFloat a, int width, boolean signed, Rounding rounding) {
    ApFloat x = normalized(a);
    if (tail(x).isZero()) {
      return SoftFloat.INSTANCE.toInteger(head(x), width, signed, rounding);
    }
    ApInt.checkWidth(width);
    Dyadic exact = Dyadic.of(x);
    BigInteger whole = exact.roundedTo(0, rounding).signedMagnitude();
    boolean fits =
        signed ? whole.bitLength() < width : whole.signum() >= 0 && whole.bitLength() <= width;
    return fits
        ? new Rounded<>(
            ApInt.of(width, whole), exact.isMultipleOf(0) ? FloatStatus.OK : FloatStatus.INEXACT)
        : SoftFloat.outOfRange(x.isNegative(), width, signed);
  }

  /** Keeps the 53 bits of the head, and the first 53 of what that leaves. */
  @Override
  public Rounded<ApFloat> fromInteger(
      FloatFormat format, boolean negative, ApInt magnitude, Rounding rounding) {
    Dyadic exact = new Dyadic(negative, magnitude.toUnsignedBigInteger(), 0);
    ApFloat head = exact.round(DOUBLE, NEAREST_EVEN).value();
    if (head.isFinite()) {
      int unit = exact.minus(Dyadic.of(head)).leadingExponent() - (DOUBLE.precision() - 1);
      ApFloat pair = split(exact.roundedTo(unit, rounding).withSign(/* negative= */ false));
      if (pair.isFinite()) {
        return new Rounded<>(
            negative ? pair.negate() : pair,
            exact.isMultipleOf(unit) ? FloatStatus.OK : FloatStatus.INEXACT);
      }
    }
    return exact.round(format, rounding);
  }

  /** A tail can take the value below a power of two, unless scaling the head to 1 would lose it. */
  @Override
  public int exponent(ApFloat a) {
    int ofHead = SoftFloat.INSTANCE.exponent(head(a));
    ApFloat tail = tail(a).scaleB(-ofHead);
    return tail.isFinite() && !tail.isZero() ? Dyadic.of(a).leadingExponent() : ofHead;
  }
}
