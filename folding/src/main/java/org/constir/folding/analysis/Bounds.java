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
import static org.constir.ir.OtherOpcode.GET_ELEMENT_PTR;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Note;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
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
  private record Bound(Constant value, boolean strict) {}

  private final Analysis analysis;
  private final boolean signed;
  private final boolean upward;
  private final List<Bound> found = new ArrayList<>(4);

  private Bounds(Analysis analysis, boolean signed, boolean upward, Constant start) {
    this.analysis = analysis;
    this.signed = signed;
    this.upward = upward;
    add(start, false, 0);
  }

  static Orders orders(Analysis analysis, IntPredicate asked, Constant left, Constant right) {
    if (analysis.knowledge().isEmpty() && (Shapes.isLiteral(left) || Shapes.isLiteral(right))) {
      return Orders.ANY; // The estimates have said all there is.
    }
    Orders orders = Orders.ANY;
    for (boolean signed : new boolean[] {asked.isSigned(), !asked.isSigned()}) {
      if (!orders.decide(asked)) {
        orders =
            orders
                .and(atMost(analysis, signed, left, right))
                .and(atMost(analysis, signed, right, left).swapped());
      }
    }
    return orders;
  }

  private static Orders atMost(Analysis analysis, boolean signed, Constant low, Constant high) {
    IntPredicate atMost = signed ? SLE : ULE;
    List<Bound> aboveLow = new Bounds(analysis, signed, true, low).found;
    List<Bound> belowHigh = new Bounds(analysis, signed, false, high).found;
    Orders orders = Orders.ANY;
    for (Bound upper : aboveLow) {
      for (Bound lower : belowHigh) {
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

  private void add(Constant value, boolean strict, int length) {
    if (found.size() == MOST_BOUNDS || Shapes.hasUndefLane(value)) {
      return;
    }
    found.add(new Bound(value, strict));
    if (length == LONGEST_HALF) {
      return;
    }
    Next next = (bound, strictly) -> add(bound, strict || strictly, length + 1);
    noted(value, next);
    if (Shapes.opcode(value) != null) {
      ConstantExpr node = (ConstantExpr) value;
      if (signed) {
        signedBounds(node, next);
      } else if (upward) {
        unsignedUpperBounds(node, next);
      } else {
        unsignedLowerBounds(node, next);
      }
    }
  }

  private interface Next {
    void bound(Constant value, boolean strict);
  }

  private void noted(Constant value, Next next) {
    IntPredicate atMost = signed ? SLE : ULE;
    for (Note note : analysis.knowledge().about(value)) {
      if (note instanceof Note.Related related
          && related.orders().imply(upward ? atMost : atMost.swapped())) {
        next.bound(related.other(), related.orders().imply(NE));
      }
    }
  }

  private void unsignedUpperBounds(ConstantExpr node, Next next) {
    Opcode opcode = node.opcode();
    if (opcode == AND || opcode == UMIN || opcode == UREM) {
      next.bound(node.operand(0), false);
      next.bound(node.operand(1), opcode == UREM);
    } else if (opcode == LSHR || opcode == UDIV) {
      Constant dividend = node.operand(0);
      ApInt neutral = ApInt.of(analysis.width(node.type()), opcode == UDIV ? 1 : 0);
      next.bound(
          dividend,
          !analysis.estimate(node.operand(1)).allows(neutral) && analysis.isNonZero(dividend));
      if (undoesScaling(node, dividend)) {
        next.bound(dividend.operand(0), false);
      }
    } else if (Shapes.is(node, SUB, NUW)) {
      next.bound(node.operand(0), analysis.isNonZero(node.operand(1)));
    } else if (opcode == USUB_SAT || opcode == CTPOP || opcode == PTRMASK) {
      next.bound(node.operand(0), false);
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
    Opcode opcode = Shapes.opcode(node);
    ApInt number = opcode == byNumber || opcode == byShift ? Shapes.number(node.operand(1)) : null;
    if (number == null || opcode == byNumber) {
      return number;
    }
    return Literals.isBelow(number, number.width())
        ? ApInt.oneBitSet(number.width(), (int) number.word(0))
        : null;
  }

  private void unsignedLowerBounds(ConstantExpr node, Next next) {
    Opcode opcode = node.opcode();
    boolean noWrap = node.flags().contains(NUW) || node.flags().contains(DISJOINT);
    for (int i = 0; i < 2 && Shapes.isCommutative(opcode); i++) {
      Constant other = node.operand(1 - i);
      if (noWrap && opcode != MUL) {
        next.bound(node.operand(i), analysis.isNonZero(other));
      } else if (opcode == OR
          || opcode == UMAX
          || opcode == UADD_SAT
          || (noWrap && analysis.isNonZero(other))) {
        next.bound(node.operand(i), false);
      }
    }
    if (opcode == Intrinsic.USHL_SAT || (noWrap && (opcode == SHL || opcode == GET_ELEMENT_PTR))) {
      next.bound(node.operand(0), false);
    }
  }

  private void signedBounds(ConstantExpr node, Next next) {
    Opcode opcode = node.opcode();
    boolean noWrap = node.flags().contains(NSW);
    for (int i = 0; i < 2 && Shapes.isCommutative(opcode); i++) {
      Constant value = node.operand(i);
      Constant other = node.operand(1 - i);
      if (opcode == (upward ? SMIN : SMAX)) {
        next.bound(value, false);
      } else if ((opcode == ADD && noWrap) || opcode == SADD_SAT) {
        afterAdding(value, other, upward, noWrap, next);
      } else if (opcode == (upward ? AND : OR) && keepsSign(value, other)) {
        next.bound(value, false);
      }
    }
    if ((opcode == SUB && noWrap) || opcode == SSUB_SAT) {
      afterAdding(node.operand(0), node.operand(1), !upward, noWrap, next);
    }
  }

  /** Bounds a sum or a difference by a value, if the amount lies on the given side of zero. */
  private void afterAdding(
      Constant value, Constant amount, boolean notPositive, boolean exact, Next next) {
    Estimate amounts = analysis.estimate(amount);
    Orders withZero = amounts.orders(Estimate.of(ApInt.zero(amounts.width())));
    if (withZero.imply(notPositive ? SLE : SGE)) {
      next.bound(value, exact && analysis.isNonZero(amount));
    }
  }

  /** Clearing bits lowers a signed value and setting them raises it, unless the sign changes. */
  private boolean keepsSign(Constant value, Constant mask) {
    Estimate a = analysis.estimate(value);
    Estimate b = analysis.estimate(mask);
    return upward ? a.isNonNegative() || b.isNegative() : a.isNegative() || b.isNonNegative();
  }
}
