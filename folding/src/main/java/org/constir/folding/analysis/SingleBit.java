package org.constir.folding.analysis;

import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.LSHR;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.EXACT;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.OtherOpcode.SELECT;

import java.util.stream.IntStream;
import org.constir.folding.facts.Note;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantVector;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Proves that an integer has at most one bit set, from how it was made. */
final class SingleBit {
  private SingleBit() {}

  static boolean test(Analysis analysis, Constant value) {
    for (Note note : analysis.knowledge().about(value)) {
      if (note instanceof Note.Population population
          && Literals.isBelow(population.count().unsignedMax(), 2)) {
        return true;
      }
    }
    Opcode opcode = opcodeOf(value);
    if (opcode instanceof BinaryOpcode binary) {
      return binary(analysis, binary, (ConstantExpr) value);
    } else if (opcode instanceof Intrinsic intrinsic) {
      return call(analysis, intrinsic, value);
    } else if (opcode == SELECT) {
      return analysis.inBothArms(value, Analysis::isPowerOfTwoOrZero);
    } else if (value instanceof ConstantData data) {
      return data.length() <= LaneSource.MOST_LANES
          && IntStream.range(0, data.length()).allMatch(i -> Long.bitCount(data.bitsAt(i)) <= 1);
    } else if (value instanceof ConstantVector || value instanceof ConstantSplat) {
      return value.operandCount() <= LaneSource.MOST_LANES
          && value.operands().stream()
              .allMatch(
                  lane ->
                      lane instanceof PoisonValue
                          || analysis.acrossLanes().isPowerOfTwoOrZero(lane));
    }
    return (opcode == ZEXT || opcode == TRUNC) && analysis.isPowerOfTwoOrZero(value.operand(0));
  }

  private static boolean binary(Analysis analysis, BinaryOpcode opcode, ConstantExpr node) {
    Constant x = node.operand(0);
    Constant y = node.operand(1);
    return switch (opcode) {
      case SHL, LSHR -> analysis.isPowerOfTwoOrZero(x);
      case UDIV ->
          analysis.isPowerOfTwoOrZero(x)
              && (node.flags().contains(EXACT) || analysis.isPowerOfTwoOrZero(y));
      case MUL -> analysis.isPowerOfTwoOrZero(x) && analysis.isPowerOfTwoOrZero(y);
      case AND ->
          analysis.isPowerOfTwoOrZero(x)
              || analysis.isPowerOfTwoOrZero(y)
              || isNumber(LinearForm.sum(analysis, x, y).reduceToNumber(), 0);
      case ADD -> doublesOrKeeps(analysis, x, y) || doublesOrKeeps(analysis, y, x);
      default -> false;
    };
  }

  private static boolean isNumber(@Nullable ApInt value, int number) {
    return value != null && value.equals(ApInt.of(value.width(), number));
  }

  /** {@code p + (p & y)} is p or twice p, and {@code (-1 >> n) + 1} carries into one bit. */
  private static boolean doublesOrKeeps(Analysis analysis, Constant x, Constant y) {
    if (Shapes.is(x, LSHR) && Shapes.isAllOnes(x.operand(0))) {
      return isNumber(Shapes.number(y), 1);
    }
    return (x == y || (Shapes.is(y, AND) && y.operands().contains(x)))
        && analysis.isPowerOfTwoOrZero(x);
  }

  private static boolean call(Analysis analysis, Intrinsic intrinsic, Constant call) {
    return switch (intrinsic) {
      case BSWAP, BITREVERSE, ABS -> analysis.isPowerOfTwoOrZero(call.operand(0));
      case FSHL, FSHR ->
          call.operand(0) == call.operand(1) && analysis.isPowerOfTwoOrZero(call.operand(0));
      case UMIN, UMAX, SMIN, SMAX ->
          analysis.isPowerOfTwoOrZero(call.operand(0))
              && analysis.isPowerOfTwoOrZero(call.operand(1));
      default -> false;
    };
  }
}
