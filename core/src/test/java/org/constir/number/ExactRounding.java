package org.constir.number;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.ToIntFunction;

/**
 * Judges a result by the definition of rounding, with none of the code under test. The magnitudes
 * of a format are numbered in order; infinity is the last, and stands for the next power of two.
 */
final class ExactRounding {
  private ExactRounding() {}

  static RoundingMode decimalMode(Rounding rounding) {
    return switch (rounding) {
      case NEAREST_EVEN -> RoundingMode.HALF_EVEN;
      case NEAREST_AWAY -> RoundingMode.HALF_UP;
      case TOWARD_ZERO -> RoundingMode.DOWN;
      case TOWARD_POSITIVE -> RoundingMode.CEILING;
      case TOWARD_NEGATIVE -> RoundingMode.FLOOR;
    };
  }

  static Ratio exactly(ApFloat value) {
    Ratio magnitude = magnitudeAt(value.format(), rankOf(value));
    return value.toBits().isNegative() ? magnitude.negate() : magnitude;
  }

  /** Returns the point halfway from a value's magnitude to the next one up. */
  static Ratio midpointAbove(ApFloat value) {
    return midpointAbove(value.format(), rankOf(value));
  }

  private static Ratio midpointAbove(FloatFormat format, BigInteger rank) {
    return magnitudeAt(format, rank).plus(magnitudeAt(format, rank.add(ONE))).scaledBy(-1);
  }

  private static BigInteger rankOf(ApFloat value) {
    FloatFormat format = value.format();
    BigInteger bits = value.toBits().toUnsignedBigInteger().clearBit(format.width() - 1);
    if (format != FloatFormat.X86_FP80) {
      return bits;
    }
    BigInteger field = bits.shiftRight(64);
    assertThat(bits.testBit(63)).as("integer bit").isEqualTo(field.signum() != 0);
    return field.shiftLeft(63).add(bits.mod(ONE.shiftLeft(63)));
  }

  private static Ratio magnitudeAt(FloatFormat format, BigInteger rank) {
    int fractionBits = format.precision() - 1;
    int field = Math.max(1, rank.shiftRight(fractionBits).intValueExact());
    int bias = (1 << (format.exponentWidth() - 1)) - 1;
    return Ratio.of(
        rank.subtract(BigInteger.valueOf(field - 1L).shiftLeft(fractionBits)),
        field - bias - fractionBits);
  }

  /** Checks the value and flags of a result. The sign of an exact zero is left to the caller. */
  static void assertRounds(Rounded<ApFloat> result, Ratio exact, Rounding rounding) {
    boolean negative = exact.signum() == 0 ? result.value().isNegative() : exact.signum() < 0;
    assertRounds(result, negative, exact.abs()::compare, rounding);
  }

  /** Checks a result against a true magnitude that is known only by comparisons with it. */
  static void assertRounds(
      Rounded<ApFloat> result, boolean negative, ToIntFunction<Ratio> truth, Rounding rounding) {
    FloatFormat format = result.value().format();
    BigInteger smallestNormal = ONE.shiftLeft(format.precision() - 1);
    BigInteger infinity = smallestNormal.shiftLeft(format.exponentWidth()).subtract(smallestNormal);
    BigInteger rank = rankOf(result.value());
    boolean beyond = truth.applyAsInt(magnitudeAt(format, infinity)) >= 0;
    boolean wentUp = rank.equals(infinity) || truth.applyAsInt(magnitudeAt(format, rank)) < 0;
    BigInteger floor = wentUp ? rank.subtract(ONE) : rank;
    int againstFloor = truth.applyAsInt(magnitudeAt(format, floor));
    assertThat(againstFloor).isNotNegative();
    assertThat(
            beyond
                ? floor.add(ONE).equals(infinity)
                : truth.applyAsInt(magnitudeAt(format, floor.add(ONE))) < 0)
        .isTrue();

    // Let BigDecimal round the rank, with 0, 1/4, 1/2 or 3/4 standing for where the truth lies.
    int quarters = againstFloor == 0 ? 0 : 2 + truth.applyAsInt(midpointAbove(format, floor));
    BigDecimal place = new BigDecimal(floor).add(BigDecimal.valueOf(25L * quarters, 2));
    BigDecimal expected = (negative ? place.negate() : place).setScale(0, decimalMode(rounding));
    assertThat(rank).isEqualTo(expected.toBigIntegerExact().abs());
    assertThat(result.value().toBits().isNegative()).isEqualTo(negative);

    FloatStatus flags = quarters == 0 ? FloatStatus.OK : FloatStatus.INEXACT;
    if (beyond || rank.equals(infinity)) {
      flags = flags.union(FloatStatus.OVERFLOW);
    } else if (quarters != 0 && floor.compareTo(smallestNormal) < 0) {
      flags = flags.union(FloatStatus.UNDERFLOW);
    }
    assertThat(result.status()).isEqualTo(flags);
  }
}
