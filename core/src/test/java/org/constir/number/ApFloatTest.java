package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FP128;
import static org.constir.number.FloatFormat.HALF;
import static org.constir.number.Rounding.NEAREST_EVEN;
import static org.constir.number.Rounding.TOWARD_NEGATIVE;

import org.junit.jupiter.api.Test;

/** Special values, flags and misuse. */
class ApFloatTest {
  private static final ApFloat ZERO = ApFloat.of(0.0);
  private static final ApFloat ONE = ApFloat.of(1.0);
  private static final ApFloat INFINITY = ApFloat.infinity(DOUBLE, false);
  private static final ApFloat NAN = ApFloat.nan(DOUBLE);
  private static final ApFloat SIGNALING = ApFloat.nan(DOUBLE, false, true, 1);

  @Test
  void zerosAndInfinitiesBehaveAsInJava() {
    double[] values = {
      0.0, -0.0, 2.5, -2.5, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };
    for (double x : values) {
      ApFloat a = ApFloat.of(x);
      assertSame(a.sqrt(), Math.sqrt(x));
      assertSame(a.roundToIntegral(NEAREST_EVEN).value(), Math.rint(x));
      assertSame(a.scaleB(Integer.MAX_VALUE), Math.scalb(x, Integer.MAX_VALUE));
      assertSame(a.scaleB(Integer.MIN_VALUE), Math.scalb(x, Integer.MIN_VALUE));
      assertThat(a.toSigned(64, Rounding.TOWARD_ZERO).value()).isEqualTo(ApInt.of(64, (long) x));
      for (double y : values) {
        ApFloat b = ApFloat.of(y);
        assertSame(a.add(b, NEAREST_EVEN).value(), x + y);
        assertSame(a.subtract(b, NEAREST_EVEN).value(), x - y);
        assertSame(a.multiply(b, NEAREST_EVEN).value(), x * y);
        assertSame(a.divide(b, NEAREST_EVEN).value(), x / y);
        assertSame(a.mod(b), x % y);
        assertSame(a.remainder(b), Math.IEEEremainder(x, y));
        assertSame(a.minimum(b), Math.min(x, y));
        assertSame(a.maximum(b), Math.max(x, y));
        assertThat(a.compare(b))
            .isEqualTo(
                x < y
                    ? FloatOrder.LESS
                    : x > y
                        ? FloatOrder.GREATER
                        : x == y ? FloatOrder.EQUAL : FloatOrder.UNORDERED);
        for (double z : values) {
          assertSame(a.fusedMultiplyAdd(b, ApFloat.of(z)), Math.fma(x, y, z));
        }
      }
    }
  }

  private static void assertSame(ApFloat actual, double expected) {
    assertThat(Double.doubleToLongBits(actual.doubleValueExact()))
        .isEqualTo(Double.doubleToLongBits(expected));
  }

  @Test
  void cancellationIsNegativeOnlyWhenRoundingDown() {
    assertThat(ONE.subtract(ONE, Rounding.TOWARD_ZERO).value()).isEqualTo(ZERO);
    assertThat(ONE.subtract(ONE, TOWARD_NEGATIVE).value()).isEqualTo(ApFloat.of(-0.0));
    assertThat(ZERO.add(ZERO, TOWARD_NEGATIVE).value()).isEqualTo(ZERO);
  }

  @Test
  void raisesTheFlagsOfSpecialCases() {
    assertThat(ONE.divide(ZERO, NEAREST_EVEN).status().isDivisionByZero()).isTrue();
    assertThat(INFINITY.divide(ZERO, NEAREST_EVEN).status().isOk()).isTrue();
    assertThat(NAN.add(ONE, NEAREST_EVEN).status()).hasToString("ok");
    assertThat(NAN.add(SIGNALING, NEAREST_EVEN).status().isInvalid()).isTrue();
    assertThat(SIGNALING.convert(HALF, NEAREST_EVEN).status().isInvalid()).isTrue();
    assertThat(ONE.negate().sqrt(NEAREST_EVEN)).isEqualTo(new Rounded<>(NAN, FloatStatus.INVALID));
    assertThat(ZERO.multiply(INFINITY, NEAREST_EVEN).status()).isEqualTo(FloatStatus.INVALID);
    assertThat(NAN.toUnsigned(8, NEAREST_EVEN))
        .isEqualTo(new Rounded<>(ApInt.zero(8), FloatStatus.INVALID));
    assertThat(ONE.scaleB(-2000, NEAREST_EVEN).status().isUnderflow()).isTrue();
    assertThat(ONE.scaleB(2000, NEAREST_EVEN).status().isOverflow()).isTrue();
    assertThat(ONE.scaleB(2000, NEAREST_EVEN).status()).hasToString("overflow, inexact");
  }

  @Test
  void equalityIsByFormatAndBits() {
    assertThat(ApFloat.fromBits(DOUBLE, 0x7FF8L << 48)).isEqualTo(NAN).hasSameHashCodeAs(NAN);
    assertThat(ApFloat.fromBits(HALF, (short) 0xBC00).toBits()).isEqualTo(ApInt.of(16, 0xBC00));
    assertThat(ZERO).isNotEqualTo(ZERO.negate()).isNotEqualTo(ApFloat.of(0.0f));
  }

  @Test
  void gettersRefuseToLoseAnything() {
    assertThat(ApFloat.parse(FP128, "0.5").doubleValueExact()).isEqualTo(0.5);
    assertThatThrownBy(ApFloat.parse(FP128, "0.1")::doubleValueExact)
        .isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(INFINITY::toBigDecimal).isInstanceOf(ArithmeticException.class);
  }

  @Test
  void misuseNamesTheFormats() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ONE.add(ApFloat.of(1f)))
        .withMessage("formats differ: DOUBLE and FLOAT");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ApFloat.fromBits(HALF, ApInt.zero(32)))
        .withMessageContainingAll("i32", "HALF");
    assertThatIllegalArgumentException().isThrownBy(() -> ApFloat.fromBits(FP128, 0));
  }

  @Test
  void aRemainderIsExactOrInvalid() {
    ApFloat five = ApFloat.of(5.0);
    ApFloat three = ApFloat.of(3.0);
    assertThat(five.modWithStatus(three)).isEqualTo(Rounded.exact(ApFloat.of(2.0)));
    assertThat(five.remainderWithStatus(three)).isEqualTo(Rounded.exact(ApFloat.of(-1.0)));
    assertThat(five.modWithStatus(ApFloat.of(0.0)).status()).isEqualTo(FloatStatus.INVALID);
    assertThat(ApFloat.of(Double.POSITIVE_INFINITY).remainderWithStatus(three).status())
        .isEqualTo(FloatStatus.INVALID);
    assertThat(five.modWithStatus(ApFloat.of(Double.NaN)).status()).isEqualTo(FloatStatus.OK);
  }

  @Test
  void stepsAndExponentsAreJavas() {
    Samples.repeat(
        2000,
        s -> {
          ApFloat x = s.finite(DOUBLE);
          ApFloat y = s.finitePartnerOf(x);
          double a = x.doubleValueExact();
          double b = y.doubleValueExact();
          Rounded<ApFloat> next = x.nextAfter(y.convert(FP128));
          assertThat(next.value()).isEqualTo(ApFloat.of(Math.nextAfter(a, b)));
          assertThat(next.status().isUnderflow()).isEqualTo(a != b && !next.value().isNormal());
          assertThat(x.positiveDifference(y, Rounding.NEAREST_EVEN).value())
              .isEqualTo(ApFloat.of(a > b ? a - b : 0));
          if (x.isNormal()) {
            assertThat(x.logB()).isEqualTo(Rounded.exact(ApFloat.of((double) Math.getExponent(a))));
          }
        });
    assertThat(ApFloat.largest(DOUBLE, false).nextAfter(INFINITY))
        .isEqualTo(new Rounded<>(INFINITY, FloatStatus.TOO_LARGE));
    assertThat(ApFloat.of(0.0).logB())
        .isEqualTo(new Rounded<>(INFINITY.negate(), FloatStatus.DIVISION_BY_ZERO));
    assertThat(ONE.nextAfter(DoubleDouble.pair(ONE, ApFloat.of(0x1p-900))).value())
        .isEqualTo(ApFloat.of(Math.nextUp(1.0)));
  }
}
