package org.constir.folding.analysis;

import static java.util.Objects.requireNonNull;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SHL;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.DISJOINT;
import static org.constir.ir.Flags.EXACT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.IntPredicate.SGE;
import static org.constir.ir.IntPredicate.SLE;
import static org.constir.ir.IntPredicate.UGE;
import static org.constir.ir.IntPredicate.UGT;
import static org.constir.ir.IntPredicate.ULE;
import static org.constir.ir.IntPredicate.ULT;
import static org.constir.ir.Nodes.flagsOf;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.IntRange;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Note;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Nodes;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;

/** Works out how two integers or pointers can compare. Each argument narrows the possible ways. */
final class Comparison {
  private Comparison() {}

  static Orders orders(
      Analysis analysis, IntPredicate asked, Orders given, Constant left, Constant right) {
    if (left == right) {
      return Orders.of(EQ);
    } else if (!analysis.comparesAllBits(typeOf(left))) {
      return given
          .and(noted(analysis, left, right))
          .and(Inequality.ofAddresses(analysis, left, right));
    }
    boolean informed = !analysis.knowledge().isEmpty();
    Orders orders = informed ? given.and(noted(analysis, left, right)) : given;
    if (!orders.decide(asked)) {
      orders = orders.and(ofEstimates(analysis, asked, left, right));
    }
    if (orders.decide(asked)
        || (!informed && Nodes.operandCount(left) + Nodes.operandCount(right) == 0)) {
      return orders;
    }
    orders =
        orders
            .and(ofSources(analysis, asked, left, right))
            .and(ofOffsets(analysis, asked, left, right));
    if (!orders.decide(asked)) {
      orders = Bounds.narrow(analysis, asked, orders, left, right);
    }
    return !orders.decide(asked) && orders.and(NE).decide(asked)
        ? orders.and(Inequality.orders(analysis, left, right))
        : orders;
  }

  @DontInline
  static Orders noted(Analysis analysis, Constant left, Constant right) {
    return Shapes.isLiteral(left)
        ? notedOf(analysis, right, left).swapped()
        : notedOf(analysis, left, right);
  }

  private static Orders notedOf(Analysis analysis, Constant value, Constant other) {
    Orders orders = Orders.ANY;
    for (Note note : analysis.knowledge().about(value)) {
      if (note instanceof Note.Related related && related.other() == other) {
        orders = orders.and(related.orders());
      } else if (note instanceof Note.Within within && Shapes.isLiteral(other)) {
        // One range cannot hold all that several say, so each is asked by itself too.
        orders =
            analysis.comparesAllBits(typeOf(value))
                ? orders.and(within.estimate().orders(analysis.estimate(other)))
                : orders;
      }
    }
    return orders;
  }

  private static Orders ofEstimates(
      Analysis analysis, IntPredicate asked, Constant left, Constant right) {
    Estimate others = analysis.estimate(right);
    Orders orders = analysis.estimate(left).orders(others);
    if (left instanceof BinaryConstantExpr node && node.flags() == NUW.with(NSW)) {
      // The two promises may leave two pieces, which one range cannot hold.
      Estimate promised =
          analysis
              .estimate(node.left())
              .binary(node.opcode(), asked.isSigned() ? NSW : NUW, analysis.estimate(node.right()));
      return orders.and(promised.orders(others));
    }
    return orders;
  }

  /** f(x) compares with f(y) as x does with y, as far as f keeps the order. */
  @DontInline
  private static Orders ofSources(
      Analysis analysis, IntPredicate asked, Constant left, Constant right) {
    Opcode opcode = opcodeOf(left);
    if (opcode == null) {
      return Orders.ANY;
    } else if (Shapes.isZero(right)) {
      return ofDifference(analysis, asked, (ConstantExpr) left);
    } else if (opcode instanceof CastOpcode && opcodeOf(right) instanceof CastOpcode) {
      return ofCasts(analysis, asked, (CastConstantExpr) left, (CastConstantExpr) right);
    } else if (!(opcode instanceof BinaryOpcode) || !Shapes.is(right, opcode)) {
      return Orders.ANY;
    }
    BinaryOpcode binary = (BinaryOpcode) opcode;
    Flags shared = flagsOf(left).intersect(flagsOf(right));
    for (int i = 0; i < 2; i++) {
      for (int j = 0; j < 2; j++) {
        if (left.operand(i) == right.operand(j) && (i == j || binary.isCommutative())) {
          Constant x = left.operand(1 - i);
          Constant y = right.operand(1 - j);
          if (i == 1 || binary.isCommutative()) {
            return through(analysis, asked, binary, shared, x, y, left.operand(i));
          } else if (binary == SUB) {
            return kept(analysis.orders(asked, Orders.ANY, y, x), shared);
          } else if (binary == SHL && shared.contains(NUW) && analysis.isNonZero(left.operand(0))) {
            Orders amounts = analysis.orders(unsigned(asked), Orders.ANY, x, y).orderOnly(false);
            return shared.contains(NSW) ? amounts.and(Orders.SAME_SIGN) : amounts;
          }
        }
      }
    }
    return Orders.ANY;
  }

  /** Compares x op z with y op z. */
  private static Orders through(
      Analysis analysis,
      IntPredicate asked,
      BinaryOpcode opcode,
      Flags flags,
      Constant x,
      Constant y,
      Constant z) {
    Orders orders = analysis.orders(asked, Orders.ANY, x, y);
    if (orders == Orders.ANY || orders.imply(EQ)) {
      return Shapes.hasUndefLane(z) ? Orders.ANY : orders;
    }
    boolean exact = flags.contains(EXACT);
    return switch (opcode) {
      case ADD, SUB -> kept(orders, flags);
      case XOR -> Shapes.isAllOnes(z) ? orders.swapped() : orders.equalityOnly();
      case AND -> ofMasks(analysis, x, y);
      case OR -> flags.contains(DISJOINT) ? kept(orders, NUW.with(NSW)) : ofMasks(analysis, x, y);
      case SHL -> flags == Flags.NONE ? Orders.ANY : kept(orders, flags);
      case MUL ->
          analysis.estimate(z).bits().ones().testBit(0)
                  || (flags != Flags.NONE && analysis.isNonZero(z))
              ? kept(orders, analysis.estimate(z).isNonNegative() ? flags : flags.intersect(NUW))
              : Orders.ANY;
      case UDIV, LSHR -> exact ? orders.orderOnly(false) : weakened(orders, ULE, UGE);
      case ASHR -> exact ? orders : weakened(orders, ULE, UGE).and(weakened(orders, SLE, SGE));
      case SDIV -> exact ? orders.equalityOnly() : Orders.ANY;
      default -> Orders.ANY;
    };
  }

  /** A mask with fewer bits gives a result with fewer bits. */
  private static Orders ofMasks(Analysis analysis, Constant x, Constant y) {
    ApInt a = analysis.number(x);
    ApInt b = analysis.number(y);
    if (a == null || b == null) {
      return Orders.ANY;
    }
    Orders signs = a.isNegative() == b.isNegative() ? Orders.SAME_SIGN : Orders.ANY;
    return a.and(b).equals(a) ? signs.and(ULE) : a.and(b).equals(b) ? signs.and(UGE) : signs;
  }

  /** Returns what is left of an order after a one-to-one operation that rises unless it wraps. */
  private static Orders kept(Orders orders, Flags noWrap) {
    return orders
        .equalityOnly()
        .and(noWrap.contains(NUW) ? orders.orderOnly(false) : Orders.ANY)
        .and(noWrap.contains(NSW) ? orders.orderOnly(true) : Orders.ANY);
  }

  /** Returns what is left of an order after an operation that may make two values equal. */
  private static Orders weakened(Orders orders, IntPredicate atMost, IntPredicate atLeast) {
    return orders.imply(atMost)
        ? Orders.of(atMost)
        : orders.imply(atLeast) ? Orders.of(atLeast) : Orders.ANY;
  }

  /** Compares with zero an operation that is zero where its operands are equal. */
  private static Orders ofDifference(Analysis analysis, IntPredicate asked, ConstantExpr node) {
    if (node.opcode() != SUB && node.opcode() != XOR) {
      return Orders.ANY;
    }
    boolean signed = asked.isSigned() && node.flags().contains(NSW);
    Orders orders =
        analysis.orders(signed ? asked : EQ, Orders.ANY, node.operand(0), node.operand(1));
    return signed ? orders.orderOnly(true) : orders.equalityOnly();
  }

  private static Orders ofCasts(
      Analysis analysis, IntPredicate asked, CastConstantExpr left, CastConstantExpr right) {
    Constant x = left.source();
    Constant y = right.source();
    if (x == y && left.opcode() == ZEXT && right.opcode() == SEXT) {
      return Orders.of(ULE).and(SGE);
    } else if (x == y && left.opcode() == SEXT && right.opcode() == ZEXT) {
      return Orders.of(UGE).and(SLE);
    } else if (left.opcode() != right.opcode() || x.type() != y.type()) {
      return Orders.ANY;
    }
    return switch (left.opcode()) {
      case SEXT -> analysis.orders(asked, Orders.ANY, x, y);
      case ZEXT ->
          analysis.orders(unsigned(asked), Orders.ANY, x, y).orderOnly(false).and(Orders.SAME_SIGN);
      case TRUNC -> {
        Flags shared = left.flags().intersect(right.flags());
        yield shared == Flags.NONE
            ? Orders.ANY
            : kept(analysis.orders(asked, Orders.ANY, x, y), shared);
      }
      case PTR_TO_INT, PTR_TO_ADDR, INT_TO_PTR ->
          analysis.width(x.type()) == analysis.width(typeOf(left))
                  && analysis.comparesAllBits(x.type())
              ? analysis.orders(asked, Orders.ANY, x, y)
              : Orders.ANY;
      default -> Orders.ANY;
    };
  }

  private static IntPredicate unsigned(IntPredicate predicate) {
    return switch (predicate) {
      case SLT -> ULT;
      case SLE -> ULE;
      case SGT -> UGT;
      case SGE -> UGE;
      default -> predicate;
    };
  }

  /** A value plus a number, which may be zero. */
  private record Offset(Constant base, ApInt amount, Flags flags) {
    static Constant baseOf(Constant value) {
      return (Shapes.is(value, ADD) || Shapes.is(value, OR, DISJOINT))
              && Shapes.number(value.operand(1)) != null
          ? value.operand(0)
          : value;
    }

    static Offset of(Constant value, int width) {
      if (baseOf(value) == value) {
        return new Offset(value, ApInt.zero(width), Flags.NONE);
      }
      BinaryConstantExpr sum = (BinaryConstantExpr) value;
      Flags flags = sum.opcode() == OR ? NUW.with(NSW) : sum.flags();
      return new Offset(sum.left(), requireNonNull(Shapes.number(sum.right())), flags);
    }

    /** Returns the bases for which the sum does not wrap. */
    IntRange safeBases(boolean signed) {
      int width = amount.width();
      if (!signed) {
        return IntRange.unsigned(ApInt.zero(width), amount.not());
      }
      return amount.isNegative()
          ? IntRange.signed(ApInt.signedMin(width).subtract(amount), ApInt.signedMax(width))
          : IntRange.signed(ApInt.signedMin(width), ApInt.signedMax(width).subtract(amount));
    }

    IntRange promisedBases(boolean signed) {
      return flags.contains(signed ? NSW : NUW) ? safeBases(signed) : IntRange.full(amount.width());
    }
  }

  /** x + c compares with x + d as c does with d, if neither wraps. */
  @DontInline
  static Orders ofOffsets(Analysis analysis, IntPredicate asked, Constant left, Constant right) {
    if (Offset.baseOf(left) != Offset.baseOf(right)) {
      return Orders.ANY;
    }
    int width = analysis.width(typeOf(left));
    Offset a = Offset.of(left, width);
    Offset b = Offset.of(right, width);
    boolean signed = asked.isSigned();
    IntRange bases =
        analysis
            .estimate(a.base)
            .range()
            .intersect(a.promisedBases(signed))
            .intersect(b.promisedBases(signed));
    Orders amounts = Estimate.of(a.amount).orders(Estimate.of(b.amount));
    return a.safeBases(signed).contains(bases) && b.safeBases(signed).contains(bases)
        ? amounts.orderOnly(signed)
        : amounts.equalityOnly();
  }
}
