package org.constir.number;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.List;

/**
 * The correctly rounded functions, as values for a table. Each is also a method of {@link ApFloat}.
 * A result is the exact value rounded once, so it is the same on every host.
 *
 * <p>Special cases and flags are those of IEEE 754 and of C's Annex F. An argument outside the
 * domain is invalid and gives {@link ApFloat#nan(FloatFormat)}, a pole is a division by zero, and
 * an exact result raises no flag. The first NaN among the arguments is passed on, made quiet.
 *
 * <p>For ppc_fp128, the argument is the exact sum of its doubles and the result has 106 bits.
 *
 * <p>Later releases may add functions at the end, so a {@code switch} needs a {@code default}.
 */
public enum MathFunction {
  /** The sine of an angle in radians. */
  SIN(Trigonometry::sin),
  /** The cosine of an angle in radians. */
  COS(Trigonometry::cos),
  /** The tangent of an angle in radians. */
  TAN(Trigonometry::tan),
  /** The inverse sine, in [-π/2, π/2]. */
  ASIN(Trigonometry::asin),
  /** The inverse cosine, in [0, π]. */
  ACOS(Trigonometry::acos),
  /** The inverse tangent, in [-π/2, π/2]. */
  ATAN(Trigonometry::atan),
  /** {@code atan2(y, x)}: the angle of the point (x, y), in [-π, π]. */
  ATAN2(Trigonometry::atan2),
  /** The hyperbolic sine. */
  SINH(Exponentials::sinh),
  /** The hyperbolic cosine. */
  COSH(Exponentials::cosh),
  /** The hyperbolic tangent. */
  TANH(Exponentials::tanh),
  /** The inverse hyperbolic sine. */
  ASINH(Logarithms::asinh),
  /** The inverse hyperbolic cosine. */
  ACOSH(Logarithms::acosh),
  /** The inverse hyperbolic tangent. */
  ATANH(Logarithms::atanh),
  /** {@code e^x}. */
  EXP(Exponentials::exp),
  /** {@code 2^x}. */
  EXP2(Powers::exp2),
  /** {@code 10^x}. */
  EXP10(Powers::exp10),
  /** {@code e^x - 1}. */
  EXPM1(Exponentials::expm1),
  /** The natural logarithm. */
  LOG(Logarithms::log),
  /** The logarithm to base 2. */
  LOG2(Logarithms::log2),
  /** The logarithm to base 10. */
  LOG10(Logarithms::log10),
  /** The natural logarithm of {@code 1 + x}. */
  LOG1P(Logarithms::log1p),
  /**
   * {@code pow(x, y)}: x to the power y. It is 1 if x is 1 or y is 0, even if the other is a quiet
   * NaN.
   */
  POW(Powers::pow),
  /** The cube root. */
  CBRT(Powers::cbrt),
  /**
   * {@code hypot(x, y)}: the root of x² + y². It is infinite if either is, even if the other is a
   * quiet NaN.
   */
  HYPOT(Powers::hypot),
  /** The error function. */
  ERF(Exponentials::erf);

  private interface Unary {
    /** Takes any value but a NaN. */
    Rounded<ApFloat> apply(Approximator to, ApFloat x);
  }

  private interface Binary {
    Rounded<ApFloat> apply(Approximator to, ApFloat x, ApFloat y);
  }

  private final int arity;

  @SuppressWarnings("ImmutableEnumChecker") // It has no state.
  private final Binary implementation;

  MathFunction(Unary unary) {
    this.arity = 1;
    this.implementation =
        (to, x, same) -> x.isNaN() ? SoftFloat.firstNaN(x, x) : unary.apply(to, x);
  }

  MathFunction(Binary binary) {
    this.arity = 2;
    this.implementation = binary;
  }

  /** Returns the number of arguments, 1 or 2. */
  public int arity() {
    return arity;
  }

  /** Returns the name of the C function on doubles, such as {@code log1p}. */
  public String cName() {
    return Ascii.toLowerCase(name());
  }

  /**
   * Returns the value nearest to the function's, in the format of the arguments.
   *
   * @throws IllegalArgumentException unless there are {@link #arity} arguments of one format
   */
  public ApFloat apply(List<ApFloat> arguments) {
    return apply(arguments, Rounding.NEAREST_EVEN).value();
  }

  /** Like {@link #apply(List)}, in any rounding mode and with the flags. */
  public Rounded<ApFloat> apply(List<ApFloat> arguments, Rounding rounding) {
    checkArgument(
        arguments.size() == arity, "%s has arity %s, not %s", this, arity, arguments.size());
    ApFloat first = arguments.get(0);
    ApFloat last = first.operand(arguments.get(arity - 1));
    Approximator to = new Approximator(first.format(), rounding);
    return first.format() == FloatFormat.PPC_FP128
        ? implementation.apply(to, DoubleDouble.normalized(first), DoubleDouble.normalized(last))
        : implementation.apply(to, first, last);
  }
}
