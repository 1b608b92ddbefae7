package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.Rounding.NEAREST_EVEN;
import static org.constir.number.Rounding.TOWARD_POSITIVE;
import static org.constir.testing.Refusals.assertRefused;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The API of the functions, and their NaNs, which MPFR does not tell apart. */
class MathFunctionTest {
  private static final ApFloat QUIET = ApFloat.nan(DOUBLE, true, false, 5);
  private static final ApFloat SIGNALING = ApFloat.nan(DOUBLE, false, true, 7);
  private static final Rounded<ApFloat> QUIETED =
      new Rounded<>(SIGNALING.quieted(), FloatStatus.INVALID);

  @ParameterizedTest
  @EnumSource
  void aNaNIsPassedOn(MathFunction function) {
    assertThat(function.apply(Collections.nCopies(function.arity(), QUIET), NEAREST_EVEN))
        .isEqualTo(Rounded.exact(QUIET));
    assertThat(function.apply(Collections.nCopies(function.arity(), SIGNALING), NEAREST_EVEN))
        .isEqualTo(QUIETED);
  }

  @Test
  void onlyAQuietNaNCanBeIgnored() {
    ApFloat one = ApFloat.of(1.0);
    ApFloat zero = ApFloat.of(0.0);
    ApFloat infinity = ApFloat.infinity(DOUBLE, true);
    assertThat(List.of(one.pow(QUIET), QUIET.pow(zero))).containsOnly(one);
    assertThat(List.of(infinity.hypot(QUIET), QUIET.hypot(infinity))).containsOnly(infinity.abs());
    assertThat(List.of(one.negate().pow(QUIET), one.hypot(QUIET), infinity.atan2(QUIET)))
        .containsOnly(QUIET);
    assertThat(
            List.of(
                one.pow(SIGNALING, NEAREST_EVEN),
                SIGNALING.pow(zero, NEAREST_EVEN),
                infinity.hypot(SIGNALING, NEAREST_EVEN)))
        .containsOnly(QUIETED);
  }

  @ParameterizedTest
  @EnumSource
  void eachFunctionIsAMethodOfApFloat(MathFunction function) throws ReflectiveOperationException {
    ApFloat x = ApFloat.of(function == MathFunction.ACOSH ? 1.3 : 0.3);
    List<ApFloat> arguments = List.of(x, ApFloat.of(0.7)).subList(0, function.arity());
    List<Object> rest = new ArrayList<>(arguments.subList(1, function.arity()));
    assertThat(call(x, function.cName(), rest)).isEqualTo(function.apply(arguments));
    rest.add(TOWARD_POSITIVE);
    assertThat(call(x, function.cName(), rest))
        .isEqualTo(function.apply(arguments, TOWARD_POSITIVE));
  }

  private static Object call(ApFloat x, String name, List<Object> arguments)
      throws ReflectiveOperationException {
    Class<?>[] types = arguments.stream().map(Object::getClass).toArray(Class<?>[]::new);
    return ApFloat.class.getMethod(name, types).invoke(x, arguments.toArray());
  }

  @Test
  void misuseIsRefused() {
    assertRefused(() -> MathFunction.POW.apply(List.of(QUIET)), "POW has arity 2, not 1");
    assertRefused(() -> QUIET.hypot(ApFloat.of(1f)), "formats differ: DOUBLE and FLOAT");
  }
}
