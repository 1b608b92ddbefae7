package org.constir.number;

import static org.constir.number.FloatEncoding.decode;

import org.constir.internal.DontInline;

/**
 * Arithmetic for every IEEE format and rounding mode. Each operation settles NaNs and infinities,
 * computes the result on {@link Finite} numbers, and rounds it once. IEEE 754 leaves the bits of a
 * NaN result open; they are LLVM's here.
 */
final class SoftFloat implements Arithmetic {
  static final SoftFloat INSTANCE = new SoftFloat();

  /** A power of two that takes any finite value out of any format's range. */
  private static final int SATURATING_SCALE = 1 << 16;

  /** More than the bits in the widest product. */
  private static final int FAR = 2 * Finite.BITS;

  private SoftFloat() {}

  @Override
  public Rounded<ApFloat> round(FloatFormat format, Finite exact, Rounding rounding) {
    return FloatEncoding.round(format, exact, rounding);
  }

  @Override
  public Rounded<ApFloat> add(ApFloat a, ApFloat b, Rounding rounding) {
    return sum(a, b, /* subtracts= */ false, rounding);
  }

  @Override
  public Rounded<ApFloat> subtract(ApFloat a, ApFloat b, Rounding rounding) {
    return sum(a, b, /* subtracts= */ true, rounding);
  }

  @DontInline
  private Rounded<ApFloat> sum(ApFloat a, ApFloat b, boolean subtracts, Rounding rounding) {
    if (a.isFinite() && b.isFinite()) {
      return round(a.format(), decode(a).plus(decode(b).negatedIf(subtracts), rounding), rounding);
    } else if (a.isNaN() || b.isNaN()) {
      return firstNaN(a, b);
    }
    ApFloat addend = subtracts ? b.negate() : b;
    return addend.equals(a.negate())
        ? invalid(a.format())
        : Rounded.exact(a.isFinite() ? addend : a);
  }

  @Override
  @DontInline
  public Rounded<ApFloat> multiply(ApFloat a, ApFloat b, Rounding rounding) {
    if (a.isFinite() && b.isFinite()) {
      return round(a.format(), decode(a).times(decode(b)), rounding);
    } else if (a.isNaN() || b.isNaN()) {
      return firstNaN(a, b);
    }
    return a.isZero() || b.isZero() ? invalid(a.format()) : Rounded.exact(signedInfinity(a, b));
  }

  @Override
  @DontInline
  public Rounded<ApFloat> divide(ApFloat a, ApFloat b, Rounding rounding) {
    FloatFormat format = a.format();
    if (a.isNaN() || b.isNaN()) {
      return firstNaN(a, b);
    }
    if (a.isInfinite()) {
      return b.isInfinite() ? invalid(format) : Rounded.exact(signedInfinity(a, b));
    }
    if (b.isInfinite()) {
      return Rounded.exact(ApFloat.zero(format, a.isNegative() != b.isNegative()));
    }
    if (b.isZero()) {
      return a.isZero()
          ? invalid(format)
          : new Rounded<>(signedInfinity(a, b), FloatStatus.DIVISION_BY_ZERO);
    }
    return round(format, decode(a).dividedBy(decode(b), format.precision()), rounding);
  }

  @Override
  @DontInline
  public Rounded<ApFloat> fusedMultiplyAdd(ApFloat a, ApFloat b, ApFloat c, Rounding rounding) {
    if (!a.isFinite() || !b.isFinite()) {
      Rounded<ApFloat> product = multiply(a, b, rounding);
      return product.status().isInvalid() ? product : add(product.value(), c, rounding);
    }
    FloatFormat format = a.format();
    if (!c.isFinite()) {
      return nonFinite(c);
    }
    Finite product = decode(a).times(decode(b));
    Finite addend = decode(c);
    if (2 * format.precision() <= Finite.BITS - Finite.SPARE_BITS || product.isZero()) {
      return round(format, product.plus(addend, rounding), rounding);
    } else if (addend.isZero()) {
      return round(format, product, rounding);
    }
    return exactSum(a, b, c, product.exponent() - addend.exponent(), rounding)
        .round(format, rounding);
  }

  /** A term far below all the bits of the other only tips the rounding, as it would from nearer. */
  @DontInline
  private static Dyadic exactSum(ApFloat a, ApFloat b, ApFloat c, int gap, Rounding rounding) {
    Dyadic exactProduct = Dyadic.of(a).times(Dyadic.of(b)).scaledBy(Math.max(0, -gap - FAR));
    return exactProduct.plus(Dyadic.of(c).scaledBy(Math.max(0, gap - FAR)), rounding);
  }

  @Override
  @DontInline
  public Rounded<ApFloat> remainder(ApFloat a, ApFloat b, boolean nearest) {
    if (a.isNaN() || b.isNaN()) {
      return firstNaN(a, b);
    }
    if (a.isInfinite() || b.isZero()) {
      return invalid(a.format());
    }
    return Rounded.exact(
        b.isInfinite() ? a : exactly(a.format(), decode(a).remainder(decode(b), nearest)));
  }

  @Override
  @DontInline
  public Rounded<ApFloat> sqrt(ApFloat a, Rounding rounding) {
    FloatFormat format = a.format();
    if (a.isNegative() && !a.isZero() && !a.isNaN()) {
      return invalid(format);
    }
    return a.isFinite()
        ? Dyadic.of(a).sqrt(format.precision()).round(format, rounding)
        : nonFinite(a);
  }

  @Override
  @DontInline
  public Rounded<ApFloat> scaleB(ApFloat a, int power, Rounding rounding) {
    int bounded = Math.max(-SATURATING_SCALE, Math.min(power, SATURATING_SCALE));
    return a.isFinite() ? round(a.format(), decode(a).scaledBy(bounded), rounding) : nonFinite(a);
  }

  @Override
  @DontInline
  public Rounded<ApFloat> roundToIntegral(ApFloat a, Rounding rounding) {
    if (!a.isFinite()) {
      return nonFinite(a);
    }
    Finite x = decode(a);
    return x.isInteger()
        ? Rounded.exact(a)
        : new Rounded<>(exactly(a.format(), x.roundedToInteger(rounding)), FloatStatus.INEXACT);
  }

  @Override
  @DontInline
  public Rounded<ApFloat> convert(ApFloat a, FloatFormat target, Rounding rounding) {
    if (!target.isIeee) {
      return WidenedArithmetic.of(target).narrow(a, target, rounding);
    }
    if (a.isNaN()) {
      return new Rounded<>(convertNaN(a, target), nonFinite(a).status());
    }
    return a.isInfinite()
        ? Rounded.exact(ApFloat.infinity(target, a.isNegative()))
        : round(target, decode(a), rounding);
  }

  /** Keeps the sign and the leading bits of the payload. */
  @DontInline
  private static ApFloat convertNaN(ApFloat nan, FloatFormat target) {
    ApInt fraction = FloatEncoding.fraction(nan);
    int growth = target.precision() - nan.format().precision();
    ApInt payload =
        growth < 0
            ? fraction.shiftRightLogical(-growth)
            : fraction.zeroExtend(fraction.width() + growth).shiftLeft(growth);
    return ApFloat.nan(target, nan.isNegative(), /* signaling= */ false, payload);
  }

  @Override
  @DontInline
  public Rounded<ApInt> toInteger(ApFloat a, int width, boolean signed, Rounding rounding) {
    ApInt.checkWidth(width);
    if (a.isNaN()) {
      return new Rounded<>(ApInt.zero(width), FloatStatus.INVALID);
    }
    if (a.isFinite()) {
      Finite x = decode(a);
      Finite integer = x.roundedToInteger(rounding);
      if (fits(integer, width, signed)) {
        ApInt magnitude = integer.toMagnitude(width);
        return new Rounded<>(
            x.negative() ? magnitude.negate() : magnitude,
            x.isInteger() ? FloatStatus.OK : FloatStatus.INEXACT);
      }
    }
    return outOfRange(a.isNegative(), width, signed);
  }

  @DontInline
  static Rounded<ApInt> outOfRange(boolean negative, int width, boolean signed) {
    ApInt least = signed ? ApInt.signedMin(width) : ApInt.zero(width);
    return new Rounded<>(negative ? least : least.not(), FloatStatus.INVALID);
  }

  private static boolean fits(Finite integer, int width, boolean signed) {
    if (integer.isZero()) {
      return true;
    } else if (!signed) {
      return !integer.negative() && integer.exponent() < width;
    }
    boolean isNegatedPower = integer.negative() && (integer.high() << 1 | integer.low()) == 0;
    return integer.exponent() < (isNegatedPower ? width : width - 1);
  }

  @Override
  public int exponent(ApFloat a) {
    return decode(a).exponent();
  }

  private static ApFloat exactly(FloatFormat format, Finite representable) {
    return FloatEncoding.round(format, representable, Rounding.NEAREST_EVEN).value();
  }

  private static ApFloat signedInfinity(ApFloat a, ApFloat b) {
    return ApFloat.infinity(a.format(), a.isNegative() != b.isNegative());
  }

  /** Passes an infinity or a NaN through an operation. */
  private static Rounded<ApFloat> nonFinite(ApFloat a) {
    return firstNaN(a, a);
  }

  /** The first NaN wins, even over a signaling one, and is made quiet. */
  @DontInline
  static Rounded<ApFloat> firstNaN(ApFloat a, ApFloat b) {
    return new Rounded<>(
        (a.isNaN() ? a : b).quieted(),
        a.isSignaling() || b.isSignaling() ? FloatStatus.INVALID : FloatStatus.OK);
  }

  @DontInline
  static Rounded<ApFloat> invalid(FloatFormat format) {
    ApFloat result =
        format.hasNaN() ? ApFloat.nan(format) : ApFloat.zero(format, /* negative= */ false);
    return new Rounded<>(result, FloatStatus.INVALID);
  }
}
