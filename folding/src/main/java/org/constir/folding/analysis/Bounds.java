package org.constir.folding.analysis;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.LSHR;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SHL;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.UDIV;
import static org.constir.ir.BinaryOpcode.UREM;
import static org.constir.ir.Flags.DISJOINT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.IntPredicate.SGE;
import static org.constir.ir.IntPredicate.SLE;
import static org.constir.ir.IntPredicate.ULE;
import static org.constir.ir.Intrinsic.CTPOP;
import static org.constir.ir.Intrinsic.PTRMASK;
import static org.constir.ir.Intrinsic.SADD_SAT;
import static org.constir.ir.Intrinsic.SMAX;
import static org.constir.ir.Intrinsic.SMIN;
import static org.constir.ir.Intrinsic.SSUB_SAT;
import static org.constir.ir.Intrinsic.UADD_SAT;
import static org.constir.ir.Intrinsic.UMAX;
import static org.constir.ir.Intrinsic.UMIN;
import static org.constir.ir.Intrinsic.USUB_SAT;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.OtherOpcode.GET_ELEMENT_PTR;

import com.google.common.collect.Lists;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Note;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/**
 * Proves one value at most another by a chain of bounds, such as {@code x & y <= x <= x | z}. The
 * chain grows from both its ends, and is found when they meet.
 */
final class Bounds {
  private static final int LONGEST_HALF = 3;
  private static final int MOST_BOUNDS = 16;

  /** A value that is on one side of the start, and perhaps certain not to equal it. */
  private record Bound(Constant value, boolean strict, int length, @Nullable Bound earlier) {}

  private final Analysis analysis;
  private final boolean signed;
  private final boolean upward;
  private @Nullable Bound found;
  private @Nullable Bound current;
  private int count;

  private Bounds(Analysis analysis, boolean signed, boolean upward, Constant start) {
    this.analysis = analysis;
    this.signed = signed;
    this.upward = upward;
    bound(start, false);
  }

  /** Narrows what is known of the order of two values. */
  @DontInline
  static Orders narrow(
      Analysis analysis, IntPredicate asked, Orders known, Constant left, Constant right) {
    if (analysis.knowledge().isEmpty() && (Shapes.isLiteral(left) || Shapes.isLiteral(right))) {
      return known; // The estimates have said all there is.
    }
    Orders orders = known.and(eitherWay(analysis, asked.isSigned(), left, right));
    // The other order tells only if the signs agree, or by ruling out equality.
    return !orders.decide(asked)
            && (orders.and(Orders.SAME_SIGN) == orders || orders.and(NE).decide(asked))
        ? orders.and(eitherWay(analysis, !asked.isSigned(), left, right))
        : orders;
  }

  private static Orders eitherWay(Analysis analysis, boolean signed, Constant a, Constant b) {
    return atMost(analysis, signed, a, b).and(atMost(analysis, signed, b, a).swapped());
  }

  @DontInline
  private static Orders atMost(Analysis analysis, boolean signed, Constant low, Constant high) {
    IntPredicate atMost = signed ? SLE : ULE;
    Bound aboveLow = new Bounds(analysis, signed, true, low).found;
    Bound belowHigh = new Bounds(analysis, signed, false, high).found;
    Orders orders = Orders.ANY;
    for (Bound upper = aboveLow; upper != null; upper = upper.earlier) {
      for (Bound lower = belowHigh; lower != null; lower = lower.earlier) {
        Orders between = between(analysis, atMost, upper.value, lower.value);
        if (between.imply(atMost)) {
          orders = orders.and(atMost);
          orders = upper.strict || lower.strict || between.imply(NE) ? orders.and(NE) : orders;
        }
      }
    }
    return orders;
  }

  /** Returns how the two ends of a chain compare, as far as that shows at a glance. */
  private static Orders between(
      Analysis analysis, IntPredicate asked, Constant low, Constant high) {
    if (low == high) {
      return Orders.of(EQ);
    } else if (saturates(low, high)) {
      return Orders.of(ULE);
    }
    return low instanceof BinaryConstantExpr && high instanceof BinaryConstantExpr
        ? Comparison.ofOffsets(analysis, asked, low, high)
        : Orders.ANY;
  }

  /** x + y is at most its saturated twin, and x - y at least. */
  private static boolean saturates(Constant low, Constant high) {
    boolean sums = Shapes.is(low, ADD) && Shapes.is(high, UADD_SAT);
    return (sums || (Shapes.is(low, USUB_SAT) && Shapes.is(high, SUB)))
        && (low.operands().equals(high.operands())
            || (sums && low.operands().equals(Lists.reverse(high.operands()))));
  }

  /** Takes in a bound of the current value, and the bounds of that bound. */
  @DontInline
  private void bound(Constant value, boolean strictly) {
    if (count++ >= MOST_BOUNDS || Shapes.hasUndefLane(value)) {
      return;
    }
    Bound before = current;
    Bound bound =
        before == null
            ? new Bound(value, strictly, 0, found)
            : new Bound(value, strictly || before.strict, before.length + 1, found);
    found = bound;
    if (bound.length < LONGEST_HALF) {
      current = bound;
      follow(value);
      current = before;
    }
  }

  private void follow(Constant value) {
    noted(value);
    if (opcodeOf(value) != null) {
      ConstantExpr node = (ConstantExpr) value;
      if (signed) {
        signedBounds(node);
      } else if (upward) {
        unsignedUpperBounds(node);
      } else {
        unsignedLowerBounds(node);
      }
    }
  }

  private void noted(Constant value) {
    IntPredicate atMost = signed ? SLE : ULE;
    for (Note note : analysis.knowledge().about(value)) {
      if (note instanceof Note.Related related
          && related.orders().imply(upward ? atMost : atMost.swapped())) {
        bound(related.other(), related.orders().imply(NE));
      }
    }
  }

  private void unsignedUpperBounds(ConstantExpr node) {
    Opcode opcode = node.opcode();
    if (opcode == AND || opcode == UMIN || opcode == UREM) {
      bound(node.operand(0), false);
      bound(node.operand(1), opcode == UREM);
    } else if (opcode == LSHR || opcode == UDIV) {
      Constant dividend = node.operand(0);
      ApInt neutral = ApInt.of(analysis.width(node.type()), opcode == UDIV ? 1 : 0);
      bound(
          dividend,
          !analysis.estimate(node.operand(1)).allows(neutral) && analysis.isNonZero(dividend));
      if (undoesScaling(node, dividend)) {
        bound(dividend.operand(0), false);
      }
    } else if (Shapes.is(node, SUB, NUW)) {
      bound(node.operand(0), analysis.isNonZero(node.operand(1)));
    } else if (opcode == USUB_SAT || opcode == CTPOP || opcode == PTRMASK) {
      bound(node.operand(0), false);
    }
  }

  /** x * c / d is at most x if c is at most d, even if the product wraps. */
  private static boolean undoesScaling(Constant quotient, Constant product) {
    ApInt d = factor(quotient, UDIV, LSHR);
    ApInt c = factor(product, MUL, SHL);
    return c != null && d != null && c.compareUnsigned(d) <= 0;
  }

  private static @Nullable ApInt factor(
      Constant node, BinaryOpcode byNumber, BinaryOpcode byShift) {
    Opcode opcode = opcodeOf(node);
    ApInt number = opcode == byNumber || opcode == byShift ? Shapes.number(node.operand(1)) : null;
    if (number == null || opcode == byNumber) {
      return number;
    }
    return Literals.isBelow(number, number.width())
        ? ApInt.oneBitSet(number.width(), (int) number.word(0))
        : null;
  }

  private void unsignedLowerBounds(ConstantExpr node) {
    Opcode opcode = node.opcode();
    boolean noWrap = node.flags().contains(NUW) || node.flags().contains(DISJOINT);
    for (int i = 0; i < 2 && Shapes.isCommutative(opcode); i++) {
      Constant other = node.operand(1 - i);
      if (noWrap && opcode != MUL) {
        bound(node.operand(i), analysis.isNonZero(other));
      } else if (opcode == OR
          || opcode == UMAX
          || opcode == UADD_SAT
          || (noWrap && analysis.isNonZero(other))) {
        bound(node.operand(i), false);
      }
    }
    if (opcode == Intrinsic.USHL_SAT || (noWrap && (opcode == SHL || opcode == GET_ELEMENT_PTR))) {
      bound(node.operand(0), false);
    }
  }

  private void signedBounds(ConstantExpr node) {
    Opcode opcode = node.opcode();
    boolean noWrap = node.flags().contains(NSW);
    for (int i = 0; i < 2 && Shapes.isCommutative(opcode); i++) {
      Constant value = node.operand(i);
      Constant other = node.operand(1 - i);
      if (opcode == (upward ? SMIN : SMAX)) {
        bound(value, false);
      } else if ((opcode == ADD && noWrap) || opcode == SADD_SAT) {
        afterAdding(value, other, upward, noWrap);
      } else if (opcode == (upward ? AND : OR) && keepsSign(value, other)) {
        bound(value, false);
      }
    }
    if ((opcode == SUB && noWrap) || opcode == SSUB_SAT) {
      afterAdding(node.operand(0), node.operand(1), !upward, noWrap);
    }
  }

  /** Bounds a sum or a difference by a value, if the amount lies on the given side of zero. */
  private void afterAdding(Constant value, Constant amount, boolean notPositive, boolean exact) {
    Estimate amounts = analysis.estimate(amount);
    Orders withZero = amounts.orders(Estimate.of(ApInt.zero(amounts.width())));
    if (withZero.imply(notPositive ? SLE : SGE)) {
      bound(value, exact && analysis.isNonZero(amount));
    }
  }

  /** Clearing bits lowers a signed value and setting them raises it, unless the sign changes. */
  private boolean keepsSign(Constant value, Constant mask) {
    Estimate a = analysis.estimate(value);
    Estimate b = analysis.estimate(mask);
    return upward ? a.isNonNegative() || b.isNegative() : a.isNegative() || b.isNonNegative();
  }
}
