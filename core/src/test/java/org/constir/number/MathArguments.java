package org.constir.number;

import java.math.BigInteger;
import java.util.List;

/** Arguments on which a function is hard to round, or changes its method. */
final class MathArguments {
  private static final String HALF_PI = "0x1.921fb54442d18469898cc51701b839a252049c1114cf98e8p0";

  private final Samples samples;
  private final FloatFormat format;

  MathArguments(Samples samples, FloatFormat format) {
    this.samples = samples;
    this.format = format;
  }

  /** Returns arguments other than NaNs. */
  List<ApFloat> of(MathFunction function) {
    List<ApFloat> arguments = candidates(function);
    return arguments.stream().anyMatch(ApFloat::isNaN) ? of(function) : arguments;
  }

  private List<ApFloat> candidates(MathFunction function) {
    ApFloat x = any();
    if (function.arity() == 1) {
      return List.of(function == MathFunction.CBRT && chance(3) ? perfectPower(3) : x);
    } else if (chance(3)) {
      return List.of(x, any());
    }
    return function == MathFunction.POW ? power(x) : point(x);
  }

  private List<ApFloat> power(ApFloat x) {
    if (chance(2)) {
      // Exact results and ties.
      int places = samples.between(0, 2);
      return List.of(perfectPower(1 << places), integer(samples.between(-2, 5)).scaleB(-places));
    }
    // Results at the ends of the range, or next to 1.
    ApFloat exponent = (chance(2) ? edgeExponent() : aroundLastPlace()).divide(x.abs().log2());
    return List.of(x, exponent);
  }

  private List<ApFloat> point(ApFloat x) {
    if (chance(2)) {
      return List.of(x.multiply(aroundLastPlace()), x);
    }
    // The legs of a right triangle with whole sides.
    ApFloat m = shortNumber(format.precision() / 2 + 1);
    ApFloat n = shortNumber((format.precision() + 1) / 2);
    ApFloat leg = m.subtract(n).multiply(m.add(n));
    return List.of(leg, m.multiply(n).scaleB(1));
  }

  private ApFloat any() {
    ApFloat value =
        switch (samples.between(0, 11)) {
          case 0, 1 -> samples.anyFloat(format);
          case 2 -> aroundLastPlace();
          case 3 -> near(integer(1));
          case 4 -> near(ApFloat.parse(format, HALF_PI).multiply(integer(samples.between(1, 999))));
          case 5 -> integer(samples.between(0, 130)).scaleB(-samples.between(0, 2));
          case 6 -> near(ApFloat.parse(format, "1e" + samples.between(-1, format.precision() / 2)));
          case 7 -> near(edgeExponent().divide(samples.oneOf(binaryLogarithms())));
          case 8 ->
              integer(1)
                  .scaleB(samples.between(format.minUnitExponent(), format.maxExponent() + 1));
          default -> significand().scaleB(samples.between(-4, 6));
        };
    return chance(3) ? value.negate() : value;
  }

  /** Those of 2, e and 10. */
  private List<ApFloat> binaryLogarithms() {
    return List.of(
        integer(1),
        ApFloat.parse(format, "1.44269504088896340735992468100189214"),
        ApFloat.parse(format, "3.32192809488736234787031942948939018"));
  }

  private ApFloat edgeExponent() {
    int least = format.minUnitExponent();
    return integer(
        samples.oneOf(List.of(format.maxExponent() + 1, format.minExponent(), least, least - 1)));
  }

  /** Returns a number that, or whose square, is about the last place of 1. */
  private ApFloat aroundLastPlace() {
    return significand()
        .scaleB(-format.precision() / samples.between(1, 2) + samples.between(-7, 3));
  }

  private ApFloat perfectPower(int degree) {
    BigInteger root =
        samples.bits(samples.between(1, format.precision() / Math.max(2, degree) + 1));
    return ApFloat.fromUnsigned(format, ApInt.of(256, root.pow(degree)))
        .scaleB(degree * samples.between(-format.precision() / 2, 2));
  }

  private ApFloat near(ApFloat value) {
    ApFloat step =
        integer(samples.between(-2, 2)).scaleB(value.frexpExponent() - format.precision());
    return value.add(step);
  }

  private ApFloat significand() {
    int bits = format.precision() - 1;
    return ApFloat.parse(format, "0x" + samples.bits(bits).setBit(bits).toString(16) + "p-" + bits);
  }

  private ApFloat shortNumber(int bits) {
    return ApFloat.fromUnsigned(format, ApInt.of(bits, samples.bits(bits)));
  }

  private ApFloat integer(int value) {
    return ApFloat.fromSigned(format, ApInt.of(Integer.SIZE, value));
  }

  private boolean chance(int oneIn) {
    return samples.between(1, oneIn) == 1;
  }
}
