package org.constir.frontend.cast.fixed;

import java.math.BigInteger;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;

/**
 * How a fixed-point or integer type holds a number: as a count of units of 2<sup>-scale</sup>. The
 * conversions here are exact in range, so that a caller can see an overflow.
 */
public record FixedPointFormat(int width, int scale, boolean signed) {
  /** Enough for the units of any fixed-point type, and to show that a float is beyond them. */
  private static final int WIDE = 2 * Long.SIZE;

  public static FixedPointFormat of(CType type) {
    if (type instanceof CFixedPoint fixed) {
      return new FixedPointFormat(fixed.width(), fixed.scale(), fixed.isSigned());
    }
    CIntegral integer = (CIntegral) type;
    return new FixedPointFormat(integer.width(), 0, integer.isSigned());
  }

  public static int scaleOf(CType type) {
    return type instanceof CFixedPoint fixed ? fixed.scale() : 0;
  }

  public BigInteger max() {
    return BigInteger.ONE.shiftLeft(magnitudeBits()).subtract(BigInteger.ONE);
  }

  public BigInteger min() {
    return signed ? max().not() : BigInteger.ZERO;
  }

  /** Returns these units as those of another format, rounded down. */
  public BigInteger rescale(BigInteger units, FixedPointFormat to) {
    return units.shiftLeft(to.scale - scale);
  }

  /** Rounds toward zero. */
  public BigInteger toInteger(BigInteger units) {
    return units.divide(BigInteger.ONE.shiftLeft(scale));
  }

  /** Rounds toward zero. */
  public BigInteger fromFloat(ApFloat real) {
    return real.convert(FloatFormat.FP128)
        .scaleB(scale)
        .toSigned(WIDE, Rounding.TOWARD_ZERO)
        .value()
        .toBigInteger();
  }

  /** Rounds twice, as Clang does: to the working format, and then to the goal. */
  public ApFloat toFloat(BigInteger units, FloatFormat goal) {
    return ApFloat.fromSigned(workingFormat(goal), ApInt.of(WIDE, units))
        .scaleB(-scale)
        .convert(goal);
  }

  /** Returns a format whose range holds any count of units. Only {@code half} can fall short. */
  public FloatFormat workingFormat(FloatFormat real) {
    int maxExponent = (1 << (real.exponentWidth() - 1)) - 1;
    return magnitudeBits() <= maxExponent ? real : FloatFormat.FLOAT;
  }

  private int magnitudeBits() {
    return signed ? width - 1 : width;
  }
}
