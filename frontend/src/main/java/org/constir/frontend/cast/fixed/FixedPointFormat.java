package org.constir.frontend.cast.fixed;

import java.math.BigInteger;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.type.FloatType;

/** How a fixed-point or integer type holds a number: as a count of units of 2<sup>-scale</sup>. */
public record FixedPointFormat(int width, int scale, boolean signed, boolean saturating) {
  public static FixedPointFormat of(CType type) {
    if (type instanceof CFixedPoint fixed) {
      return new FixedPointFormat(
          fixed.width(), fixed.scale(), fixed.isSigned(), fixed.isSaturating());
    }
    CIntegral integer = (CIntegral) type;
    return new FixedPointFormat(integer.width(), 0, integer.isSigned(), false);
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

  /** Returns a type whose range holds any count of units. Only {@code half} can fall short. */
  FloatType workingType(FloatType real) {
    return magnitudeBits() <= real.format().maxExponent() ? real : FloatType.FLOAT;
  }

  private int magnitudeBits() {
    return signed ? width - 1 : width;
  }
}
