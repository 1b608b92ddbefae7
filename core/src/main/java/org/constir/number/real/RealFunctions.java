package org.constir.number.real;

import static org.constir.number.real.RealConstant.LN_10;
import static org.constir.number.real.RealConstant.LN_2;
import static org.constir.number.real.RealConstant.PI;
import static org.constir.number.real.RealConstant.SQRT_PI;

import java.math.BigInteger;

/**
 * The elementary functions on balls. Each reduces its argument until a {@link Series} converges
 * quickly, by a formula that does not cancel, so the result is about as accurate as the argument.
 * Arguments lie within the function's domain, and those of exponentials are below 2^16.
 */
public final class RealFunctions {
  private static final double ROUGH_LN_2 = 0.6931471805599453;
  private static final double ROUGH_SQRT_2 = 1.4142135623730951;

  private RealFunctions() {}

  /** The angle {@code quarterTurns} × π/2 + {@code rest}, where |rest| is at most about π/4. */
  private record Angle(int quarterTurns, Ball rest) {
    static Angle of(Ball x) {
      if (Math.abs(x.estimate()) < Math.PI / 4) {
        return new Angle(0, x);
      }
      // The whole turns cancel, and more does near a multiple of π/2.
      for (int extra = Integer.SIZE; ; extra *= 2) {
        int bits = x.precision() + x.ceilingExponent() + extra;
        Ball quarter = PI.to(bits).scaledBy(-1);
        Ball wide = x.withPrecision(bits);
        BigInteger turns =
            x.withPrecision(x.ceilingExponent() + 8).dividedBy(quarter).nearestInteger();
        Ball rest = wide.minus(quarter.times(Ball.exact(turns, 0, bits)));
        if (rest.accuracy() >= x.precision()) {
          return new Angle(turns.intValue() & 3, rest.withPrecision(x.precision()));
        }
      }
    }

    Ball sine() {
      return sineAfter(quarterTurns);
    }

    Ball cosine() {
      return sineAfter(quarterTurns + 1);
    }

    private Ball sineAfter(int turns) {
      Ball z = rest.squared().negated();
      Ball value = (turns & 1) == 0 ? rest.times(Series.SINE.at(z)) : Series.COSINE.at(z);
      return value.negatedIf((turns & 2) != 0);
    }
  }

  /** Returns the sine of an exact angle. */
  public static Ball sin(Ball x) {
    return Angle.of(x).sine();
  }

  /** Returns the cosine of an exact angle. */
  public static Ball cos(Ball x) {
    return Angle.of(x).cosine();
  }

  /** Returns the tangent of an exact angle. */
  public static Ball tan(Ball x) {
    Angle angle = Angle.of(x);
    return angle.sine().dividedBy(angle.cosine());
  }

  public static Ball asin(Ball x) {
    return atan2(x, otherLeg(x));
  }

  public static Ball acos(Ball x) {
    return atan2(otherLeg(x), x);
  }

  /** Returns √(1 - x²). */
  private static Ball otherLeg(Ball x) {
    return x.plus(1).times(x.negated().plus(1)).sqrt();
  }

  /** Returns the angle of a point other than the origin. That of the negative x axis is +π. */
  public static Ball atan2(Ball y, Ball x) {
    Ball angle = firstQuadrantAngle(y.abs(), x.abs());
    return (x.isNegative() ? PI.to(y.precision()).minus(angle) : angle).negatedIf(y.isNegative());
  }

  /** Measures from the nearest of the two axes and the diagonal. */
  private static Ball firstQuadrantAngle(Ball y, Ball x) {
    if (y.times(5).minus(x.scaledBy(1)).isNegative()) {
      return smallAtan(y.dividedBy(x));
    }
    Ball pi = PI.to(y.precision());
    return x.times(5).minus(y.scaledBy(1)).isNegative()
        ? pi.scaledBy(-1).minus(smallAtan(x.dividedBy(y)))
        : pi.scaledBy(-2).plus(smallAtan(y.minus(x).dividedBy(y.plus(x))));
  }

  private static Ball smallAtan(Ball x) {
    return x.times(Series.ARCTANGENT.at(x.squared().negated()));
  }

  public static Ball exp(Ball x) {
    int doublings = (int) Math.rint(x.estimate() / ROUGH_LN_2);
    Ball rest = x.minus(LN_2.to(x.precision()).times(doublings));
    return smallExpm1(rest).plus(1).scaledBy(doublings);
  }

  public static Ball expm1(Ball x) {
    return Math.abs(x.estimate()) < 0.5 ? smallExpm1(x) : exp(x).plus(-1);
  }

  private static Ball smallExpm1(Ball x) {
    return x.times(Series.EXPM1.at(x));
  }

  public static Ball log(Ball x) {
    int halvings = x.ceilingExponent() - 1;
    halvings += x.scaledBy(-halvings).estimate() > ROUGH_SQRT_2 ? 1 : 0;
    return smallLog1p(x.scaledBy(-halvings).plus(-1)).plus(LN_2.to(x.precision()).times(halvings));
  }

  public static Ball log2(Ball x) {
    return log(x).dividedBy(LN_2.to(x.precision()));
  }

  public static Ball log10(Ball x) {
    return log(x).dividedBy(LN_10.to(x.precision()));
  }

  public static Ball log1p(Ball x) {
    return Math.abs(x.estimate()) < 0.25 ? smallLog1p(x) : log(x.plus(1));
  }

  /** log(1 + x) is 2 atanh(x / (x + 2)). */
  private static Ball smallLog1p(Ball x) {
    Ball t = x.dividedBy(x.plus(2));
    return t.times(Series.ARCTANGENT.at(t.squared())).scaledBy(1);
  }

  public static Ball sinh(Ball x) {
    Ball e = expm1(x.abs());
    return e.plus(e.dividedBy(e.plus(1))).scaledBy(-1).negatedIf(x.isNegative());
  }

  public static Ball cosh(Ball x) {
    Ball e = exp(x);
    return e.plus(x.constant(1).dividedBy(e)).scaledBy(-1);
  }

  public static Ball tanh(Ball x) {
    Ball e = expm1(x.scaledBy(1));
    return e.dividedBy(e.plus(2));
  }

  public static Ball asinh(Ball x) {
    Ball square = x.squared();
    Ball hypotenuseLessOne = square.dividedBy(square.plus(1).sqrt().plus(1));
    return log1p(x.abs().plus(hypotenuseLessOne)).negatedIf(x.isNegative());
  }

  public static Ball acosh(Ball x) {
    Ball excess = x.plus(-1);
    return log1p(excess.plus(excess.times(x.plus(1)).sqrt()));
  }

  public static Ball atanh(Ball x) {
    Ball a = x.abs();
    return log1p(a.scaledBy(1).dividedBy(a.negated().plus(1)))
        .scaledBy(-1)
        .negatedIf(x.isNegative());
  }

  /** Returns the error function of a number below 16 in magnitude. */
  public static Ball erf(Ball x) {
    Ball square = x.squared();
    Ball scale = exp(square).times(SQRT_PI.to(x.precision()));
    return x.scaledBy(1).times(Series.ERROR.at(square)).dividedBy(scale);
  }
}
