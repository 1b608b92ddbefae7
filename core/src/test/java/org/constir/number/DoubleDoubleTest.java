package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FP128;
import static org.constir.number.FloatFormat.PPC_FP128;
import static org.constir.number.Rounding.NEAREST_EVEN;
import static org.constir.number.Rounding.TOWARD_NEGATIVE;
import static org.constir.number.Rounding.TOWARD_POSITIVE;
import static org.constir.number.Rounding.TOWARD_ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What ppc_fp128 does where LLVM is no guide. */
class DoubleDoubleTest {
  private static ApFloat pair(double head, double tail) {
    return ApFloat.fromBits(PPC_FP128, ApFloat.of(tail).toBits().concat(ApFloat.of(head).toBits()));
  }

  @Test
  void theValueIsTheSumOfTheDoubles() {
    ApFloat pair = pair(0x1p60, 0.5);
    assertThat(pair.isNormal()).isTrue();
    assertThat(pair.toBigDecimal()).isEqualTo("1152921504606846976.5");
    assertThat(pair.negate().toHexString()).isEqualTo("-0x1p+60 + -0x1p-1");
    assertThat(pair.convert(FP128).toBigDecimal()).isEqualTo("1152921504606846976.5");
    assertThat(pair.convert(DOUBLE, TOWARD_POSITIVE).value())
        .isEqualTo(ApFloat.of(Math.nextUp(0x1p60)));
    assertThatThrownBy(pair::doubleValueExact).isInstanceOf(ArithmeticException.class);
  }

  @Test
  void convertsToAnUnsignedIntegerWhateverTheSignOfTheTail() {
    Samples.repeat(
        1000,
        s -> {
          ApFloat x = s.pairWith(s.finite(DOUBLE).abs().frexpFraction().scaleB(s.between(0, 130)));
          BigInteger whole = x.toBigDecimal().setScale(0, RoundingMode.DOWN).toBigInteger();
          Rounded<ApInt> converted = x.toUnsigned(128, TOWARD_ZERO);
          assertThat(converted.status().isInvalid()).isEqualTo(whole.bitLength() > 128);
          assertThat(converted.value().toUnsignedBigInteger())
              .isEqualTo(whole.min(ApInt.of(128, -1).toUnsignedBigInteger()));
        });
  }

  @Test
  void roundsAnIntegerInTheDirectionAsked() {
    Samples.repeat(
        500,
        s -> {
          ApInt integer = ApInt.of(256, s.bits(256));
          BigDecimal exact = new BigDecimal(integer.toBigInteger());
          assertThat(exact)
              .isBetween(
                  ApFloat.fromSigned(PPC_FP128, integer, TOWARD_NEGATIVE).value().toBigDecimal(),
                  ApFloat.fromSigned(PPC_FP128, integer, TOWARD_POSITIVE).value().toBigDecimal());
        });
  }

  @Test
  void overflowGivesAnInfinityOrTheLargestValue() {
    assertThat(pair(1, -0x1p-60).scaleB(2000)).isEqualTo(ApFloat.infinity(PPC_FP128, false));
    assertThat(pair(0x1p1000, 0).divide(pair(0x1p-100, 0), TOWARD_ZERO))
        .isEqualTo(new Rounded<>(ApFloat.largest(PPC_FP128, false), FloatStatus.TOO_LARGE));
  }

  @Test
  void aWholeNumberKeepsTheSign() {
    assertThat(pair(-1, 0x1p-60).roundToIntegral(TOWARD_ZERO).value()).isEqualTo(pair(-0.0, 0));
  }

  @Test
  void theFlagsDescribeTheResultAndNotItsSteps() {
    assertThat(pair(1, 0).add(pair(0x1p-500, 0), NEAREST_EVEN))
        .isEqualTo(Rounded.exact(pair(1, 0x1p-500)));
    assertThat(pair(1, 0x1p-60).add(pair(0x1p-500, 0), NEAREST_EVEN).status())
        .isEqualTo(FloatStatus.INEXACT);
    assertThat(pair(0x1p-600, 0).multiply(pair(0x1p-600, 0), NEAREST_EVEN).status())
        .isEqualTo(FloatStatus.TOO_SMALL);
    assertThat(pair(0x1p600, 0).multiply(pair(0x1p600, 0), TOWARD_ZERO).status())
        .isEqualTo(FloatStatus.TOO_LARGE);
    assertThat(pair(0, 0).multiply(ApFloat.infinity(PPC_FP128, false), NEAREST_EVEN).status())
        .isEqualTo(FloatStatus.INVALID);
  }

  @Test
  void aRootUsesAllOfTheTail() {
    assertThat(pair(4, 0x1p-900).sqrt(TOWARD_POSITIVE))
        .isEqualTo(new Rounded<>(pair(2, 0x1p-104), FloatStatus.INEXACT));
  }

  @Test
  void aPairThatIsNotNormalizedIsStillItsSum() {
    Samples.repeat(
        300,
        s -> {
          ApFloat x = ApFloat.fromBits(PPC_FP128, s.floatBits(PPC_FP128));
          ApFloat head = DoubleDouble.head(x);
          ApFloat sum = head.isFinite() && !head.isZero() ? head.add(DoubleDouble.tail(x)) : head;
          assertThat(x.convert(DOUBLE)).isEqualTo(sum.quieted());
          assertThat(x.frexpFraction().isFinite()).isEqualTo(x.isFinite());
          MathFunction function = s.oneOf(List.of(MathFunction.values()));
          ApFloat y = DoubleDouble.normalized(x);
          assertThat(function.apply(List.of(x, x).subList(0, function.arity())))
              .isEqualTo(function.apply(List.of(y, y).subList(0, function.arity())));
        });
    assertThat(pair(1, -1).log(NEAREST_EVEN).status()).isEqualTo(FloatStatus.DIVISION_BY_ZERO);
  }
}
