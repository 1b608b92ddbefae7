package org.constir.folding.analysis;

import static org.constir.ir.CastOpcode.BITCAST;
import static org.constir.ir.Flags.INBOUNDS;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.IntPredicate.UGE;
import static org.constir.ir.IntPredicate.UGT;
import static org.constir.ir.Nodes.opcodeOf;

import java.util.stream.IntStream;
import org.constir.folding.KnownBits;
import org.constir.folding.address.GepCursor;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Note;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantVector;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.VectorType;

/** Proves a value not zero from how it was made, where its estimate still allows zero. */
final class NonZero {
  private NonZero() {}

  static boolean test(Analysis analysis, Constant value) {
    for (Note note : analysis.knowledge().about(value)) {
      if (note instanceof Note.Within within && !within.estimate().allowsZero()) {
        return true;
      }
    }
    ConstantExprKeyType operation = Shapes.operation(value);
    if (operation == null) {
      return allLanes(analysis.acrossLanes(), value);
    }
    return switch (operation.kind()) {
      case BINARY -> binary(analysis, operation);
      case CAST -> cast(analysis, operation);
      case SELECT -> analysis.inBothArms(value, Analysis::isNonZero);
      case GET_ELEMENT_PTR -> address(analysis, operation);
      case INTRINSIC -> call(analysis, operation);
      case EXTRACT_ELEMENT, INSERT_ELEMENT, SHUFFLE_VECTOR -> moved(analysis, operation);
      case EXTRACT_VALUE -> checked(analysis, operation);
      default -> false;
    };
  }

  private static boolean allLanes(Analysis analysis, Constant value) {
    if (value instanceof ConstantData data) {
      return data.length() <= LaneSource.MOST_LANES
          && IntStream.range(0, data.length()).allMatch(lane -> data.bitsAt(lane) != 0);
    }
    return (value instanceof ConstantVector || value instanceof ConstantSplat)
        && value.operandCount() <= LaneSource.MOST_LANES
        && value.operands().stream().allMatch(analysis::isNonZero);
  }

  private static boolean binary(Analysis analysis, ConstantExprKeyType operation) {
    Constant x = operation.operand(0);
    Constant y = operation.operand(1);
    boolean promises = operation.flags() != Flags.NONE;
    return switch ((BinaryOpcode) operation.opcode()) {
      case OR -> notBothZero(analysis, x, y);
      case XOR, SUB -> analysis.holds(NE, x, y);
      case ADD -> sum(analysis, operation.flags(), x, y);
      case MUL -> product(analysis, promises, x, y);
      case SHL -> (promises || shiftsOutZeros(analysis, x, y, true)) && analysis.isNonZero(x);
      case LSHR, ASHR ->
          (promises || shiftsOutZeros(analysis, x, y, false)) && analysis.isNonZero(x);
      case UDIV -> promises ? analysis.isNonZero(x) : analysis.holds(UGE, x, y);
      case SDIV -> promises && analysis.isNonZero(x);
      default -> false;
    };
  }

  private static boolean notBothZero(Analysis analysis, Constant x, Constant y) {
    return analysis.isNonZero(x) || analysis.isNonZero(y) || analysis.holds(NE, x, y);
  }

  private static boolean sum(Analysis analysis, Flags flags, Constant x, Constant y) {
    Estimate a = analysis.estimate(x);
    Estimate b = analysis.estimate(y);
    if (flags.contains(NUW) || (a.isNonNegative() && b.isNonNegative())) {
      return notBothZero(analysis, x, y);
    }
    // Only a negative number cancels a power of two.
    return (a.isNonNegative() && analysis.isPowerOfTwo(y))
        || (b.isNonNegative() && analysis.isPowerOfTwo(x));
  }

  private static boolean product(Analysis analysis, boolean noWrap, Constant x, Constant y) {
    KnownBits a = analysis.estimate(x).bits();
    KnownBits b = analysis.estimate(y).bits();
    if (a.ones().trailingZeros() + b.ones().trailingZeros() < a.width()) {
      return true;
    }
    return (noWrap || a.ones().testBit(0) || b.ones().testBit(0))
        && analysis.isNonZero(x)
        && analysis.isNonZero(y);
  }

  /** Returns whether a shift keeps a bit that is known to be set, or loses only known zeros. */
  private static boolean shiftsOutZeros(Analysis analysis, Constant x, Constant by, boolean left) {
    KnownBits bits = analysis.estimate(x).bits();
    ApInt most = analysis.estimate(by).unsignedMax();
    int last = bits.width() - 1;
    int amount = Literals.isBelow(most, last) ? (int) most.word(0) : last;
    return left
        ? bits.zeros().leadingOnes() >= amount || !bits.ones().shiftLeft(amount).isZero()
        : bits.zeros().trailingOnes() >= amount || !bits.ones().shiftRightLogical(amount).isZero();
  }

  private static boolean cast(Analysis analysis, ConstantExprKeyType operation) {
    Constant source = operation.operand(0);
    if (!Shapes.hasBits(source.type()) || operation.opcode() == CastOpcode.ADDR_SPACE_CAST) {
      return false;
    }
    int from = analysis.width(source.type());
    int to = analysis.width(operation.type());
    if (operation.opcode() == BITCAST) {
      return to % from == 0 && analysis.acrossLanes().isNonZero(source);
    }
    return (from <= to || operation.flags() != Flags.NONE) && analysis.isNonZero(source);
  }

  /** A pointer reaches null only by wrapping around, or from within an object that is there. */
  private static boolean address(Analysis analysis, ConstantExprKeyType gep) {
    if (!analysis.comparesAllBits(gep.type())
        || !(gep.flags().contains(NUW)
            || (gep.flags().contains(INBOUNDS) && analysis.isNullInvalid(gep.type())))) {
      return false;
    }
    DataLayout layout = analysis.layout();
    if (layout.hasFixedSize(gep.sourceElementType())) {
      for (GepCursor step = new GepCursor(gep); step.next(); ) {
        if (step.isField()
            ? step.fieldOffset(layout) != 0
            : step.stride(layout) != 0 && analysis.isNonZero(step.index())) {
          return true;
        }
      }
    }
    // No scalable vector is empty.
    boolean steps = gep.sourceElementType() instanceof VectorType && gep.operandCount() == 2;
    return (steps && analysis.isNonZero(gep.operand(1))) || analysis.isNonZero(gep.operand(0));
  }

  private static boolean call(Analysis analysis, ConstantExprKeyType call) {
    if (call.operandCount() == 0) {
      return false;
    }
    Constant x = call.operand(0);
    return switch ((Intrinsic) call.opcode()) {
      case ABS, BSWAP, BITREVERSE, CTPOP, USHL_SAT, SSHL_SAT -> analysis.isNonZero(x);
      case FSHL, FSHR -> x == call.operand(1) && analysis.isNonZero(x);
      case UMAX, UADD_SAT -> notBothZero(analysis, x, call.operand(1));
      case UMIN, SMIN, SMAX -> analysis.isNonZero(x) && analysis.isNonZero(call.operand(1));
      case SADD_SAT -> sum(analysis, Flags.NONE, x, call.operand(1));
      case SSUB_SAT, SCMP, UCMP -> analysis.holds(NE, x, call.operand(1));
      case USUB_SAT -> analysis.holds(UGT, x, call.operand(1));
      case VECTOR_REVERSE, VECTOR_REDUCE_OR, VECTOR_REDUCE_UMIN, VECTOR_REDUCE_UMAX ->
          analysis.acrossLanes().isNonZero(x);
      case VECTOR_REDUCE_SMIN, VECTOR_REDUCE_SMAX -> analysis.acrossLanes().isNonZero(x);
      default -> false;
    };
  }

  private static boolean checked(Analysis analysis, ConstantExprKeyType extraction) {
    Constant pair = extraction.operand(0);
    Overflow check = Overflow.checkedBy(opcodeOf(pair));
    return check != null
        && extraction.indices().get(0) == 0
        && binary(
            analysis,
            ConstantExprKeyType.binary(
                check.opcode(), Flags.NONE, pair.operand(0), pair.operand(1)));
  }

  private static boolean moved(Analysis analysis, ConstantExprKeyType move) {
    return LaneSource.drawnOnBy(move, analysis.lane()).stream()
        .allMatch(source -> source.analysisFrom(analysis).isNonZero(source.value()));
  }
}
