package org.constir.number;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FLOAT;
import static org.constir.number.FloatFormat.PPC_FP128;
import static org.constir.number.FloatFormat.X86_FP80;
import static org.constir.number.Rounding.NEAREST_EVEN;

import java.math.BigDecimal;
import java.util.List;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * A floating-point value: a bit pattern of a {@link FloatFormat}. Arithmetic is correctly rounded,
 * and the sign and payload of a NaN result are those that LLVM gives.
 *
 * <p>An operation that rounds has two forms. The plain one rounds to nearest-even and returns the
 * value; the one that takes a {@link Rounding} also returns the IEEE 754 flags. {@link
 * MathFunction} gives the special cases of {@link #sin()}, {@link #pow(ApFloat)} and their like.
 *
 * <p>The operands of an operation must have one format, or it throws {@link
 * IllegalArgumentException}. Other formats than IEEE 754's have rules of their own:
 *
 * <ul>
 *   <li>A ppc_fp128 result has LLVM's bits. Sums and products are then not always correctly
 *       rounded, nor are the signs of their zeros and infinities always those of IEEE 754.
 *   <li>A format with no infinity gives its NaN for one, or its largest value if it has no NaN
 *       either. A format with no NaN gives zero for one, with the invalid flag.
 *   <li>{@link FloatFormat#F8E8M0_FNU} gives its smallest value for zero, and its NaN for a
 *       negative number.
 * </ul>
 *
 * <p>Values are immutable and safe to share between threads.
 */
public final class ApFloat {
  private final FloatFormat format;
  private final long high;
  private final long low;

  /** Takes canonical bits, with zeros above the width. */
  ApFloat(FloatFormat format, long high, long low) {
    this.format = format;
    this.high = high;
    this.low = low;
  }

  /**
   * Returns the value with these bits, laid out as by {@link #toBits}. They are kept exactly, but
   * for two kinds of x86_fp80 pattern that LLVM rewrites too: a pseudo-denormal gets the exponent
   * field 1, and an unnormal gets that of a NaN.
   */
  public static ApFloat fromBits(FloatFormat format, ApInt bits) {
    checkArgument(bits.width() == format.width(), "i%s is not as wide as %s", bits.width(), format);
    return format == X86_FP80
        ? FloatEncoding.canonicalX87(bits.word(1), bits.word(0))
        : new ApFloat(format, bits.word(1), bits.word(0));
  }

  /**
   * Returns the value, in a format of at most 64 bits, that the low bits of {@code bits} encode.
   */
  public static ApFloat fromBits(FloatFormat format, long bits) {
    checkArgument(format.width() <= Long.SIZE, "%s is wider than a long", format);
    return new ApFloat(format, 0, bits & (-1L >>> -format.width()));
  }

  /** Returns a value of format {@code DOUBLE}. */
  public static ApFloat of(double value) {
    return new ApFloat(DOUBLE, 0, Double.doubleToRawLongBits(value));
  }

  /** Returns a value of format {@code FLOAT}. */
  public static ApFloat of(float value) {
    return new ApFloat(FLOAT, 0, Integer.toUnsignedLong(Float.floatToRawIntBits(value)));
  }

  /**
   * Returns a zero, which is positive in a format that has only one.
   *
   * @throws IllegalArgumentException if the format has no zero
   */
  @DontInline
  public static ApFloat zero(FloatFormat format, boolean negative) {
    checkArgument(format.hasZero(), "%s has no zero", format);
    return FloatEncoding.pack(format, negative && format.hasNegativeZero(), 0, 0, 0);
  }

  /**
   * Returns an infinity.
   *
   * @throws IllegalArgumentException if the format has none
   */
  @DontInline
  public static ApFloat infinity(FloatFormat format, boolean negative) {
    checkArgument(format.hasInfinity(), "%s has no infinity", format);
    return FloatEncoding.pack(format, negative, format.specialExponent(), 0, 0);
  }

  /** Returns the finite value of greatest magnitude. The format must have the sign. */
  @DontInline
  public static ApFloat largest(FloatFormat format, boolean negative) {
    checkSign(format, negative);
    if (format.isIeee) {
      return FloatEncoding.pack(format, negative, format.specialExponent() - 1, -1, -1);
    }
    return format == PPC_FP128
        ? DoubleDouble.largest(negative)
        : InfinityFree.largest(format, negative);
  }

  /** Returns the value of least magnitude other than zero. The format must have the sign. */
  public static ApFloat smallest(FloatFormat format, boolean negative) {
    return powerOfTwo(format, negative, format.minUnitExponent());
  }

  /** Returns the normal value of least magnitude. The format must have the sign. */
  public static ApFloat smallestNormal(FloatFormat format, boolean negative) {
    return powerOfTwo(format, negative, format.minExponent());
  }

  private static ApFloat powerOfTwo(FloatFormat format, boolean negative, int exponent) {
    checkSign(format, negative);
    return Arithmetic.of(format)
        .round(format, Finite.of(negative, 0, 1, exponent), NEAREST_EVEN)
        .value();
  }

  private static void checkSign(FloatFormat format, boolean negative) {
    checkArgument(!negative || format.isSigned(), "%s has no negative values", format);
  }

  /**
   * Returns the NaN of an invalid operation: quiet, with no payload, and positive if there is a
   * choice.
   *
   * @throws IllegalArgumentException if the format has no NaN
   */
  @DontInline
  public static ApFloat nan(FloatFormat format) {
    checkArgument(format.hasNaN(), "%s has no NaN", format);
    return format.hasInfinity()
        ? infinity(format, /* negative= */ false).withBit(quietBit(format))
        : InfinityFree.nan(format, /* negative= */ false);
  }

  /**
   * Returns a NaN that holds as many low bits of {@code payload} as fit below the quiet bit. If a
   * signaling NaN would have none set, it gets the highest, so as not to be an infinity. A format
   * with no infinity has no payloads or signaling NaNs either, and gives the NaN that it has.
   *
   * @throws IllegalArgumentException if the format has no NaN
   */
  public static ApFloat nan(
      FloatFormat format, boolean negative, boolean signaling, ApInt payload) {
    if (!format.hasInfinity()) {
      return negative ? nan(format).negate() : nan(format);
    }
    int quietBit = quietBit(format);
    ApInt fraction = payload.zeroExtendOrTruncate(quietBit);
    ApFloat value =
        FloatEncoding.pack(
            format, negative, format.specialExponent(), fraction.word(1), fraction.word(0));
    if (!signaling) {
      return value.withBit(quietBit);
    }
    return fraction.isZero() ? value.withBit(quietBit - 1) : value;
  }

  /** Like {@link #nan(FloatFormat, boolean, boolean, ApInt)}, with an unsigned payload. */
  public static ApFloat nan(FloatFormat format, boolean negative, boolean signaling, long payload) {
    return nan(format, negative, signaling, ApInt.of(Long.SIZE, payload));
  }

  /** Returns the value nearest to a signed integer. */
  public static ApFloat fromSigned(FloatFormat format, ApInt value) {
    return fromSigned(format, value, NEAREST_EVEN).value();
  }

  /** Rounds a signed integer to a format. */
  public static Rounded<ApFloat> fromSigned(FloatFormat format, ApInt value, Rounding rounding) {
    return Arithmetic.of(format).fromInteger(format, value.isNegative(), value.abs(), rounding);
  }

  /** Returns the value nearest to an unsigned integer. */
  public static ApFloat fromUnsigned(FloatFormat format, ApInt value) {
    return fromUnsigned(format, value, NEAREST_EVEN).value();
  }

  /** Rounds an unsigned integer to a format. */
  public static Rounded<ApFloat> fromUnsigned(FloatFormat format, ApInt value, Rounding rounding) {
    return Arithmetic.of(format).fromInteger(format, /* negative= */ false, value, rounding);
  }

  /**
   * Returns the value nearest to the text, which is an optional sign and then a decimal number
   * ({@code 12}, {@code .5}, {@code 1.5e-3}), a hexadecimal one as in C ({@code 0x1.8p3}), {@code
   * inf}, {@code infinity} or {@code nan}, in either case. The time is linear in its length,
   * whatever the exponent.
   *
   * @throws NumberFormatException if the text is anything else
   */
  public static ApFloat parse(FloatFormat format, CharSequence text) {
    return parse(format, text, NEAREST_EVEN).value();
  }

  /** Like {@link #parse(FloatFormat, CharSequence)}, in any rounding mode. */
  public static Rounded<ApFloat> parse(FloatFormat format, CharSequence text, Rounding rounding) {
    return FloatParser.parse(format, text, rounding);
  }

  /** Returns the format. */
  public FloatFormat format() {
    return format;
  }

  /** Returns the bits, as LLVM's bitcast does. The first double of a ppc_fp128 is the low half. */
  public ApInt toBits() {
    return ApInt.ofTwoWords(format.width(), high, low);
  }

  /** Returns {@code toBits().word(index)} without allocating. */
  public long word(int index) {
    checkArgument(index >= 0, "negative word index %s", index);
    return index == 0 ? low : index == 1 ? high : 0;
  }

  /** Returns the sign, the exponent and what follows in their word, moved to the top of a long. */
  private long head() {
    return (format.hasHighHead ? high : low) << -format.width();
  }

  int exponentField() {
    return (int) (head() << 1 >>> (Long.SIZE - format.exponentWidth()));
  }

  private boolean isSignificandFieldZero() {
    return head() << (1 + format.exponentWidth()) == 0 && (low == 0 || !format.hasHighHead);
  }

  private static int quietBit(FloatFormat format) {
    return (format == PPC_FP128 ? DOUBLE : format).precision() - 2;
  }

  ApFloat withBit(int position) {
    return position < Long.SIZE
        ? new ApFloat(format, high, low | 1L << position)
        : new ApFloat(format, high | 1L << position, low);
  }

  /** Returns whether the sign bit is set, as it may be in a zero or a NaN too. */
  public boolean isNegative() {
    return format.isSigned() && head() < 0;
  }

  /** Returns whether this is a zero of either sign. */
  public boolean isZero() {
    return format.hasInfinity()
        ? exponentField() == 0 && isSignificandFieldZero()
        : InfinityFree.isZero(this);
  }

  /** Returns whether this is neither an infinity nor a NaN. */
  public boolean isFinite() {
    return format.hasInfinity()
        ? head() << 1 >> -format.exponentWidth() != -1
        : !InfinityFree.isNaN(this);
  }

  /** Returns whether this is an infinity of either sign. */
  public boolean isInfinite() {
    return !isFinite() && hasSignificandOfInfinity();
  }

  private boolean hasSignificandOfInfinity() {
    return format == X86_FP80
        ? low == Long.MIN_VALUE
        : format.hasInfinity() && isSignificandFieldZero();
  }

  /** Returns whether this is a quiet or signaling NaN. */
  public boolean isNaN() {
    return !isFinite() && !hasSignificandOfInfinity();
  }

  /** Returns whether this is a signaling NaN. */
  public boolean isSignaling() {
    return isNaN()
        && format.hasInfinity()
        && (word(quietBit(format) / Long.SIZE) & 1L << quietBit(format)) == 0;
  }

  /**
   * Returns whether this is subnormal. As in LLVM, a ppc_fp128 is if either double is, or if their
   * sum does not round to the first.
   */
  public boolean isSubnormal() {
    if (!isFinite() || isZero()) {
      return false;
    }
    if (format == PPC_FP128) {
      ApFloat head = DoubleDouble.head(this);
      ApFloat tail = DoubleDouble.tail(this);
      return head.isSubnormal() || tail.isSubnormal() || !head.add(tail).equals(head);
    }
    return exponentField() == 0 && format.hasZero();
  }

  /** Returns whether this is finite, and neither zero nor subnormal. */
  public boolean isNormal() {
    return isFinite() && !isZero() && !isSubnormal();
  }

  /** Returns the IEEE 754 class. */
  @DontInline
  public FloatClass classify() {
    if (isNaN()) {
      return isSignaling() ? FloatClass.SIGNALING_NAN : FloatClass.QUIET_NAN;
    }
    if (isInfinite()) {
      return isNegative() ? FloatClass.NEGATIVE_INFINITY : FloatClass.POSITIVE_INFINITY;
    }
    if (isZero()) {
      return isNegative() ? FloatClass.NEGATIVE_ZERO : FloatClass.POSITIVE_ZERO;
    }
    if (isSubnormal()) {
      return isNegative() ? FloatClass.NEGATIVE_SUBNORMAL : FloatClass.POSITIVE_SUBNORMAL;
    }
    return isNegative() ? FloatClass.NEGATIVE_NORMAL : FloatClass.POSITIVE_NORMAL;
  }

  /** Flips the sign, of a NaN too, and changes nothing else. A format's only zero or NaN stays. */
  public ApFloat negate() {
    long sign = 1L << (format.width() - 1);
    if (!format.isIeee) {
      return format == PPC_FP128
          ? new ApFloat(format, high ^ sign, low ^ sign)
          : InfinityFree.negate(this);
    }
    return format.hasHighHead
        ? new ApFloat(format, high ^ sign, low)
        : new ApFloat(format, 0, low ^ sign);
  }

  /** Clears the sign, of a NaN too, and changes nothing else. */
  public ApFloat abs() {
    return isNegative() ? negate() : this;
  }

  /** Returns this value with the sign of another, which may have any format. */
  public ApFloat copySign(ApFloat sign) {
    return isNegative() == sign.isNegative() ? this : negate();
  }

  /** Returns a NaN with its quiet bit set, and any other value as it is. */
  public ApFloat quieted() {
    return isSignaling() ? withBit(quietBit(format)) : this;
  }

  /** Returns {@code this + other}. */
  public ApFloat add(ApFloat other) {
    ApFloat fast = FastFloat.add(this, operand(other));
    return fast != null ? fast : add(other, NEAREST_EVEN).value();
  }

  /** Rounds {@code this + other}. */
  public Rounded<ApFloat> add(ApFloat other, Rounding rounding) {
    return arithmetic().add(this, operand(other), rounding);
  }

  /** Returns {@code this - other}. */
  public ApFloat subtract(ApFloat other) {
    ApFloat fast = FastFloat.subtract(this, operand(other));
    return fast != null ? fast : subtract(other, NEAREST_EVEN).value();
  }

  /** Rounds {@code this - other}. */
  public Rounded<ApFloat> subtract(ApFloat other, Rounding rounding) {
    return arithmetic().subtract(this, operand(other), rounding);
  }

  /** Returns {@code this * other}. */
  public ApFloat multiply(ApFloat other) {
    ApFloat fast = FastFloat.multiply(this, operand(other));
    return fast != null ? fast : multiply(other, NEAREST_EVEN).value();
  }

  /** Rounds {@code this * other}. */
  public Rounded<ApFloat> multiply(ApFloat other, Rounding rounding) {
    return arithmetic().multiply(this, operand(other), rounding);
  }

  /** Returns {@code this / divisor}. */
  public ApFloat divide(ApFloat divisor) {
    ApFloat fast = FastFloat.divide(this, operand(divisor));
    return fast != null ? fast : divide(divisor, NEAREST_EVEN).value();
  }

  /** Rounds {@code this / divisor}. */
  public Rounded<ApFloat> divide(ApFloat divisor, Rounding rounding) {
    return arithmetic().divide(this, operand(divisor), rounding);
  }

  /** Returns {@code this * factor + addend}, rounded once. */
  public ApFloat fusedMultiplyAdd(ApFloat factor, ApFloat addend) {
    return fusedMultiplyAdd(factor, addend, NEAREST_EVEN).value();
  }

  /** Rounds {@code this * factor + addend} once. */
  public Rounded<ApFloat> fusedMultiplyAdd(ApFloat factor, ApFloat addend, Rounding rounding) {
    return arithmetic().fusedMultiplyAdd(this, operand(factor), operand(addend), rounding);
  }

  /** Returns the exact remainder with this value's sign: C's {@code fmod}, LLVM's {@code frem}. */
  public ApFloat mod(ApFloat divisor) {
    return modWithStatus(divisor).value();
  }

  /** Returns {@link #mod} with its flags. It is exact, so it takes no rounding mode. */
  public Rounded<ApFloat> modWithStatus(ApFloat divisor) {
    return arithmetic().remainder(this, operand(divisor), /* nearest= */ false);
  }

  /** Returns the exact remainder of IEEE 754, whose quotient is rounded to nearest-even. */
  public ApFloat remainder(ApFloat divisor) {
    return remainderWithStatus(divisor).value();
  }

  /** Returns {@link #remainder} with its flags. It is exact, so it takes no rounding mode. */
  public Rounded<ApFloat> remainderWithStatus(ApFloat divisor) {
    return arithmetic().remainder(this, operand(divisor), /* nearest= */ true);
  }

  /** Returns the square root. That of -0 is -0, and that of a negative number is a NaN. */
  public ApFloat sqrt() {
    ApFloat fast = FastFloat.sqrt(this);
    return fast != null ? fast : sqrt(NEAREST_EVEN).value();
  }

  /** Rounds the square root. */
  public Rounded<ApFloat> sqrt(Rounding rounding) {
    return arithmetic().sqrt(this, rounding);
  }

  /** Returns {@code this * 2^power}, as C's {@code ldexp} does. */
  public ApFloat scaleB(int power) {
    return scaleB(power, NEAREST_EVEN).value();
  }

  /** Rounds {@code this * 2^power}. */
  public Rounded<ApFloat> scaleB(int power, Rounding rounding) {
    return arithmetic().scaleB(this, power, rounding);
  }

  /**
   * Returns the fraction of C's {@code frexp}, whose magnitude is in [0.5, 1). A zero or an
   * infinity is its own fraction, and a NaN is made quiet.
   */
  public ApFloat frexpFraction() {
    return scaleB(-frexpExponent());
  }

  /** Returns the exponent of C's {@code frexp}, or 0 for a zero, an infinity or a NaN. */
  public int frexpExponent() {
    return isFinite() && !isZero() ? arithmetic().exponent(this) + 1 : 0;
  }

  /** Returns the exponent of the leading bit, as C's {@code logb} does. That of zero is a pole. */
  public Rounded<ApFloat> logB() {
    return DerivedOperations.logB(this);
  }

  /** Rounds {@code this - other} if that is positive, and otherwise gives +0: C's {@code fdim}. */
  public Rounded<ApFloat> positiveDifference(ApFloat other, Rounding rounding) {
    return DerivedOperations.positiveDifference(this, other, rounding);
  }

  /**
   * Returns the next value in the direction of a goal, which may have any format. As for C's {@code
   * nextafter}, a step to a value that is not normal raises overflow or underflow.
   *
   * @throws IllegalArgumentException if this is a ppc_fp128
   */
  public Rounded<ApFloat> nextAfter(ApFloat goal) {
    return DerivedOperations.nextAfter(this, goal);
  }

  /** Rounds to a whole number of the same format and sign. It is inexact if the value changes. */
  public Rounded<ApFloat> roundToIntegral(Rounding rounding) {
    return arithmetic().roundToIntegral(this, rounding);
  }

  /**
   * Returns the nearest value of another format. A NaN keeps its sign and the leading bits of its
   * payload, and is made quiet. Converting to the same format changes nothing.
   */
  public ApFloat convert(FloatFormat target) {
    if (target == format) {
      return this;
    }
    ApFloat fast = FastFloat.convert(this, target);
    return fast != null ? fast : convert(target, NEAREST_EVEN).value();
  }

  /** Like {@link #convert(FloatFormat)}, in any rounding mode. */
  public Rounded<ApFloat> convert(FloatFormat target, Rounding rounding) {
    return target == format ? Rounded.exact(this) : arithmetic().convert(this, target, rounding);
  }

  /**
   * Rounds to a signed integer. A value out of range gives the nearest limit and a NaN gives zero,
   * both with the invalid flag.
   */
  public Rounded<ApInt> toSigned(int width, Rounding rounding) {
    return arithmetic().toInteger(this, width, /* signed= */ true, rounding);
  }

  /** Like {@link #toSigned}, for an unsigned integer. A value that rounds to -0 is in range. */
  public Rounded<ApInt> toUnsigned(int width, Rounding rounding) {
    return arithmetic().toInteger(this, width, /* signed= */ false, rounding);
  }

  /** Compares as IEEE 754 does: the zeros are equal, and a NaN is unordered. */
  @DontInline
  public FloatOrder compare(ApFloat other) {
    if (operand(other).isNaN() || isNaN()) {
      return FloatOrder.UNORDERED;
    } else if (format == PPC_FP128) {
      return DoubleDouble.compare(this, other);
    }
    if (equals(other) || (isZero() && other.isZero())) {
      return FloatOrder.EQUAL;
    }
    return precedes(other) ? FloatOrder.LESS : FloatOrder.GREATER;
  }

  /** Orders two numbers, with -0 before +0. */
  private boolean precedes(ApFloat other) {
    if (isNegative() != other.isNegative()) {
      return isNegative();
    }
    return format == PPC_FP128
        ? DoubleDouble.compare(this, other) == FloatOrder.LESS
        : Int128.isBelow(high, low, other.high, other.low) != isNegative();
  }

  /**
   * Returns the lesser value, or the first NaN made quiet: {@code llvm.minimum}. -0 is below +0.
   */
  public ApFloat minimum(ApFloat other) {
    return select(operand(other), /* lesser= */ true, isNaN(), other.isNaN());
  }

  /** Returns the greater value, or the first NaN made quiet: {@code llvm.maximum}. */
  public ApFloat maximum(ApFloat other) {
    return select(operand(other), /* lesser= */ false, isNaN(), other.isNaN());
  }

  /** Like {@link #minimum}, but ignores a quiet NaN: {@code llvm.minnum}. */
  public ApFloat minNum(ApFloat other) {
    return select(operand(other), /* lesser= */ true, isSignaling(), other.isSignaling());
  }

  /** Like {@link #maximum}, but ignores a quiet NaN: {@code llvm.maxnum}. */
  public ApFloat maxNum(ApFloat other) {
    return select(operand(other), /* lesser= */ false, isSignaling(), other.isSignaling());
  }

  /** Like {@link #minimum}, but ignores any NaN beside a number: {@code llvm.minimumnum}. */
  public ApFloat minimumNumber(ApFloat other) {
    return selectNumber(operand(other), /* lesser= */ true);
  }

  /** Like {@link #maximum}, but ignores any NaN beside a number: {@code llvm.maximumnum}. */
  public ApFloat maximumNumber(ApFloat other) {
    return selectNumber(operand(other), /* lesser= */ false);
  }

  @DontInline
  private ApFloat select(
      ApFloat other, boolean lesser, boolean propagates, boolean otherPropagates) {
    if (propagates) {
      return quieted();
    }
    return otherPropagates ? other.quieted() : selectNumber(other, lesser);
  }

  @DontInline
  private ApFloat selectNumber(ApFloat other, boolean lesser) {
    if (isNaN()) {
      return other.quieted();
    }
    return !other.isNaN() && (lesser ? other.precedes(this) : precedes(other)) ? other : this;
  }

  /** Returns the sine of an angle in radians. */
  public ApFloat sin() {
    return sin(NEAREST_EVEN).value();
  }

  /** Rounds the sine of an angle in radians. */
  public Rounded<ApFloat> sin(Rounding rounding) {
    return MathFunction.SIN.apply(List.of(this), rounding);
  }

  /** Returns the cosine of an angle in radians. */
  public ApFloat cos() {
    return cos(NEAREST_EVEN).value();
  }

  /** Rounds the cosine of an angle in radians. */
  public Rounded<ApFloat> cos(Rounding rounding) {
    return MathFunction.COS.apply(List.of(this), rounding);
  }

  /** Returns the tangent of an angle in radians. */
  public ApFloat tan() {
    return tan(NEAREST_EVEN).value();
  }

  /** Rounds the tangent of an angle in radians. */
  public Rounded<ApFloat> tan(Rounding rounding) {
    return MathFunction.TAN.apply(List.of(this), rounding);
  }

  /** Returns the inverse sine, in [-π/2, π/2]. */
  public ApFloat asin() {
    return asin(NEAREST_EVEN).value();
  }

  /** Rounds the inverse sine. */
  public Rounded<ApFloat> asin(Rounding rounding) {
    return MathFunction.ASIN.apply(List.of(this), rounding);
  }

  /** Returns the inverse cosine, in [0, π]. */
  public ApFloat acos() {
    return acos(NEAREST_EVEN).value();
  }

  /** Rounds the inverse cosine. */
  public Rounded<ApFloat> acos(Rounding rounding) {
    return MathFunction.ACOS.apply(List.of(this), rounding);
  }

  /** Returns the inverse tangent, in [-π/2, π/2]. */
  public ApFloat atan() {
    return atan(NEAREST_EVEN).value();
  }

  /** Rounds the inverse tangent. */
  public Rounded<ApFloat> atan(Rounding rounding) {
    return MathFunction.ATAN.apply(List.of(this), rounding);
  }

  /** Returns the angle of the point {@code (x, this)}, in [-π, π]. */
  public ApFloat atan2(ApFloat x) {
    return atan2(x, NEAREST_EVEN).value();
  }

  /** Rounds the angle of the point {@code (x, this)}. */
  public Rounded<ApFloat> atan2(ApFloat x, Rounding rounding) {
    return MathFunction.ATAN2.apply(List.of(this, x), rounding);
  }

  /** Returns the hyperbolic sine. */
  public ApFloat sinh() {
    return sinh(NEAREST_EVEN).value();
  }

  /** Rounds the hyperbolic sine. */
  public Rounded<ApFloat> sinh(Rounding rounding) {
    return MathFunction.SINH.apply(List.of(this), rounding);
  }

  /** Returns the hyperbolic cosine. */
  public ApFloat cosh() {
    return cosh(NEAREST_EVEN).value();
  }

  /** Rounds the hyperbolic cosine. */
  public Rounded<ApFloat> cosh(Rounding rounding) {
    return MathFunction.COSH.apply(List.of(this), rounding);
  }

  /** Returns the hyperbolic tangent. */
  public ApFloat tanh() {
    return tanh(NEAREST_EVEN).value();
  }

  /** Rounds the hyperbolic tangent. */
  public Rounded<ApFloat> tanh(Rounding rounding) {
    return MathFunction.TANH.apply(List.of(this), rounding);
  }

  /** Returns the inverse hyperbolic sine. */
  public ApFloat asinh() {
    return asinh(NEAREST_EVEN).value();
  }

  /** Rounds the inverse hyperbolic sine. */
  public Rounded<ApFloat> asinh(Rounding rounding) {
    return MathFunction.ASINH.apply(List.of(this), rounding);
  }

  /** Returns the inverse hyperbolic cosine. */
  public ApFloat acosh() {
    return acosh(NEAREST_EVEN).value();
  }

  /** Rounds the inverse hyperbolic cosine. */
  public Rounded<ApFloat> acosh(Rounding rounding) {
    return MathFunction.ACOSH.apply(List.of(this), rounding);
  }

  /** Returns the inverse hyperbolic tangent. */
  public ApFloat atanh() {
    return atanh(NEAREST_EVEN).value();
  }

  /** Rounds the inverse hyperbolic tangent. */
  public Rounded<ApFloat> atanh(Rounding rounding) {
    return MathFunction.ATANH.apply(List.of(this), rounding);
  }

  /** Returns {@code e^this}. */
  public ApFloat exp() {
    return exp(NEAREST_EVEN).value();
  }

  /** Rounds {@code e^this}. */
  public Rounded<ApFloat> exp(Rounding rounding) {
    return MathFunction.EXP.apply(List.of(this), rounding);
  }

  /** Returns {@code 2^this}. */
  public ApFloat exp2() {
    return exp2(NEAREST_EVEN).value();
  }

  /** Rounds {@code 2^this}. */
  public Rounded<ApFloat> exp2(Rounding rounding) {
    return MathFunction.EXP2.apply(List.of(this), rounding);
  }

  /** Returns {@code 10^this}. */
  public ApFloat exp10() {
    return exp10(NEAREST_EVEN).value();
  }

  /** Rounds {@code 10^this}. */
  public Rounded<ApFloat> exp10(Rounding rounding) {
    return MathFunction.EXP10.apply(List.of(this), rounding);
  }

  /** Returns {@code e^this - 1}. */
  public ApFloat expm1() {
    return expm1(NEAREST_EVEN).value();
  }

  /** Rounds {@code e^this - 1}. */
  public Rounded<ApFloat> expm1(Rounding rounding) {
    return MathFunction.EXPM1.apply(List.of(this), rounding);
  }

  /** Returns the natural logarithm. */
  public ApFloat log() {
    return log(NEAREST_EVEN).value();
  }

  /** Rounds the natural logarithm. */
  public Rounded<ApFloat> log(Rounding rounding) {
    return MathFunction.LOG.apply(List.of(this), rounding);
  }

  /** Returns the logarithm to base 2. */
  public ApFloat log2() {
    return log2(NEAREST_EVEN).value();
  }

  /** Rounds the logarithm to base 2. */
  public Rounded<ApFloat> log2(Rounding rounding) {
    return MathFunction.LOG2.apply(List.of(this), rounding);
  }

  /** Returns the logarithm to base 10. */
  public ApFloat log10() {
    return log10(NEAREST_EVEN).value();
  }

  /** Rounds the logarithm to base 10. */
  public Rounded<ApFloat> log10(Rounding rounding) {
    return MathFunction.LOG10.apply(List.of(this), rounding);
  }

  /** Returns the natural logarithm of {@code 1 + this}. */
  public ApFloat log1p() {
    return log1p(NEAREST_EVEN).value();
  }

  /** Rounds the natural logarithm of {@code 1 + this}. */
  public Rounded<ApFloat> log1p(Rounding rounding) {
    return MathFunction.LOG1P.apply(List.of(this), rounding);
  }

  /** Returns {@code this^exponent}. */
  public ApFloat pow(ApFloat exponent) {
    return pow(exponent, NEAREST_EVEN).value();
  }

  /** Rounds {@code this^exponent}. */
  public Rounded<ApFloat> pow(ApFloat exponent, Rounding rounding) {
    return MathFunction.POW.apply(List.of(this, exponent), rounding);
  }

  /** Returns the cube root. */
  public ApFloat cbrt() {
    return cbrt(NEAREST_EVEN).value();
  }

  /** Rounds the cube root. */
  public Rounded<ApFloat> cbrt(Rounding rounding) {
    return MathFunction.CBRT.apply(List.of(this), rounding);
  }

  /** Returns {@code sqrt(this² + other²)}. */
  public ApFloat hypot(ApFloat other) {
    return hypot(other, NEAREST_EVEN).value();
  }

  /** Rounds {@code sqrt(this² + other²)}. */
  public Rounded<ApFloat> hypot(ApFloat other, Rounding rounding) {
    return MathFunction.HYPOT.apply(List.of(this, other), rounding);
  }

  /** Returns the error function. */
  public ApFloat erf() {
    return erf(NEAREST_EVEN).value();
  }

  /** Rounds the error function. */
  public Rounded<ApFloat> erf(Rounding rounding) {
    return MathFunction.ERF.apply(List.of(this), rounding);
  }

  /**
   * Returns the same value as a double. Any NaN gives a NaN.
   *
   * @throws ArithmeticException if no double has this value
   */
  public double doubleValueExact() {
    if (format == DOUBLE || format == FLOAT) {
      return Double.longBitsToDouble(convert(DOUBLE).low);
    }
    Rounded<ApFloat> converted = convert(DOUBLE, NEAREST_EVEN);
    if (converted.status().isInexact()) {
      throw new ArithmeticException(format + " " + this + " is not exactly a double");
    }
    return Double.longBitsToDouble(converted.value().low);
  }

  /**
   * Returns the exact value, which may have thousands of digits. Both zeros give 0.
   *
   * @throws ArithmeticException if this is an infinity or a NaN
   */
  public BigDecimal toBigDecimal() {
    if (!isFinite() || (format == PPC_FP128 && !DoubleDouble.tail(this).isFinite())) {
      throw new ArithmeticException(this + " is not finite");
    }
    return Dyadic.of(this).toBigDecimal();
  }

  /**
   * Returns whether the other has the same format and bits. So -0 is not +0, and a NaN is itself.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ApFloat that
        && format == that.format
        && low == that.low
        && high == that.high;
  }

  /** Returns a hash of the format and bits, the same in every run. */
  @Override
  public int hashCode() {
    return Hashes.finish(Hashes.mix(Hashes.mix(Hashes.mix(0, format.precision()), low), high));
  }

  /**
   * Returns the shortest decimal that {@link #parse} reads back to this value, and the nearest of
   * those: {@code 0.1}, {@code -2.0}, {@code 1.5e+20}, {@code inf}. A NaN is {@code nan} or {@code
   * -nan}, whatever its payload. A ppc_fp128 is written as the sum of its doubles.
   */
  @Override
  public String toString() {
    return FloatPrinter.decimal(this);
  }

  /** Like {@link #toString}, but exact and in C's hexadecimal form, such as {@code 0x1.8p+1}. */
  public String toHexString() {
    return FloatPrinter.hexadecimal(this);
  }

  private Arithmetic arithmetic() {
    return Arithmetic.of(format);
  }

  /** Checks that {@code other} has this value's format, and returns it. */
  ApFloat operand(ApFloat other) {
    checkArgument(format == other.format, "formats differ: %s and %s", format, other.format);
    return other;
  }
}
