package org.constir.frontend.cast;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ComparisonChain;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;

/** The types that operators convert their operands to. Results are unqualified and not atomic. */
public final class Promotions {
  private static final List<CInteger.Kind> PROMOTED_KINDS =
      List.of(
          CInteger.Kind.INT,
          CInteger.Kind.UNSIGNED_INT,
          CInteger.Kind.LONG,
          CInteger.Kind.UNSIGNED_LONG,
          CInteger.Kind.LONG_LONG,
          CInteger.Kind.UNSIGNED_LONG_LONG);

  private Promotions() {}

  /**
   * Returns the type that an operand of an arithmetic operator is promoted to. Integers below
   * {@code int} and unscoped enums undergo integer promotion, and {@code __fp16} becomes {@code
   * float}. Other types, {@code _BitInt} among them, stay as they are.
   */
  public static CType promote(CType operand, Language language) {
    CType type = operand instanceof CAtomic atomic ? atomic.value() : operand.unqualified();
    if (type instanceof CEnum enumeration && type.isArithmetic()) {
      boolean byValues = language == Language.CXX && !enumeration.hasFixedUnderlyingType();
      return byValues
          ? firstThatHoldsEnumerators(enumeration)
          : promoteInteger(enumeration.underlying());
    }
    if (type instanceof CFloat real && real.kind() == CFloat.Kind.FP16) {
      return type.target().floatType();
    }
    return type instanceof CInteger integer ? promoteInteger(integer) : type;
  }

  /** Returns the type that a field's value is promoted to. For a bit-field its width decides. */
  public static CType promote(CField field, Language language) {
    CInteger intType = field.type().target().intType();
    if (!field.isBitField()
        || field.bitWidth() > intType.width()
        || (field.type() instanceof CInteger integer && integer.isBitPrecise())
        || (field.type() instanceof CEnum && language == Language.CXX)) {
      return promote(field.type(), language);
    }
    boolean fitsInt = field.bitWidth() < intType.width() || ((CIntegral) field.type()).isSigned();
    return fitsInt ? intType : intType.toUnsigned();
  }

  /** Returns the type that an argument is passed as for {@code ...}: {@code float} widens too. */
  public static CType promoteArgument(CType argument, Language language) {
    CType promoted = promote(argument.decayed(), language);
    return promoted.equals(argument.target().floatType())
        ? argument.target().doubleType()
        : promoted;
  }

  /**
   * Applies the usual arithmetic conversions, and returns the common type of two operands. There is
   * none unless both are arithmetic, nor for a fixed-point and a complex type. Promote a bit-field
   * first, with {@link #promote(CField, Language)}.
   */
  public static Optional<CType> commonType(CType left, CType right, Language language) {
    checkArgument(
        left.target() == right.target(), "'%s' and '%s' belong to different targets", left, right);
    CType a = promote(left, language);
    CType b = promote(right, language);
    if (!a.isArithmetic() || !b.isArithmetic()) {
      return Optional.empty();
    }
    if (!(a instanceof CComplex || b instanceof CComplex)) {
      return Optional.of(commonReal(a, b));
    }
    if (a instanceof CFixedPoint || b instanceof CFixedPoint) {
      return Optional.empty();
    }
    CType element = commonReal(realPart(a), realPart(b));
    return element instanceof CInteger integer && integer.isBitPrecise()
        ? Optional.empty()
        : Optional.of(element.complex());
  }

  private static CType realPart(CType type) {
    return type instanceof CComplex complex ? complex.elementType() : type;
  }

  private static CType commonReal(CType left, CType right) {
    if (left instanceof CFloat a && right instanceof CFloat b) {
      return a.kind().compareTo(b.kind()) >= 0 ? a : b;
    }
    if (left instanceof CFloat || right instanceof CFloat) {
      return left instanceof CFloat ? left : right;
    }
    if (left instanceof CFixedPoint a && right instanceof CFixedPoint b) {
      CFixedPoint common =
          a.target().fixedPoint(a.kind().compareTo(b.kind()) >= 0 ? a.kind() : b.kind());
      common = a.isSigned() || b.isSigned() ? common : common.toUnsigned();
      return a.isSaturating() || b.isSaturating() ? common.toSaturating() : common;
    }
    if (left instanceof CInteger a && right instanceof CInteger b) {
      return commonInteger(a, b);
    }
    return left instanceof CFixedPoint ? left : right;
  }

  private static CInteger commonInteger(CInteger left, CInteger right) {
    int order = compareRanks(left, right);
    boolean leftWins = order > 0 || (order == 0 && !left.isSigned());
    CInteger higher = leftWins ? left : right;
    CInteger lower = leftWins ? right : left;
    boolean holdsBoth = !higher.isSigned() || lower.isSigned() || higher.width() > lower.width();
    return holdsBoth ? higher : higher.toUnsigned();
  }

  /**
   * Wider types rank higher; at one width, {@code _BitInt} is lowest and the rest follow their
   * kinds.
   */
  private static int compareRanks(CInteger left, CInteger right) {
    return ComparisonChain.start()
        .compare(left.width(), right.width())
        .compareTrueFirst(left.isBitPrecise(), right.isBitPrecise())
        .compare(left.toUnsigned().kind(), right.toUnsigned().kind())
        .result();
  }

  private static CInteger promoteInteger(CInteger type) {
    boolean promotes =
        switch (type.kind()) {
          case BOOL,
              CHAR,
              SIGNED_CHAR,
              UNSIGNED_CHAR,
              SHORT,
              UNSIGNED_SHORT,
              WCHAR,
              CHAR8,
              CHAR16,
              CHAR32 ->
              true;
          default -> false;
        };
    return promotes ? firstThatHolds(type, List.of(type.minValue(), type.maxValue())) : type;
  }

  private static CInteger firstThatHoldsEnumerators(CEnum type) {
    return firstThatHolds(
        type.underlying(), type.enumerators().stream().map(CEnum.Enumerator::value).toList());
  }

  private static CInteger firstThatHolds(CInteger type, List<BigInteger> values) {
    for (CInteger.Kind kind : PROMOTED_KINDS) {
      CInteger candidate = type.target().integer(kind);
      if (values.stream().allMatch(candidate::canRepresent)) {
        return candidate;
      }
    }
    return type;
  }
}
