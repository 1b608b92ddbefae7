package org.constir.folding.laws;

import static java.util.Objects.requireNonNull;
import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Terms.MINUS_ONE;
import static org.constir.folding.laws.Terms.SIGNED_MAX;
import static org.constir.folding.laws.Terms.SIGNED_MIN;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.Z;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.holds;
import static org.constir.folding.laws.Terms.known;
import static org.constir.folding.laws.Terms.lshr;
import static org.constir.folding.laws.Terms.oneBitWide;
import static org.constir.folding.laws.Terms.op;
import static org.constir.folding.laws.Terms.shl;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.IntPredicate.SGE;
import static org.constir.ir.IntPredicate.SLE;
import static org.constir.ir.IntPredicate.UGE;
import static org.constir.ir.IntPredicate.ULE;
import static org.constir.ir.Intrinsic.ABS;
import static org.constir.ir.Intrinsic.BITREVERSE;
import static org.constir.ir.Intrinsic.BSWAP;
import static org.constir.ir.Intrinsic.CTLZ;
import static org.constir.ir.Intrinsic.CTPOP;
import static org.constir.ir.Intrinsic.CTTZ;
import static org.constir.ir.Intrinsic.FSHL;
import static org.constir.ir.Intrinsic.FSHR;
import static org.constir.ir.Intrinsic.SADD_SAT;
import static org.constir.ir.Intrinsic.SMAX;
import static org.constir.ir.Intrinsic.SMIN;
import static org.constir.ir.Intrinsic.SSUB_SAT;
import static org.constir.ir.Intrinsic.UADD_SAT;
import static org.constir.ir.Intrinsic.UMAX;
import static org.constir.ir.Intrinsic.UMIN;
import static org.constir.ir.Intrinsic.USUB_SAT;

import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.analysis.Overflow;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** The intrinsics on integers. */
final class IntrinsicLaws {
  static final List<Law> ALL =
      List.of(
          // Minimum and maximum
          law(op(UMIN, X, UNDEF), ZERO),
          law(op(UMAX, X, UNDEF), MINUS_ONE),
          law(op(SMIN, X, UNDEF), SIGNED_MIN),
          law(op(SMAX, X, UNDEF), SIGNED_MAX),
          law("the operands' order is known", IntrinsicLaws::extremum, UMIN, UMAX, SMIN, SMAX),
          // Saturation
          law(op(UADD_SAT, X, ZERO), X),
          law(op(SADD_SAT, X, ZERO), X),
          law(op(USUB_SAT, X, ZERO), X),
          law(op(SSUB_SAT, X, ZERO), X),
          law(op(UADD_SAT, X, UNDEF), MINUS_ONE),
          law(op(SADD_SAT, X, UNDEF), MINUS_ONE),
          law(op(USUB_SAT, X, UNDEF), ZERO),
          law(op(USUB_SAT, UNDEF, X), ZERO),
          law(op(SSUB_SAT, X, UNDEF), ZERO),
          law(op(SSUB_SAT, UNDEF, X), ZERO),
          law(op(SSUB_SAT, X, X), ZERO),
          law(op(USUB_SAT, X, Y), ZERO, holds(X, ULE, Y)),
          law(
              "a checked operation has a known result",
              IntrinsicLaws::checked,
              Stream.of(Intrinsic.values())
                  .filter(i -> Overflow.checkedBy(i) != null)
                  .toArray(Opcode[]::new)),
          law(
              "a fixed-point product is by zero, undef or one",
              IntrinsicLaws::fixedProduct,
              Intrinsic.SMUL_FIX,
              Intrinsic.SMUL_FIX_SAT,
              Intrinsic.UMUL_FIX,
              Intrinsic.UMUL_FIX_SAT),
          // Bits
          law(op(ABS, op(ABS, X)), op(ABS, X)),
          law(op(ABS, X), X, known(X, "is not negative", Estimate::isNonNegative)),
          law(op(ABS, X), X, oneBitWide(X)),
          law(op(BSWAP, op(BSWAP, X)), X),
          law(op(BITREVERSE, op(BITREVERSE, X)), X),
          law(op(BITREVERSE, X), X, oneBitWide(X)),
          law(op(CTPOP, X), X, known(X, "is 0 or 1", x -> Literals.isBelow(x.unsignedMax(), 2))),
          law(op(CTTZ, shl(X, Y)), Y, known(X, "is odd", x -> x.bits().ones().testBit(0))),
          law(op(CTLZ, lshr(X, Y)), Y, known(X, "is negative", Estimate::isNegative)),
          law(op(FSHL, UNDEF, UNDEF, Z), UNDEF),
          law(op(FSHR, UNDEF, UNDEF, Z), UNDEF),
          law(op(FSHL, X, Y, Z), X, wholeTurns(Z)),
          law(op(FSHR, X, Y, Z), Y, wholeTurns(Z)));

  private IntrinsicLaws() {}

  private static @Nullable Constant extremum(Scope scope, ConstantExprKeyType call) {
    IntPredicate wins =
        switch ((Intrinsic) call.opcode()) {
          case UMIN -> ULE;
          case UMAX -> UGE;
          case SMIN -> SLE;
          default -> SGE;
        };
    Constant x = call.operand(0);
    Constant y = call.operand(1);
    Orders orders = scope.analysis().orders(wins.negated().swapped(), Orders.ANY, x, y);
    if (!orders.imply(wins) && !orders.imply(wins.swapped())) {
      return null;
    }
    ApInt number = Shapes.number(y);
    return orders.imply(wins) ? x : number != null ? scope.number(call.type(), number) : y;
  }

  /** An undef can make a sum -1, and a difference or a product 0, with no overflow. */
  private static @Nullable Constant checked(Scope scope, ConstantExprKeyType call) {
    BinaryOpcode opcode = requireNonNull(Overflow.checkedBy(call.opcode())).opcode();
    Constant x = call.operand(0);
    Constant y = call.operand(1);
    boolean undef = x instanceof UndefValue || y instanceof UndefValue;
    if (x instanceof PoisonValue || y instanceof PoisonValue) {
      return scope.poison(call.type());
    } else if (opcode == ADD) {
      Constant noOverflow = scope.zero(call.type().parts().get(1));
      return undef ? scope.context().struct(scope.context().allOnes(x.type()), noOverflow) : null;
    }
    return undef || (opcode == SUB ? x == y : Shapes.isZero(x) || Shapes.isZero(y))
        ? scope.zero(call.type())
        : null;
  }

  private static @Nullable Constant fixedProduct(Scope scope, ConstantExprKeyType call) {
    Constant y = call.operand(1);
    if (y instanceof UndefValue || Shapes.isZero(y)) {
      return scope.zero(call.type());
    }
    ApInt factor = Shapes.number(y);
    return factor != null
            && !factor.isNegative()
            && factor.isPowerOfTwo()
            && factor.trailingZeros() == Literals.lowBits(call.operand(2))
        ? call.operand(0)
        : null;
  }

  private static Law.Guard wholeTurns(Term.Variable amount) {
    return when(
        amount + " is undef or a multiple of the width",
        match -> {
          Estimate amounts = match.estimate(amount);
          ApInt number = amounts.value();
          int width = amounts.width();
          return match.get(amount) instanceof UndefValue
              || (number != null && number.remainderUnsigned(ApInt.of(width, width)).isZero())
              || (Integer.bitCount(width) == 1
                  && amounts.bits().trailingZeros() >= Integer.numberOfTrailingZeros(width));
        });
  }
}
