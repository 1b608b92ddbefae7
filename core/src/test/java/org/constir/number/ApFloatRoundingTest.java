package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.number.ExactRounding.assertRounds;
import static org.constir.number.ExactRounding.exactly;
import static org.constir.number.Rounding.NEAREST_EVEN;
import static org.constir.number.Samples.repeat;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds finite arithmetic against exact rational arithmetic, in every format and rounding mode. */
@ParameterizedClass
@FieldSource("org.constir.number.Samples#IEEE_FORMATS")
class ApFloatRoundingTest {
  private static final int CASES = 1500;

  private final FloatFormat format;

  ApFloatRoundingTest(FloatFormat format) {
    this.format = format;
  }

  @Test
  void basicOperationsRoundOnce() {
    repeat(
        CASES,
        s -> {
          ApFloat a = s.finite(format);
          ApFloat b = s.finitePartnerOf(a);
          Rounding mode = s.rounding();
          assertRounds(a.add(b, mode), exactly(a).plus(exactly(b)), mode);
          assertRounds(a.subtract(b, mode), exactly(a).minus(exactly(b)), mode);
          assertRounds(a.multiply(b, mode), exactly(a).times(exactly(b)), mode);
          if (!b.isZero()) {
            assertRounds(a.divide(b, mode), exactly(a).over(exactly(b)), mode);
          }
        });
  }

  @Test
  void fusedMultiplyAddRoundsOnce() {
    repeat(
        CASES,
        s -> {
          ApFloat a = s.finite(format);
          ApFloat b = s.finite(format);
          ApFloat c = s.finitePartnerOf(a.multiply(b));
          Rounding mode = s.rounding();
          assertRounds(
              a.fusedMultiplyAdd(b, c, mode), exactly(a).times(exactly(b)).plus(exactly(c)), mode);
        });
  }

  @Test
  void squareRootIsCorrectlyRounded() {
    repeat(
        CASES,
        s -> {
          ApFloat a = s.finite(format).abs();
          Rounding mode = s.rounding();
          assertRounds(a.sqrt(mode), false, root -> exactly(a).compare(root.times(root)), mode);
        });
  }

  @Test
  void remaindersAreExact() {
    repeat(
        CASES / 3,
        s -> {
          ApFloat a = s.finite(format);
          ApFloat b = s.finitePartnerOf(a);
          if (!b.isZero()) {
            assertRemainder(a.mod(b), a, b, Rounding.TOWARD_ZERO);
            assertRemainder(a.remainder(b), a, b, NEAREST_EVEN);
          }
        });
  }

  private static void assertRemainder(ApFloat result, ApFloat a, ApFloat b, Rounding mode) {
    Ratio quotient = Ratio.of(exactly(a).over(exactly(b)).toInteger(mode), 0);
    assertThat(exactly(result).compare(exactly(a).minus(quotient.times(exactly(b))))).isZero();
    if (result.isZero()) {
      assertThat(result.isNegative()).isEqualTo(a.isNegative());
    }
  }

  @Test
  void conversionsAndScalingRoundOnce() {
    repeat(
        CASES,
        s -> {
          ApFloat a = s.finite(format);
          Rounding mode = s.rounding();
          assertRounds(a.convert(s.oneOf(Samples.IEEE_FORMATS), mode), exactly(a), mode);
          int power = s.between(-3, 3) * s.between(0, s.oneOf(Samples.IEEE_FORMATS).maxExponent());
          assertRounds(a.scaleB(power, mode), exactly(a).scaledBy(power), mode);
          int width = s.between(1, 260);
          ApInt integer = ApInt.of(width, s.bits(width));
          assertRounds(
              ApFloat.fromSigned(format, integer, mode), Ratio.of(integer.toBigInteger(), 0), mode);
          assertRounds(
              ApFloat.fromUnsigned(format, integer, mode),
              Ratio.of(integer.toUnsignedBigInteger(), 0),
              mode);
        });
  }

  @Test
  void roundsToIntegers() {
    repeat(
        CASES,
        s -> {
          ApFloat a = s.finite(format);
          Rounding mode = s.rounding();
          BigInteger whole = exactly(a).toInteger(mode);
          FloatStatus status =
              exactly(a).compare(Ratio.of(whole, 0)) == 0 ? FloatStatus.OK : FloatStatus.INEXACT;
          Rounded<ApFloat> integral = a.roundToIntegral(mode);
          assertThat(exactly(integral.value()).compare(Ratio.of(whole, 0))).isZero();
          assertThat(integral.value().isNegative()).isEqualTo(a.isNegative());
          assertThat(integral.status()).isEqualTo(status);

          int width = Math.max(1, whole.bitLength() + s.between(-1, 2));
          BigInteger half = BigInteger.ONE.shiftLeft(width - 1);
          BigInteger signed = whole.max(half.negate()).min(half.subtract(BigInteger.ONE));
          BigInteger unsigned =
              whole.max(BigInteger.ZERO).min(half.add(half).subtract(BigInteger.ONE));
          assertThat(a.toSigned(width, mode))
              .isEqualTo(
                  new Rounded<>(
                      ApInt.of(width, signed),
                      signed.equals(whole) ? status : FloatStatus.INVALID));
          assertThat(a.toUnsigned(width, mode))
              .isEqualTo(
                  new Rounded<>(
                      ApInt.of(width, unsigned),
                      unsigned.equals(whole) ? status : FloatStatus.INVALID));
        });
  }

  @Test
  void comparesAndSplitsByValue() {
    repeat(
        CASES,
        s -> {
          ApFloat a = s.finite(format);
          ApFloat b = s.finitePartnerOf(a);
          int order = exactly(a).compare(exactly(b));
          assertThat(a.compare(b))
              .isEqualTo(
                  order < 0 ? FloatOrder.LESS : order > 0 ? FloatOrder.GREATER : FloatOrder.EQUAL);
          boolean first = order == 0 ? a.isNegative() : order < 0;
          assertThat(a.minimum(b))
              .isEqualTo(a.minNum(b))
              .isEqualTo(a.minimumNumber(b))
              .isEqualTo(first ? a : b);
          assertThat(a.maximum(b))
              .isEqualTo(a.maxNum(b))
              .isEqualTo(a.maximumNumber(b))
              .isEqualTo(first ? b : a);

          Ratio fraction = exactly(a.frexpFraction());
          assertThat(fraction.scaledBy(a.frexpExponent()).compare(exactly(a))).isZero();
          assertThat(fraction.abs().scaledBy(1).toInteger(Rounding.TOWARD_ZERO))
              .isEqualTo(a.isZero() ? 0 : 1);
        });
  }

  @Test
  void fastPathsEqualTheGeneralPath() {
    repeat(
        5_000,
        s -> {
          ApFloat b = s.anyFloat(format);
          // A product as the dividend gives quotients that are exact, or very nearly so.
          ApFloat a = s.between(0, 3) == 0 ? b.multiply(s.anyFloat(format)) : s.partnerOf(b);
          assertThat(a.add(b)).isEqualTo(a.add(b, NEAREST_EVEN).value());
          assertThat(b.subtract(a)).isEqualTo(b.subtract(a, NEAREST_EVEN).value());
          assertThat(a.multiply(b)).isEqualTo(a.multiply(b, NEAREST_EVEN).value());
          assertThat(a.divide(b)).isEqualTo(a.divide(b, NEAREST_EVEN).value());
          FloatFormat target = s.oneOf(Samples.IEEE_FORMATS);
          assertThat(a.convert(target)).isEqualTo(a.convert(target, NEAREST_EVEN).value());
          assertThat(a.sqrt()).isEqualTo(a.sqrt(NEAREST_EVEN).value());
        });
  }
}
