package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.Trait.ON_BOOLEANS;
import static org.constir.folding.laws.Outline.having;
import static org.constir.folding.laws.Terms.MINUS_ONE;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.W;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.Z;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.add;
import static org.constir.folding.laws.Terms.and;
import static org.constir.folding.laws.Terms.holds;
import static org.constir.folding.laws.Terms.known;
import static org.constir.folding.laws.Terms.lshr;
import static org.constir.folding.laws.Terms.neg;
import static org.constir.folding.laws.Terms.op;
import static org.constir.folding.laws.Terms.or;
import static org.constir.folding.laws.Terms.shl;
import static org.constir.folding.laws.Terms.singleBit;
import static org.constir.folding.laws.Terms.sub;
import static org.constir.folding.laws.Terms.when;
import static org.constir.folding.laws.Terms.xor;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.IntPredicate.ULE;
import static org.constir.ir.Intrinsic.FSHL;
import static org.constir.ir.Intrinsic.FSHR;

import java.util.List;
import org.constir.folding.analysis.LinearForm;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;

/**
 * {@code and}, {@code or} and {@code xor}. All of Boolean algebra is the one {@link TruthTable}.
 */
final class BitwiseLaws {
  private static final Law.Guard COMPLEMENTS = when("x + y is -1", BitwiseLaws::areComplements);

  static final List<Law> ALL =
      List.of(
          law(and(X, UNDEF), ZERO),
          law(or(X, UNDEF), MINUS_ONE),
          law(xor(X, UNDEF), UNDEF),
          law(
              "its truth table is that of a literal or of a part",
              TruthTable::reduce,
              AND,
              OR,
              XOR),
          law(
                  "as a gate on one bit, it is a literal or a part",
                  TruthTable::reduce,
                  TruthTable.ON_ONE_BIT.toArray(Opcode[]::new))
              .onlyFor(having(ON_BOOLEANS)),
          law(and(X, Y), ZERO, COMPLEMENTS),
          law(or(X, Y), MINUS_ONE, COMPLEMENTS),
          law(xor(X, Y), MINUS_ONE, COMPLEMENTS),
          // Powers of two
          law(and(X, neg(X)), X, singleBit(X)),
          law(and(X, add(X, MINUS_ONE)), ZERO, singleBit(X)),
          law(and(shl(X, Y), add(X, MINUS_ONE)), ZERO, singleBit(X)),
          law(and(shl(X, Y), add(shl(X, Z), MINUS_ONE)), ZERO, singleBit(X), holds(Z, ULE, Y)),
          // Shifts that overlap
          law(or(shl(MINUS_ONE, X), lshr(MINUS_ONE, sub(Y, X))), MINUS_ONE, atMostWidth(Y)),
          law(or(lshr(MINUS_ONE, X), shl(MINUS_ONE, sub(Y, X))), MINUS_ONE, atMostWidth(Y)),
          law(or(op(FSHL, X, Y, Z), shl(X, Z)), op(FSHL, X, Y, Z)),
          law(or(op(FSHR, X, Y, Z), lshr(Y, Z)), op(FSHR, X, Y, Z)),
          law(
              or(and(add(X, Y), Z), and(X, W)),
              add(X, Y),
              when(
                  "w is ~z, and a mask of low bits that are clear in y",
                  BitwiseLaws::sumKeepsLowBits)));

  private BitwiseLaws() {}

  private static boolean areComplements(Match match) {
    Constant x = match.get(X);
    Constant y = match.get(Y);
    // Terms of opposite signs need a difference or a complement on one side.
    ApInt sum =
        Shapes.is(x, SUB) || Shapes.is(x, XOR) || Shapes.is(x, ADD)
            ? LinearForm.sum(match.analysis(), x, y).reduceToNumber()
            : null;
    return sum != null && sum.isAllOnes();
  }

  private static Law.Guard atMostWidth(Term.Variable value) {
    return known(
        value, "is at most the width", y -> Literals.isBelow(y.unsignedMax(), y.width() + 1L));
  }

  private static boolean sumKeepsLowBits(Match match) {
    ApInt high = match.number(Z);
    ApInt low = match.number(W);
    return high != null
        && low != null
        && low.equals(high.not())
        && low.trailingOnes() == low.bitCount()
        && match.estimate(Y).bits().trailingZeros() >= low.bitCount();
  }
}
