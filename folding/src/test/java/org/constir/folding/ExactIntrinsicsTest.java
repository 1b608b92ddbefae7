package org.constir.folding;

import static java.math.BigDecimal.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Random;
import org.constir.ir.ConstantFP;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** LLVM declines these on bfloat, x86_fp80 and fp128, so they are held against exact arithmetic. */
class ExactIntrinsicsTest {
  private static final BigDecimal HALF = new BigDecimal("0.5");
  private static final Map<Intrinsic, RoundingMode> ROUNDINGS =
      Map.of(
          Intrinsic.FLOOR, RoundingMode.FLOOR,
          Intrinsic.CEIL, RoundingMode.CEILING,
          Intrinsic.TRUNC, RoundingMode.DOWN,
          Intrinsic.ROUND, RoundingMode.HALF_UP,
          Intrinsic.ROUNDEVEN, RoundingMode.HALF_EVEN,
          Intrinsic.RINT, RoundingMode.HALF_EVEN,
          Intrinsic.NEARBYINT, RoundingMode.HALF_EVEN);

  private final Context context = new Context();
  private final Folder folder = Folder.of(context, DataLayout.DEFAULT);
  private final Random random = new Random(9);

  private ApFloat call(Intrinsic intrinsic, ApFloat x) {
    return folder.call(intrinsic, context.floating(x)).as(ConstantFP.class).value();
  }

  /** A number with anything from no fraction bits to all of them, so that ties are common. */
  private ApFloat sample(FloatFormat format) {
    int bits = 1 + random.nextInt(format.precision());
    ApFloat whole =
        ApFloat.fromUnsigned(format, ApInt.of(128, new BigInteger(bits, random).setBit(0)));
    ApFloat scaled = whole.scaleB(random.nextBoolean() ? -1 : 2 - random.nextInt(bits + 4));
    return random.nextBoolean() ? scaled : scaled.negate();
  }

  @ParameterizedTest
  @EnumSource(to = "FP128")
  void roundingAndFabsAreExact(FloatFormat format) {
    for (int i = 0; i < 500; i++) {
      ApFloat x = sample(format);
      assertThat(call(Intrinsic.FABS, x).toBigDecimal())
          .isEqualByComparingTo(x.toBigDecimal().abs());
      ROUNDINGS.forEach(
          (intrinsic, mode) -> {
            ApFloat rounded = call(intrinsic, x);
            assertThat(rounded.toBigDecimal())
                .as("%s of %s", intrinsic, x)
                .isEqualByComparingTo(x.toBigDecimal().setScale(0, mode));
            assertThat(rounded.isNegative()).isEqualTo(x.isNegative());
          });
    }
  }

  /** The true root lies between the midpoints on either side of a correctly rounded one. */
  @ParameterizedTest
  @EnumSource(to = "FP128")
  void sqrtIsCorrectlyRounded(FloatFormat format) {
    for (int i = 0; i < 500; i++) {
      ApFloat x = sample(format).abs();
      ApFloat root = call(Intrinsic.SQRT, x);
      int lastPlace = root.frexpExponent() - format.precision();
      BigDecimal halfAbove = powerOfTwo(lastPlace - 1);
      BigDecimal halfBelow =
          root.frexpFraction().toBigDecimal().compareTo(HALF) == 0
              ? halfAbove.multiply(HALF)
              : halfAbove;
      assertThat(x.toBigDecimal())
          .isStrictlyBetween(
              root.toBigDecimal().subtract(halfBelow).pow(2),
              root.toBigDecimal().add(halfAbove).pow(2));
      assertThat(call(Intrinsic.SQRT, x.negate()).isNaN()).isTrue();
    }
  }

  private static BigDecimal powerOfTwo(int exponent) {
    return exponent < 0 ? HALF.pow(-exponent) : ONE.add(ONE).pow(exponent);
  }
}
