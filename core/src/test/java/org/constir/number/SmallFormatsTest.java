package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.F4E2M1_FN;
import static org.constir.number.FloatFormat.F8E3M4;
import static org.constir.number.FloatFormat.F8E4M3_FN;
import static org.constir.number.FloatFormat.F8E5M2_FNUZ;
import static org.constir.number.FloatFormat.F8E8M0_FNU;
import static org.constir.number.Rounding.NEAREST_EVEN;
import static org.constir.testing.Refusals.assertRefused;

import org.constir.ir.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the small formats do where LLVM is no guide. */
class SmallFormatsTest {
  @ParameterizedTest
  @CsvSource({
    "F8E5M2, 57344, 0x1p-16",
    "F8E5M2_FNUZ, 57344, 0x1p-17",
    "F8E4M3, 240, 0x1p-9",
    "F8E4M3_FN, 448, 0x1p-9",
    "F8E4M3_FNUZ, 240, 0x1p-10",
    "F8E4M3_B11_FNUZ, 30, 0x1p-13",
    "F8E3M4, 15.5, 0x1p-6",
    "F8E8M0_FNU, 0x1p127, 0x1p-127",
    "F6E3M2_FN, 28, 0.0625",
    "F6E2M3_FN, 7.5, 0.125",
    "F4E2M1_FN, 6, 0.5"
  })
  void everyValueIsInRangeAndReadsBack(FloatFormat format, double largest, double smallest) {
    assertThat(ApFloat.largest(format, false).doubleValueExact()).isEqualTo(largest);
    assertThat(ApFloat.smallest(format, false).doubleValueExact()).isEqualTo(smallest);
    assertThat(format.maxExponent()).isEqualTo(Math.getExponent(largest));
    for (int bits = 0; bits < 1 << format.width(); bits++) {
      ApFloat x = ApFloat.fromBits(format, bits);
      if (x.isFinite()) {
        double value = x.doubleValueExact();
        assertThat(Math.abs(value)).isLessThanOrEqualTo(largest);
        assertThat(x.toBigDecimal().doubleValue()).isEqualTo(value + 0.0);
        assertThat(ApFloat.parse(format, x.toHexString(), NEAREST_EVEN))
            .isEqualTo(Rounded.exact(x));
        Rounded<ApFloat> read = ApFloat.parse(format, x.toString(), NEAREST_EVEN);
        assertThat(read.value()).isEqualTo(x);
        assertThat(read.status().isOverflow()).isFalse();
        assertThat(x.sqrt()).isEqualTo(x.sqrt(NEAREST_EVEN).value());
        assertThat(x.roundToIntegral(NEAREST_EVEN).value())
            .isEqualTo(ApFloat.of(Math.rint(value)).convert(format));
      }
    }
  }

  @Test
  void aFormatWithoutNaNsSaturatesAndFlags() {
    ApFloat zero = ApFloat.zero(F4E2M1_FN, false);
    ApFloat least = ApFloat.largest(F4E2M1_FN, true);
    assertThat(zero.divide(zero, NEAREST_EVEN)).isEqualTo(new Rounded<>(zero, FloatStatus.INVALID));
    assertThat(least.log(NEAREST_EVEN)).isEqualTo(new Rounded<>(zero, FloatStatus.INVALID));
    assertThat(least.divide(zero, NEAREST_EVEN))
        .isEqualTo(new Rounded<>(least, FloatStatus.DIVISION_BY_ZERO));
    assertThat(least.add(least, NEAREST_EVEN))
        .isEqualTo(new Rounded<>(least, FloatStatus.TOO_LARGE));
    assertThat(ApFloat.parse(F4E2M1_FN, "-inf", NEAREST_EVEN))
        .isEqualTo(new Rounded<>(least, FloatStatus.INEXACT));
  }

  @Test
  void aScaleHasNoSignAndNoZero() {
    ApFloat two = ApFloat.parse(F8E8M0_FNU, "2");
    assertThat(two.isNegative()).isFalse();
    assertThat(two.negate().isNaN()).isTrue();
    assertThat(two.subtract(two.scaleB(1), NEAREST_EVEN).status()).isEqualTo(FloatStatus.INVALID);
    for (Rounding rounding : Rounding.values()) {
      assertThat(two.subtract(two, rounding))
          .isEqualTo(new Rounded<>(ApFloat.smallest(F8E8M0_FNU, false), FloatStatus.TOO_SMALL));
    }
    assertThat(ApFloat.nan(F8E8M0_FNU).convert(DOUBLE).isNaN()).isTrue();
  }

  @Test
  void aValueThatAFormatLacksIsRefused() {
    assertThat(ApFloat.zero(F8E5M2_FNUZ, true).toBits().isZero()).isTrue();
    assertRefused(() -> ApFloat.infinity(F8E4M3_FN, false), "F8E4M3_FN has no infinity");
    assertRefused(() -> ApFloat.nan(F4E2M1_FN), "F4E2M1_FN has no NaN");
    assertRefused(() -> ApFloat.zero(F8E8M0_FNU, false), "F8E8M0_FNU has no zero");
    assertRefused(() -> ApFloat.largest(F8E8M0_FNU, true), "F8E8M0_FNU has no negative values");
    assertRefused(
        () -> new Context().floating(ApFloat.zero(F8E3M4, false)),
        "F8E3M4 has no type in the IR; convert the value, or use its bits as an integer");
  }
}
