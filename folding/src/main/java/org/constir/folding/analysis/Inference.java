package org.constir.folding.analysis;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.Flags.SAMESIGN;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.IntPredicate.SGE;
import static org.constir.ir.IntPredicate.SGT;
import static org.constir.ir.IntPredicate.SLE;
import static org.constir.ir.IntPredicate.SLT;
import static org.constir.ir.IntPredicate.UGE;
import static org.constir.ir.IntPredicate.UGT;
import static org.constir.ir.IntPredicate.ULE;
import static org.constir.ir.IntPredicate.ULT;
import static org.constir.ir.Intrinsic.CTPOP;
import static org.constir.ir.Nodes.typeOf;

import java.util.List;
import java.util.function.UnaryOperator;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Knowledge;
import org.constir.folding.facts.Note;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.OtherOpcode;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Turns a fact into notes: on its subject, and on the operands that made the subject so. */
public final class Inference {
  private static final int DEEPEST = 6;

  private static final List<IntPredicate> UNSIGNED = List.of(ULT, UGT, ULE, UGE, NE);
  private static final List<IntPredicate> SIGNED = List.of(SLT, SGT, SLE, SGE);

  private final Analysis analysis;
  private Knowledge knowledge;

  /** Starts from what an analysis knows, and asks it about the values that a fact mentions. */
  public Inference(Analysis analysis) {
    this.analysis = analysis;
    this.knowledge = analysis.knowledge();
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  /** Takes in a fact that a user or a module states. */
  public Inference state(Fact fact) {
    Constant subject = fact.subject();
    Estimate estimate = estimateFrom(fact);
    if (estimate != null) {
      // A subject that may be poison says nothing of its operands.
      learn(subject, estimate, analysis.isNeverPoison(subject) ? 0 : DEEPEST);
    } else if (fact instanceof Fact.Holds) {
      assume(subject, true);
      note(subject, new Note.Stated(new Fact.Defined(subject)));
    } else {
      note(subject, new Note.Stated(fact));
    }
    if (fact instanceof Fact.Holds || fact instanceof Fact.Defined) {
      for (Constant source : PoisonFlow.given(analysis, subject).notPoison()) {
        note(source, new Note.NotPoison());
      }
    }
    return this;
  }

  private @Nullable Estimate estimateFrom(Fact fact) {
    if (fact instanceof Fact.Range range) {
      return Estimate.of(IntRange.of(range.lower(), range.upper()));
    } else if (fact instanceof Fact.Bits bits) {
      return Estimate.of(new KnownBits(bits.zeros(), bits.ones()));
    } else if (fact instanceof Fact.Aligned aligned) {
      ApInt low = ApInt.of(width(fact.subject()), aligned.bytes() - 1);
      return Estimate.of(new KnownBits(low, ApInt.zero(low.width())));
    }
    return fact instanceof Fact.NonNull ? nonZeroIf(true, width(fact.subject())) : null;
  }

  Inference assume(Constant condition, boolean outcome) {
    learn(condition, Estimate.of(outcome), 0);
    return this;
  }

  /** Returns the values that can compare in one of these ways with one of the others. */
  @DontInline
  static Estimate allowed(Orders orders, Estimate others) {
    if (orders.imply(EQ)) {
      return others;
    }
    return allowed(orders, others, UNSIGNED).intersect(allowed(orders, others, SIGNED));
  }

  private static Estimate allowed(
      Orders orders, Estimate others, List<IntPredicate> strongestFirst) {
    for (IntPredicate predicate : strongestFirst) {
      if (orders.imply(predicate)) {
        return Estimate.of(IntRange.allowedBy(predicate, others.range()));
      }
    }
    return Estimate.unknown(others.width());
  }

  private void note(Constant subject, Note note) {
    knowledge = knowledge.with(subject, note);
  }

  private int width(Constant value) {
    return analysis.width(typeOf(value));
  }

  @DontInline
  private void learn(Constant value, Estimate estimate, int depth) {
    if (estimate.isUnknown() || Shapes.isLiteral(value) || !analysis.canAffordStep()) {
      return;
    }
    note(value, new Note.Within(estimate));
    ConstantExprKeyType operation = Shapes.operation(value);
    if (operation == null || depth == DEEPEST || estimate.isEmpty()) {
      return;
    }
    switch (operation.kind()) {
      case BINARY -> binary(operation, estimate, depth + 1);
      case CAST -> cast(operation, estimate, depth + 1);
      case COMPARE -> compare((ConstantExpr) value, !estimate.allowsZero(), depth + 1);
      case SELECT -> select(operation, estimate, depth + 1);
      case INTRINSIC -> call((ConstantExpr) value, estimate, depth + 1);
      case GET_ELEMENT_PTR -> address(operation, estimate, depth + 1);
      default -> {}
    }
  }

  private void compare(ConstantExpr test, boolean outcome, int depth) {
    if (test.opcode() instanceof IntPredicate predicate) {
      Orders orders = Orders.of(outcome ? predicate : predicate.negated());
      orders = test.flags().contains(SAMESIGN) ? orders.and(Orders.SAME_SIGN) : orders;
      relate(test.operand(0), orders, test.operand(1), depth);
    } else {
      floatTest(test.operand(0), test, outcome);
      floatTest(test.operand(1), test, outcome);
    }
  }

  /** A test of a float's magnitude or of its negation is a test of that float, too. */
  private void floatTest(Constant value, ConstantExpr test, boolean outcome) {
    if (!Shapes.isLiteral(value)) {
      note(value, new Note.FloatTest(test, outcome));
      if (Shapes.is(value, Intrinsic.FABS) || Shapes.is(value, OtherOpcode.FNEG)) {
        note(value.operand(0), new Note.FloatTest(test, outcome));
      }
    }
  }

  @DontInline
  private void relate(Constant left, Orders orders, Constant right, int depth) {
    if (Shapes.hasUndefLane(left) || Shapes.hasUndefLane(right)) {
      return; // Another use of the undef may be another number.
    }
    relateOneWay(left, orders, right, depth);
    relateOneWay(right, orders.swapped(), left, depth);
  }

  private void relateOneWay(Constant value, Orders orders, Constant other, int depth) {
    if (!Shapes.isLiteral(value)) {
      note(value, new Note.Related(orders, other));
      if (analysis.comparesAllBits(typeOf(value))) {
        learn(value, allowed(orders, analysis.estimate(other)), depth);
      }
    }
  }

  @DontInline
  private void binary(ConstantExprKeyType operation, Estimate result, int depth) {
    BinaryOpcode opcode = (BinaryOpcode) operation.opcode();
    Constant left = operation.operand(0);
    Constant right = operation.operand(1);
    ApInt value = result.value();
    if ((opcode == SUB || opcode == XOR) && !Shapes.isLiteral(right)) {
      boolean zero = value != null && value.isZero();
      if (zero || !result.allowsZero()) {
        relate(left, Orders.of(zero ? EQ : NE), right, depth);
      }
    }
    // A sum without flags is one to one, and its own range could only blur the fact's.
    boolean plainSum = (opcode == ADD || opcode == SUB) && operation.flags() == Flags.NONE;
    Estimate possible = plainSum ? result : result.intersect(analysis.estimate(operation));
    if (opcode == SUB) {
      learn(right, analysis.estimate(left).binary(SUB, Flags.NONE, possible), depth);
    } else if (opcode.isCommutative() && !Shapes.isLiteral(right)) {
      learn(right, firstOperand(operation, possible, analysis.estimate(left)), depth);
    }
    learn(left, firstOperand(operation, possible, analysis.estimate(right)), depth);
  }

  /** Returns the values of a first operand that can give the result with the second. */
  @DontInline
  private static Estimate firstOperand(
      ConstantExprKeyType operation, Estimate result, Estimate second) {
    int width = result.width();
    KnownBits bits = result.bits();
    Flags flags = operation.flags();
    return switch ((BinaryOpcode) operation.opcode()) {
      case ADD ->
          result
              .binary(SUB, flags.intersect(NUW.with(NSW)), second)
              .intersect(flags.contains(NUW) ? atMost(result) : Estimate.unknown(width));
      case SUB -> result.binary(ADD, flags, second);
      case XOR -> result.binary(XOR, Flags.NONE, second);
      case AND ->
          Estimate.of(new KnownBits(bits.zeros().and(second.bits().ones()), bits.ones()))
              .intersect(atLeast(result));
      case OR ->
          Estimate.of(new KnownBits(bits.zeros(), bits.ones().and(second.bits().zeros())))
              .intersect(atMost(result));
      case SHL -> unshifted(bits, second, /* left= */ true);
      case LSHR -> unshifted(bits, second, /* left= */ false).intersect(atLeast(result));
      case ASHR -> unshifted(bits, second, /* left= */ false);
      case UDIV, UREM -> atLeast(result);
      default -> nonZeroIf(!result.allowsZero(), width);
    };
  }

  private static Estimate atMost(Estimate bound) {
    return Estimate.of(IntRange.allowedBy(ULE, bound.range()));
  }

  private static Estimate atLeast(Estimate bound) {
    return Estimate.of(IntRange.allowedBy(UGE, bound.range()));
  }

  private static Estimate unshifted(KnownBits result, Estimate amounts, boolean left) {
    ApInt amount = amounts.value();
    if (amount == null || !Literals.isBelow(amount, result.width())) {
      return nonZeroIf(!result.ones().isZero(), result.width());
    }
    int by = (int) amount.word(0);
    UnaryOperator<ApInt> back = bits -> left ? bits.shiftRightLogical(by) : bits.shiftLeft(by);
    return Estimate.of(new KnownBits(back.apply(result.zeros()), back.apply(result.ones())));
  }

  private static Estimate nonZeroIf(boolean certain, int width) {
    return certain
        ? Estimate.of(IntRange.of(ApInt.zero(width)).inverse())
        : Estimate.unknown(width);
  }

  private void cast(ConstantExprKeyType operation, Estimate result, int depth) {
    Constant source = operation.operand(0);
    switch ((CastOpcode) operation.opcode()) {
      case ZEXT, SEXT, TRUNC, PTR_TO_INT, PTR_TO_ADDR, INT_TO_PTR ->
          learn(source, beforeResizing(operation, result, width(source)), depth);
      default -> {}
    }
  }

  private Estimate beforeResizing(ConstantExprKeyType cast, Estimate result, int width) {
    if (width <= result.width()) {
      return result.intersect(analysis.estimate(cast)).resized(ZEXT, width);
    } else if (cast.flags() != Flags.NONE) {
      return result.resized(cast.flags().contains(NUW) ? ZEXT : SEXT, width);
    }
    KnownBits low = result.bits();
    return Estimate.of(new KnownBits(low.zeros().zeroExtend(width), low.ones().zeroExtend(width)))
        .intersect(nonZeroIf(!result.allowsZero(), width));
  }

  /** If one arm cannot give the result, the other was chosen. */
  private void select(ConstantExprKeyType operation, Estimate result, int depth) {
    for (int arm = 1; arm <= 2; arm++) {
      if (analysis.estimate(operation.operand(3 - arm)).intersect(result).isEmpty()) {
        learn(operation.operand(0), Estimate.of(arm == 1), depth);
        learn(operation.operand(arm), result, depth);
        return;
      }
    }
  }

  /** An address that has not wrapped around is no lower than its base. */
  private void address(ConstantExprKeyType gep, Estimate result, int depth) {
    Constant base = gep.operand(0);
    if (gep.flags().contains(NUW) && base.type() == gep.type()) {
      learn(base, atMost(result), depth);
    }
  }

  private void call(ConstantExpr call, Estimate result, int depth) {
    switch ((Intrinsic) call.opcode()) {
      case UMIN -> boundOperands(call, UGE, result, depth);
      case UMAX, UADD_SAT -> boundOperands(call, ULE, result, depth);
      case SMIN -> boundOperands(call, SGE, result, depth);
      case SMAX -> boundOperands(call, SLE, result, depth);
      case CTPOP, ABS, BSWAP, BITREVERSE -> {
        boolean zero = result.unsignedMax().isZero();
        learn(
            call.operand(0),
            zero ? result : nonZeroIf(!result.allowsZero(), result.width()),
            depth);
        if (call.opcode() == CTPOP) {
          note(call.operand(0), new Note.Population(result));
        }
      }
      case IS_FPCLASS -> floatTest(call.operand(0), call, !result.allowsZero());
      default -> {}
    }
  }

  private void boundOperands(Constant call, IntPredicate predicate, Estimate result, int depth) {
    Estimate bound = Estimate.of(IntRange.allowedBy(predicate, result.range()));
    learn(call.operand(0), bound, depth);
    learn(call.operand(1), bound, depth);
  }
}
