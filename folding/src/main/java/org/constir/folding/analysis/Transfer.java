package org.constir.folding.analysis;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.Flags.SAMESIGN;
import static org.constir.ir.IntPredicate.SLT;
import static org.constir.ir.IntPredicate.ULT;
import static org.constir.ir.Intrinsic.CTPOP;
import static org.constir.ir.Intrinsic.SCMP;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;

import java.util.Arrays;
import java.util.List;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.folding.address.GepCursor;
import org.constir.folding.address.Globals;
import org.constir.folding.arithmetic.Conversions;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantVector;
import org.constir.ir.Flags;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.PoisonValue;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.VectorType;

/** Estimates a value from the estimates of its operands. */
final class Transfer {
  private Transfer() {}

  @DontInline
  static Estimate of(Analysis analysis, Constant node) {
    if (node instanceof BinaryConstantExpr binary) {
      return binary(analysis, binary.opcode(), binary.flags(), binary.left(), binary.right());
    }
    ConstantExprKeyType operation = Shapes.operation(node);
    if (operation != null) {
      return of(analysis, operation);
    }
    int width = analysis.width(typeOf(node));
    if (Literals.isZero(node)) {
      return Estimate.of(ApInt.zero(width));
    } else if (node instanceof PoisonValue) {
      return Estimate.of(IntRange.empty(width));
    } else if (node instanceof ConstantSplat splat) {
      return analysis.acrossLanes().estimate(splat.element());
    } else if (node instanceof GlobalValue global) {
      return global(analysis, global, width);
    } else if (node instanceof ConstantData || node instanceof ConstantVector) {
      return lanes(analysis, node, width);
    }
    return Estimate.unknown(width);
  }

  private static Estimate global(Analysis analysis, GlobalValue global, int width) {
    Estimate aligned = Estimate.of(BitAnalysis.shallow(analysis.rules(), global));
    return global instanceof GlobalAlias
            || Globals.mayBeNull(global)
            || global.type() != PointerType.PTR
        ? aligned
        : aligned.intersect(Estimate.of(IntRange.of(ApInt.zero(width)).inverse()));
  }

  @DontInline
  private static Estimate lanes(Analysis analysis, Constant vector, int width) {
    int length = ((VectorType) vector.type()).length();
    if (analysis.isOfOneLane()) {
      return lane(analysis, vector, analysis.lane());
    } else if (length > LaneSource.MOST_LANES) {
      return Estimate.unknown(width);
    }
    if (vector instanceof ConstantData data) {
      return numbers(data, width);
    }
    Estimate all = lane(analysis, vector, 0);
    for (int i = 1; i < length; i++) {
      all = all.union(lane(analysis, vector, i));
    }
    return all;
  }

  private static Estimate numbers(ConstantData data, int width) {
    long inAll = -1;
    long inSome = 0;
    IntRange range = IntRange.of(ApInt.of(width, data.bitsAt(0)));
    for (int i = 0; i < data.length(); i++) {
      long bits = data.bitsAt(i);
      inAll &= bits;
      inSome |= bits;
      range = i == 0 ? range : range.union(IntRange.of(ApInt.of(width, bits)));
    }
    return new Estimate(new KnownBits(ApInt.of(width, ~inSome), ApInt.of(width, inAll)), range);
  }

  private static Estimate lane(Analysis analysis, Constant vector, int lane) {
    ApInt bits = Members.bitsAt(vector, lane);
    return bits != null ? Estimate.of(bits) : analysis.acrossLanes().estimate(vector.operand(lane));
  }

  static Estimate of(Analysis analysis, ConstantExprKeyType operation) {
    int width = analysis.width(operation.type());
    return switch (operation.kind()) {
      case BINARY ->
          binary(
              analysis,
              (BinaryOpcode) operation.opcode(),
              operation.flags(),
              operation.operand(0),
              operation.operand(1));
      case CAST -> cast(analysis, operation, width);
      case COMPARE -> compare(analysis, operation);
      case SELECT -> select(analysis, operation);
      case GET_ELEMENT_PTR -> address(analysis, operation, width);
      case INTRINSIC -> call(analysis, operation, width);
      case EXTRACT_VALUE -> member(analysis, operation, width);
      case EXTRACT_ELEMENT, INSERT_ELEMENT, SHUFFLE_VECTOR -> moved(analysis, operation, width);
      default -> Estimate.unknown(width);
    };
  }

  @DontInline
  private static Estimate binary(
      Analysis analysis, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    boolean oneToOne = flags == Flags.NONE && (opcode == ADD || opcode == SUB || opcode == XOR);
    Estimate b = analysis.estimate(right);
    // If one operand may be anything, then so may such a result, whatever the other is.
    Estimate a = oneToOne && b.isUnknown() ? b : analysis.estimate(left);
    Estimate result = oneToOne && a.isUnknown() ? a : a.binary(opcode, flags, b);
    return switch (opcode) {
      case AND, OR, XOR -> withLowBit(analysis, opcode, left, right, withSignBits(result, a, b));
      case MUL -> left == right ? square(result, flags) : result;
      case SUB -> difference(analysis, flags, left, right, result);
      default -> result;
    };
  }

  /** A bitwise operation keeps the high bits equal where both operands do. */
  private static Estimate withSignBits(Estimate result, Estimate a, Estimate b) {
    int signBits = a.isUnknown() || b.isUnknown() ? 1 : Math.min(a.signBits(), b.signBits());
    if (signBits == 1) {
      return result;
    }
    ApInt max = ApInt.lowBitsSet(result.width(), result.width() - signBits);
    return result.intersect(Estimate.of(IntRange.signed(max.not(), max)));
  }

  /** One of x and x + c is odd and the other even, if c is odd. */
  private static Estimate withLowBit(
      Analysis analysis, BinaryOpcode opcode, Constant left, Constant right, Estimate result) {
    if (!differByOdd(analysis, left, right) && !differByOdd(analysis, right, left)) {
      return result;
    }
    ApInt one = ApInt.one(result.width());
    ApInt zero = ApInt.zero(result.width());
    return result.intersect(
        Estimate.of(opcode == AND ? new KnownBits(one, zero) : new KnownBits(zero, one)));
  }

  private static boolean differByOdd(Analysis analysis, Constant x, Constant sum) {
    if (!Shapes.is(sum, ADD) && !Shapes.is(sum, SUB)) {
      return false;
    }
    ApInt other =
        sum.operand(0) == x
            ? analysis.number(sum.operand(1))
            : sum.operand(1) == x ? analysis.number(sum.operand(0)) : null;
    return other != null && other.testBit(0);
  }

  /** A square is 0 or 1 modulo 4, and is not negative unless it wraps. */
  private static Estimate square(Estimate product, Flags flags) {
    int width = product.width();
    ApInt zeros = width > 1 ? ApInt.oneBitSet(width, 1) : ApInt.zero(1);
    zeros = flags.contains(NSW) ? zeros.or(ApInt.signedMin(width)) : zeros;
    return product.intersect(Estimate.of(new KnownBits(zeros, ApInt.zero(width))));
  }

  /** A difference that does not wrap has the sign of its operands' order. */
  private static Estimate difference(
      Analysis analysis, Flags flags, Constant left, Constant right, Estimate result) {
    Orders orders = Comparison.noted(analysis, left, right);
    Orders withZero = flags.contains(NSW) ? orders.orderOnly(true) : Orders.ANY;
    return orders.equals(Orders.ANY)
        ? result
        : result.intersect(
            Inference.allowed(
                withZero.and(orders.equalityOnly()), Estimate.of(ApInt.zero(result.width()))));
  }

  @DontInline
  private static Estimate cast(Analysis analysis, ConstantExprKeyType operation, int width) {
    CastOpcode opcode = (CastOpcode) operation.opcode();
    Constant source = operation.operand(0);
    return switch (opcode) {
      case TRUNC, ZEXT, SEXT -> analysis.estimate(source).cast(opcode, operation.flags(), width);
      case PTR_TO_INT, PTR_TO_ADDR, INT_TO_PTR -> analysis.estimate(source).resized(ZEXT, width);
      case FP_TO_SI, FP_TO_UI -> fromFloat(opcode, (FloatType) source.type().scalarType(), width);
      case BITCAST -> Bitcasts.estimate(analysis, source, operation.type());
      default -> Estimate.unknown(width);
    };
  }

  /** An integer from a float is no larger than the format's largest number. */
  private static Estimate fromFloat(CastOpcode opcode, FloatType source, int width) {
    ApInt largest =
        Conversions.toInteger(
            opcode, ApFloat.largest(source.format(), false), IntegerType.of(width));
    if (largest == null) {
      return Estimate.unknown(width);
    }
    return Estimate.of(
        opcode == CastOpcode.FP_TO_SI
            ? IntRange.signed(largest.negate(), largest)
            : IntRange.unsigned(ApInt.zero(width), largest));
  }

  @DontInline
  private static Estimate compare(Analysis analysis, ConstantExprKeyType operation) {
    if (!analysis.budget().allowsComparison()) {
      return Estimate.unknown(1);
    }
    if (!(operation.opcode() instanceof IntPredicate predicate)) {
      return FloatTests.outcome(analysis, operation);
    }
    Orders given = operation.flags().contains(SAMESIGN) ? Orders.SAME_SIGN : Orders.ANY;
    Orders orders = analysis.orders(predicate, given, operation.operand(0), operation.operand(1));
    return orders.decide(predicate) ? Estimate.of(orders.imply(predicate)) : Estimate.unknown(1);
  }

  /** Each arm is estimated knowing that it was chosen. */
  @DontInline
  private static Estimate select(Analysis analysis, ConstantExprKeyType operation) {
    Constant condition = operation.operand(0);
    Estimate outcomes = analysis.knowledge().isEmpty() ? null : analysis.estimate(condition);
    Estimate either = null;
    for (int arm = 1; arm <= 2 && (either == null || !either.isUnknown()); arm++) {
      Constant value = operation.operand(arm);
      if (outcomes == null || outcomes.allows(ApInt.of(1, 2 - arm))) {
        Estimate chosen = analysis.ofArm(condition, arm == 1, value).estimate(value);
        either = either == null ? chosen : either.union(chosen);
      }
    }
    return either != null ? either : Estimate.of(IntRange.empty(analysis.width(operation.type())));
  }

  @DontInline
  private static Estimate address(Analysis analysis, ConstantExprKeyType gep, int width) {
    DataLayout layout = analysis.layout();
    if (!layout.hasFixedSize(gep.sourceElementType())
        || layout.indexWidth((PointerType) gep.type().scalarType()) != width) {
      return Estimate.unknown(width);
    }
    Estimate sum = analysis.estimate(gep.operand(0));
    Flags flags = gep.flags().intersect(NUW);
    for (GepCursor step = new GepCursor(gep); step.next(); ) {
      if (!analysis.canAffordStep()) {
        return Estimate.unknown(width);
      }
      Estimate offset =
          step.isField()
              ? Estimate.of(ApInt.of(width, step.fieldOffset(layout)))
              : analysis
                  .estimate(step.index())
                  .resized(SEXT, width)
                  .binary(MUL, Flags.NONE, Estimate.of(ApInt.of(width, step.stride(layout))));
      sum = sum.binary(ADD, flags, offset);
    }
    return sum;
  }

  @DontInline
  private static Estimate call(Analysis analysis, ConstantExprKeyType call, int width) {
    Intrinsic intrinsic = (Intrinsic) call.opcode();
    return switch (intrinsic) {
      case VSCALE -> Estimate.of(IntRange.of(ApInt.zero(width)).inverse());
      case PTRMASK ->
          masked(analysis.estimate(call.operand(0)), analysis.estimate(call.operand(1)));
      case SCMP, UCMP -> threeWay(analysis, call, width);
      case IS_FPCLASS -> FloatTests.outcome(analysis, call);
      case CTPOP -> population(analysis, call.operand(0));
      case VECTOR_REVERSE, VECTOR_REDUCE_SMIN, VECTOR_REDUCE_SMAX ->
          analysis.acrossLanes().estimate(call.operand(0));
      case VECTOR_REDUCE_UMIN, VECTOR_REDUCE_UMAX ->
          analysis.acrossLanes().estimate(call.operand(0));
      case VECTOR_REDUCE_AND, VECTOR_REDUCE_OR ->
          Estimate.of(analysis.acrossLanes().estimate(call.operand(0)).bits());
      default ->
          Shapes.isIntegerArithmetic(intrinsic)
              ? Estimate.intrinsic(intrinsic, width, operandEstimates(analysis, call))
              : Estimate.unknown(width);
    };
  }

  private static List<Estimate> operandEstimates(Analysis analysis, ConstantExprKeyType call) {
    Estimate[] estimates = new Estimate[call.operandCount()];
    for (int i = 0; i < estimates.length; i++) {
      estimates[i] = analysis.estimate(call.operand(i));
    }
    return Arrays.asList(estimates);
  }

  /** A mask that is narrower than the pointer leaves its high bits alone. */
  private static Estimate masked(Estimate pointer, Estimate mask) {
    KnownBits whole = mask.bits().not().zeroExtendOrTruncate(pointer.width()).not();
    return pointer.binary(AND, Flags.NONE, Estimate.of(whole));
  }

  private static Estimate threeWay(Analysis analysis, ConstantExprKeyType call, int width) {
    boolean signed = call.opcode() == SCMP;
    IntPredicate less = signed ? SLT : ULT;
    Orders orders =
        analysis
            .orders(less, Orders.ANY, call.operand(0), call.operand(1))
            .and(analysis.orders(less.swapped(), Orders.ANY, call.operand(0), call.operand(1)));
    int least = !orders.imply(less.negated()) ? -1 : orders.imply(less.swapped()) ? 1 : 0;
    int most = !orders.imply(less.swapped().negated()) ? 1 : orders.imply(less) ? -1 : 0;
    return Estimate.of(
        IntRange.signed(ApInt.of(width, Math.min(least, most)), ApInt.of(width, most)));
  }

  private static Estimate population(Analysis analysis, Constant value) {
    Estimate operand = analysis.estimate(value);
    int width = operand.width();
    ApInt least = ApInt.of(width, analysis.isNonZero(value) ? 1 : 0);
    ApInt most = ApInt.of(width, analysis.isPowerOfTwoOrZero(value) ? 1 : width);
    return Estimate.intrinsic(CTPOP, width, List.of(operand))
        .intersect(Estimate.of(IntRange.unsigned(least, most)));
  }

  /** The result of a checked operation is the plain one, and its flag says whether that wraps. */
  private static Estimate member(Analysis analysis, ConstantExprKeyType operation, int width) {
    Constant pair = operation.operand(0);
    Overflow check = Overflow.checkedBy(opcodeOf(pair));
    if (check == null) {
      return Estimate.unknown(width);
    }
    Estimate a = analysis.estimate(pair.operand(0));
    Estimate b = analysis.estimate(pair.operand(1));
    if (operation.indices().get(0) == 0) {
      return a.binary(check.opcode(), Flags.NONE, b);
    }
    return check.isImpossible(analysis, pair.operand(0), pair.operand(1))
        ? Estimate.of(false)
        : check.isCertain(a, b) ? Estimate.of(true) : Estimate.unknown(1);
  }

  private static Estimate moved(Analysis analysis, ConstantExprKeyType move, int width) {
    Estimate all = Estimate.of(IntRange.empty(width));
    for (LaneSource source : LaneSource.drawnOnBy(move, analysis.lane())) {
      all = all.union(source.analysisFrom(analysis).estimate(source.value()));
    }
    return all;
  }
}
