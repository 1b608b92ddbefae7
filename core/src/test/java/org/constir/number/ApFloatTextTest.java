package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.constir.number.ExactRounding.assertRounds;
import static org.constir.number.ExactRounding.exactly;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FP128;
import static org.constir.number.Samples.IEEE_FORMATS;
import static org.constir.number.Samples.repeat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApFloatTextTest {
  @Test
  void readsDecimalsAtAndBesideMidpoints() {
    repeat(
        800,
        s -> {
          FloatFormat format = s.oneOf(IEEE_FORMATS);
          Ratio midpoint = ExactRounding.midpointAbove(s.finite(format));
          int exponent = midpoint.exponent();
          BigDecimal power =
              exponent < 0
                  ? BigDecimal.valueOf(5, 1).pow(-exponent)
                  : BigDecimal.valueOf(2).pow(exponent);
          BigDecimal exact = new BigDecimal(midpoint.numerator()).multiply(power);
          BigDecimal nudge =
              BigDecimal.valueOf(s.between(-1, 1), exact.scale() + s.between(1, 1500));
          BigDecimal number = s.between(0, 1) == 0 ? exact.add(nudge) : nudge.subtract(exact);
          Rounding mode = s.rounding();
          assertRounds(ApFloat.parse(format, number.toString(), mode), Ratio.of(number), mode);
        });
  }

  @Test
  void readsDecimalAndHexadecimalOfAnySize() {
    repeat(
        3000,
        s -> {
          FloatFormat format = s.oneOf(IEEE_FORMATS);
          Rounding mode = s.rounding();
          BigInteger digits = s.bits(s.between(1, 200));
          int exponent = s.between(-format.maxExponent() - 300, format.maxExponent() + 50);
          BigDecimal decimal = new BigDecimal(digits, -exponent / 3);
          assertRounds(ApFloat.parse(format, decimal.toString(), mode), Ratio.of(decimal), mode);
          String hex = digits.toString(16);
          int point = s.between(0, hex.length());
          String text =
              "-0x" + hex.substring(0, point) + "." + hex.substring(point) + "p" + exponent;
          Ratio exact = Ratio.of(digits.negate(), exponent - 4 * (hex.length() - point));
          assertRounds(ApFloat.parse(format, text, mode), exact, mode);
        });
  }

  @Test
  void writesTheShortestTextThatReadsBack() {
    repeat(
        800,
        s -> {
          FloatFormat format = s.oneOf(IEEE_FORMATS);
          ApFloat value = s.finite(format);
          assertThat(Ratio.of(value.toBigDecimal()).compare(exactly(value))).isZero();
          assertThat(ApFloat.parse(format, value.toHexString(), Rounding.TOWARD_ZERO))
              .isEqualTo(new Rounded<>(value, FloatStatus.OK));
          String text = value.toString();
          assertThat(ApFloat.parse(format, text)).isEqualTo(value);
          int fewer = new BigDecimal(text).stripTrailingZeros().precision() - 1;
          for (RoundingMode side : List.of(RoundingMode.UP, RoundingMode.DOWN)) {
            if (fewer > 0) {
              BigDecimal shorter = value.toBigDecimal().round(new MathContext(fewer, side));
              assertThat(ApFloat.parse(format, shorter.toString())).isNotEqualTo(value);
            }
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "DOUBLE, .1, 0.1, 0x1.999999999999ap-4",
    "DOUBLE, -0, -0.0, -0x0p+0",
    "DOUBLE, +100., 100.0, 0x1.9p+6",
    "DOUBLE, 1E23, 1e+23, 0x1.52d02c7e14af6p+76",
    "DOUBLE, 0X1P-1074, 5e-324, 0x1p-1074",
    "DOUBLE, 0x1p-44, 5.684341886080802e-14, 0x1p-44",
    "DOUBLE, 0.0001, 0.0001, 0x1.a36e2eb1c432dp-14",
    "FLOAT, 3.4028235e38, 3.4028235e+38, 0x1.fffffep+127",
    "HALF, 65504, 65500.0, 0x1.ffcp+15",
    "HALF, 65520, inf, inf",
    "BFLOAT, -Infinity, -inf, -inf",
    "X86_FP80, -NaN, -nan, -nan",
    "FP128, 0.1, 0.1, 0x1.999999999999999999999999999ap-4",
    "FP128, 1e99999999999999999999999, inf, inf",
    "FP128, -1e-99999999999999999999999, -0.0, -0x0p+0",
    "FP128, 0e99999999999999999999999, 0.0, 0x0p+0",
    "FP128, 0x1p4294967296, inf, inf",
  })
  void spellsValues(FloatFormat format, String text, String decimal, String hexadecimal) {
    ApFloat value = ApFloat.parse(format, text);
    assertThat(value).hasToString(decimal);
    assertThat(value.toHexString()).isEqualTo(hexadecimal);
  }

  @Test
  void readsMillionsOfDigits() {
    String zeros = "0".repeat(3_000_000);
    assertThat(ApFloat.parse(FP128, "1" + zeros + "e-3000000")).hasToString("1.0");
    assertThat(ApFloat.parse(FP128, "0." + zeros + "25e3000001")).hasToString("2.5");
    assertThat(ApFloat.parse(DOUBLE, "9007199254740993." + zeros)).isEqualTo(ApFloat.of(0x1p53));
    assertThat(ApFloat.parse(DOUBLE, "9007199254740993." + zeros + "1"))
        .isEqualTo(ApFloat.of(0x1p53 + 2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        ".",
        "e5",
        "1e",
        "1e+",
        "1.2.3",
        " 1",
        "1f",
        "+-1",
        "0x",
        "0x10",
        "0xp1",
        "infinite",
        "１"
      })
  void refusesOtherText(String text) {
    assertThatThrownBy(() -> ApFloat.parse(DOUBLE, text))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContaining('"' + text + '"');
  }
}
