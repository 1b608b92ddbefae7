package org.constir.folding.laws;

import static org.constir.folding.laws.FloatTerms.EITHER_ZERO;
import static org.constir.folding.laws.FloatTerms.MINUS_ZERO;
import static org.constir.folding.laws.FloatTerms.NAN;
import static org.constir.folding.laws.FloatTerms.NEGATIVE_ONE;
import static org.constir.folding.laws.FloatTerms.PLUS_ONE;
import static org.constir.folding.laws.FloatTerms.PLUS_ZERO;
import static org.constir.folding.laws.FloatTerms.fadd;
import static org.constir.folding.laws.FloatTerms.fdiv;
import static org.constir.folding.laws.FloatTerms.fmul;
import static org.constir.folding.laws.FloatTerms.fneg;
import static org.constir.folding.laws.FloatTerms.frem;
import static org.constir.folding.laws.FloatTerms.fsub;
import static org.constir.folding.laws.FloatTerms.infinite;
import static org.constir.folding.laws.FloatTerms.knownFloat;
import static org.constir.folding.laws.FloatTerms.nnan;
import static org.constir.folding.laws.FloatTerms.nsz;
import static org.constir.folding.laws.FloatTerms.reassoc;
import static org.constir.folding.laws.FloatTerms.unflushed;
import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.anyOperand;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.op;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.BinaryOpcode.FADD;
import static org.constir.ir.BinaryOpcode.FDIV;
import static org.constir.ir.BinaryOpcode.FMUL;
import static org.constir.ir.BinaryOpcode.FREM;
import static org.constir.ir.BinaryOpcode.FSUB;
import static org.constir.ir.Intrinsic.FMA;
import static org.constir.ir.Intrinsic.FMULADD;
import static org.constir.ir.Intrinsic.SQRT;

import java.util.List;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.facts.Magnitudes;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.ApFloat;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of floats. It may pass a NaN on unchanged, and with either sign, so an identity
 * such as {@code x * 1.0} holds for NaNs too. These laws see an operation only if it rounds to
 * nearest, though its operands may not.
 */
final class FloatArithmeticLaws {
  private static final Law.Guard X_IS_NOT_MINUS_ZERO =
      knownFloat(X, "is not -0.0", x -> (x.negative() & Magnitudes.ZERO) == 0);

  /** Rounding down, {@code -0.0 - x} is not the negation of -0.0. */
  private static final Law.Guard NOT_DOWNWARD =
      when("rounding is not downward", match -> !match.analysis().floats().mayRoundDown());

  static final List<Law> ALL =
      List.of(
          law(
                  "an operand is poison, undef or a NaN, or breaks a fast-math flag",
                  FloatArithmeticLaws::withSpecialOperand,
                  FADD,
                  FSUB,
                  FMUL,
                  FDIV,
                  FREM,
                  FMA,
                  FMULADD)
              .onlyFor(anyOperand(Outline.LITERAL)),
          law(fneg(fneg(X)), X),
          law(fneg(fsub(MINUS_ZERO, X)), X, unflushed(X), NOT_DOWNWARD),
          law(fneg(nsz(fsub(EITHER_ZERO, X))), X, unflushed(X)),
          law(fadd(X, MINUS_ZERO), X, unflushed(X)),
          law(fadd(X, EITHER_ZERO), X, X_IS_NOT_MINUS_ZERO, unflushed(X)),
          law(nsz(fadd(X, EITHER_ZERO)), X, unflushed(X)),
          law(nnan(fadd(X, Y)), Y, infinite(Y)),
          law(nnan(fadd(X, fneg(X))), PLUS_ZERO),
          law(nnan(fadd(X, fsub(EITHER_ZERO, X))), PLUS_ZERO, NOT_DOWNWARD),
          law(reassoc(nsz(fadd(fsub(X, Y), Y))), X),
          law(fsub(X, PLUS_ZERO), X, unflushed(X)),
          law(fsub(X, EITHER_ZERO), X, X_IS_NOT_MINUS_ZERO, unflushed(X)),
          law(nsz(fsub(X, EITHER_ZERO)), X, unflushed(X)),
          law(fsub(MINUS_ZERO, fneg(X)), X, unflushed(X)),
          law(fsub(MINUS_ZERO, fsub(MINUS_ZERO, X)), X, unflushed(X), NOT_DOWNWARD),
          law(fsub(MINUS_ZERO, nsz(fsub(EITHER_ZERO, X))), X, unflushed(X)),
          law(nsz(fsub(EITHER_ZERO, fneg(X))), X, unflushed(X)),
          law(nsz(fsub(EITHER_ZERO, fsub(EITHER_ZERO, X))), X, unflushed(X)),
          law(nnan(fsub(X, X)), PLUS_ZERO),
          law(nnan(fsub(Y, X)), Y, infinite(Y)),
          law("fsub nnan(x, y) is -y if y is an infinity", FloatArithmeticLaws::lessInfinity, FSUB)
              .onlyFor(operand(1, Outline.NUMBERS)),
          law(reassoc(nsz(fsub(Y, fsub(Y, X)))), X),
          law(reassoc(nsz(fsub(fadd(X, Y), Y))), X),
          law(fmul(X, PLUS_ONE), X, unflushed(X)),
          law(
                  "a finite number of known sign times zero is zero",
                  FloatArithmeticLaws::timesZero,
                  FMUL)
              .onlyFor(operand(1, Outline.NUMBERS)),
          law(reassoc(nnan(nsz(fmul(op(SQRT, X), op(SQRT, X))))), X),
          law(fdiv(X, PLUS_ONE), X, unflushed(X)),
          law(nnan(fdiv(X, X)), PLUS_ONE),
          law(nnan(fdiv(fneg(X), X)), NEGATIVE_ONE),
          law(nnan(fdiv(X, fneg(X))), NEGATIVE_ONE),
          law(nnan(fdiv(fsub(EITHER_ZERO, X), X)), NEGATIVE_ONE),
          law(nnan(fdiv(X, fsub(EITHER_ZERO, X))), NEGATIVE_ONE),
          law(reassoc(nnan(fdiv(fmul(X, Y), Y))), X),
          law(nnan(frem(PLUS_ZERO, X)), PLUS_ZERO),
          law(nnan(frem(MINUS_ZERO, X)), MINUS_ZERO));

  private FloatArithmeticLaws() {}

  /** An undef operand may be a NaN or an infinity, whichever gives the simpler result. */
  private static @Nullable Constant withSpecialOperand(Scope scope, ConstantExprKeyType operation) {
    Type type = operation.type();
    if (Literals.anyOperand(operation, PoisonValue.class::isInstance)) {
      return scope.poison(type);
    }
    for (int i = 0; i < operation.operandCount(); i++) {
      Constant operand = operation.operand(i);
      if (breaks(operand, operation)) {
        return scope.poison(type);
      } else if (operand instanceof UndefValue) {
        return NAN.maker().make(scope, type);
      } else if (FloatLanes.all(operand, ApFloat::isNaN)) {
        return FloatLanes.map(operand, ApFloat::quieted);
      }
    }
    return null;
  }

  /**
   * Returns whether an operand is, or may be chosen to be, what the flags rule out. As in LLVM, a
   * fused operation passes its NaN on instead.
   */
  static boolean breaks(Constant operand, ConstantExprKeyType operation) {
    Flags flags = operation.operandCount() == 2 ? operation.flags() : Flags.NONE;
    boolean undef = operand instanceof UndefValue;
    return (flags.contains(Flags.NNAN) && (undef || FloatLanes.all(operand, ApFloat::isNaN)))
        || (flags.contains(Flags.NINF) && (undef || FloatLanes.all(operand, ApFloat::isInfinite)));
  }

  private static @Nullable Constant lessInfinity(Scope scope, ConstantExprKeyType difference) {
    Constant y = difference.operand(1);
    return difference.flags().contains(Flags.NNAN) && FloatLanes.all(y, ApFloat::isInfinite)
        ? FloatLanes.map(y, ApFloat::negate)
        : null;
  }

  /** The zero's lanes may differ in sign, which is more than an estimate can say of the result. */
  private static @Nullable Constant timesZero(Scope scope, ConstantExprKeyType product) {
    Constant zero = product.operand(1);
    if (!FloatLanes.all(zero, ApFloat::isZero) || product.flags().contains(Flags.NSZ)) {
      return null;
    }
    FloatEstimate x = scope.analysis().floats().input(product.operand(0), product.flags());
    x = product.flags().contains(Flags.NNAN) ? x.only(Magnitudes.FINITE) : x;
    if (x.mayBe(~Magnitudes.FINITE) || (x.positive() != 0 && x.negative() != 0)) {
      return null;
    }
    return x.negative() == 0 ? zero : FloatLanes.map(zero, ApFloat::negate);
  }
}
