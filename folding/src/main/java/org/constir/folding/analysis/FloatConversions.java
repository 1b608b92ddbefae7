package org.constir.folding.analysis;

import static org.constir.folding.facts.Magnitudes.FINITE;
import static org.constir.folding.facts.Magnitudes.INFINITE;
import static org.constir.folding.facts.Magnitudes.NAN;
import static org.constir.folding.facts.Magnitudes.NORMAL;
import static org.constir.folding.facts.Magnitudes.NUMBER;
import static org.constir.folding.facts.Magnitudes.QUIET;
import static org.constir.folding.facts.Magnitudes.SIGNALING;
import static org.constir.folding.facts.Magnitudes.SUBNORMAL;
import static org.constir.folding.facts.Magnitudes.ZERO;
import static org.constir.folding.facts.Magnitudes.map;
import static org.constir.number.Rounding.TOWARD_NEGATIVE;
import static org.constir.number.Rounding.TOWARD_POSITIVE;

import org.constir.folding.KnownBits;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.FloatEstimate;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;

/** Carries estimates between formats, and between floats and integers. */
final class FloatConversions {
  private FloatConversions() {}

  /** Converts the numbers of an estimate, in any rounding mode. */
  static FloatEstimate convert(FloatEstimate x, FloatFormat to) {
    FloatFormat from = x.format();
    boolean exact = to.precision() >= from.precision() && to.maxExponent() >= from.maxExponent();
    boolean normalizes = exact && to.minExponent() <= from.minExponent() - from.precision();
    int ofSubnormal = normalizes ? NORMAL : exact ? SUBNORMAL | NORMAL : FINITE;
    int ofNormal = exact ? NORMAL : NUMBER;
    return FloatEstimate.of(
        to,
        map(x.positive(), ZERO, ofSubnormal, ofNormal, INFINITE),
        map(x.negative(), ZERO, ofSubnormal, ofNormal, INFINITE));
  }

  /** The bounds are rounded outward, so that they hold in any rounding mode. */
  static FloatEstimate fromInteger(
      Estimate integer, boolean signed, boolean nonNegative, FloatFormat format) {
    if (integer.isEmpty()) {
      return FloatEstimate.empty(format);
    }
    ApInt min = signed ? integer.range().signedMin() : integer.unsignedMin();
    ApInt max = signed ? integer.range().signedMax() : integer.unsignedMax();
    max = nonNegative && max.isNegative() ? ApInt.signedMax(max.width()) : max;
    return FloatEstimate.of(
            format, NORMAL | INFINITE | (integer.allowsZero() ? ZERO : 0), NORMAL | INFINITE)
        .atLeast(bound(min, signed, FloatEstimate.boundsFormat(format), TOWARD_NEGATIVE))
        .atMost(bound(max, signed, FloatEstimate.boundsFormat(format), TOWARD_POSITIVE));
  }

  private static ApFloat bound(ApInt value, boolean signed, FloatFormat format, Rounding rounding) {
    return (signed
            ? ApFloat.fromSigned(format, value, rounding)
            : ApFloat.fromUnsigned(format, value, rounding))
        .value();
  }

  private static boolean isIeeeEncoded(FloatFormat format) {
    return format != FloatFormat.X86_FP80 && format != FloatFormat.PPC_FP128;
  }

  /** Returns the floats whose encodings have some bits. */
  static FloatEstimate fromBits(KnownBits bits, FloatFormat format) {
    if (!isIeeeEncoded(format) || bits.isUnknown()) {
      return FloatEstimate.unknown(format);
    }
    int fractionWidth = format.precision() - 1;
    KnownBits fraction = bits.zeroExtendOrTruncate(fractionWidth);
    KnownBits exponent =
        bits.shiftRightLogical(fractionWidth).zeroExtendOrTruncate(format.exponentWidth());
    int byExponent =
        (exponent.ones().isZero() ? ZERO | SUBNORMAL : 0)
            | (exponent.zeros().isZero() ? INFINITE | NAN : 0)
            | (exponent.zeros().isAllOnes() || exponent.ones().isAllOnes() ? 0 : NORMAL);
    int byFraction =
        NORMAL
            | (fraction.ones().isZero() ? ZERO | INFINITE : 0)
            | (fraction.zeros().isAllOnes() ? 0 : SUBNORMAL)
            | (fraction.isNonNegative() ? 0 : QUIET)
            | (fraction.isNegative() || fraction.zeros().isAllOnes() ? 0 : SIGNALING);
    int magnitudes = byExponent & byFraction;
    return FloatEstimate.of(
        format, bits.isNegative() ? 0 : magnitudes, bits.isNonNegative() ? 0 : magnitudes);
  }

  /** Returns the bits that the encodings of some floats share. */
  static KnownBits toBits(FloatEstimate x) {
    FloatFormat format = x.format();
    int width = format.width();
    if (!isIeeeEncoded(format) || x.isEmpty()) {
      return KnownBits.unknown(width);
    }
    ApInt none = ApInt.zero(width);
    ApInt sign = ApInt.signedMin(width);
    ApInt fraction = ApInt.lowBitsSet(width, format.precision() - 1);
    ApInt exponent = sign.or(fraction).not();
    return new KnownBits(
        (x.negative() == 0 ? sign : none)
            .or(x.mayBe(~(ZERO | SUBNORMAL)) ? none : exponent)
            .or(x.mayBe(~(ZERO | INFINITE)) ? none : fraction),
        (x.positive() == 0 ? sign : none).or(x.mayBe(FINITE) ? none : exponent));
  }
}
