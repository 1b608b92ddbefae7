package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Terms.ONE;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.add;
import static org.constir.folding.laws.Terms.exact;
import static org.constir.folding.laws.Terms.known;
import static org.constir.folding.laws.Terms.mul;
import static org.constir.folding.laws.Terms.neg;
import static org.constir.folding.laws.Terms.nsw;
import static org.constir.folding.laws.Terms.nuw;
import static org.constir.folding.laws.Terms.oneBitWide;
import static org.constir.folding.laws.Terms.sdiv;
import static org.constir.folding.laws.Terms.sub;
import static org.constir.folding.laws.Terms.udiv;
import static org.constir.folding.laws.Terms.when;
import static org.constir.folding.laws.Terms.xor;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.PTR_TO_ADDR;
import static org.constir.ir.CastOpcode.PTR_TO_INT;

import java.util.List;
import org.constir.folding.analysis.LinearForm;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Nodes;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Sums, differences and products. */
final class ArithmeticLaws {
  static final List<Law> ALL =
      List.of(
          law(add(X, ZERO), X),
          law(sub(X, ZERO), X),
          law(mul(X, ONE), X),
          law(mul(X, ZERO), ZERO),
          law(add(X, UNDEF), UNDEF),
          law(sub(X, UNDEF), UNDEF),
          law(sub(UNDEF, X), UNDEF),
          law(nuw(add(X, Y)), Y, when("y is -1", match -> Shapes.isAllOnes(match.get(Y)))),
          law(nuw(neg(X)), ZERO),
          law(nsw(neg(X)), ZERO, zeroOrSignedMin(X)),
          law(neg(X), X, zeroOrSignedMin(X)),
          law(nuw(sub(Y, xor(X, Y))), X, lowMask(Y)),
          law(xor(nuw(sub(Y, X)), Y), X, lowMask(Y)),
          law(mul(exact(udiv(X, Y)), Y), X),
          law(mul(exact(sdiv(X, Y)), Y), X),
          law(nsw(mul(X, Y)), ZERO, oneBitWide(X)),
          law(
              "the terms of a sum cancel",
              ArithmeticLaws::cancel,
              ADD,
              SUB,
              XOR,
              PTR_TO_INT,
              PTR_TO_ADDR));

  private ArithmeticLaws() {}

  private static Law.Guard zeroOrSignedMin(Term.Variable value) {
    return known(value, "has no bit but the sign", x -> x.bits().trailingZeros() >= x.width() - 1);
  }

  private static Law.Guard lowMask(Term.Variable value) {
    return when(
        value + " is a mask of low bits",
        match -> {
          ApInt mask = match.number(value);
          return mask != null && mask.trailingOnes() == mask.bitCount();
        });
  }

  private static @Nullable Constant cancel(Scope scope, ConstantExprKeyType operation) {
    if (!Literals.anyOperand(operation, operand -> Nodes.operandCount(operand) > 0)
        && operation.operand(0) != operation.operand(operation.operandCount() - 1)) {
      return null;
    }
    LinearForm form = LinearForm.of(scope.analysis(), operation);
    for (boolean more = form != null; form != null && more; more = form.expand()) {
      ApInt number = form.number();
      Constant term = form.soleTerm();
      if (number != null) {
        return scope.number(operation.type(), number);
      } else if (term != null && term.type() == operation.type()) {
        return term;
      }
    }
    return null;
  }
}
