package org.constir.frontend.type;

import java.math.BigInteger;
import java.util.List;
import org.constir.type.IntegerType;

/** A type whose values are integers: {@code bool}, a character or integer type, or an enum. */
public abstract sealed class CIntegral extends CType permits CEnum, CInteger {
  CIntegral(Target target, Object... details) {
    super(target, List.of(), details);
  }

  CIntegral(CIntegral original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
  }

  @Override
  abstract CIntegral variant(Qualifiers qualifiers, Sugar sugar);

  /** Returns the unqualified integer type that represents the values: an integer type's own. */
  public abstract CInteger underlying();

  /** Returns the number of value bits, the sign included: 1 for {@code bool}. */
  public abstract int width();

  /** Returns whether the type has negative values. For {@code char} that depends on the target. */
  public abstract boolean isSigned();

  /** Returns the least value that the representation holds. */
  public final BigInteger minValue() {
    return isSigned() ? BigInteger.ONE.shiftLeft(width() - 1).negate() : BigInteger.ZERO;
  }

  /** Returns the greatest value that the representation holds. */
  public final BigInteger maxValue() {
    return BigInteger.ONE.shiftLeft(valueBits()).subtract(BigInteger.ONE);
  }

  /** Returns whether the representation holds {@code value}. */
  public final boolean canRepresent(BigInteger value) {
    return (isSigned() || value.signum() >= 0) && value.bitLength() <= valueBits();
  }

  @Override
  public final IntegerType irType() {
    return IntegerType.of(width());
  }

  private int valueBits() {
    return isSigned() ? width() - 1 : width();
  }
}
