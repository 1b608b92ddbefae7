package org.constir.folding.laws;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.Intrinsic.SADD_SAT;
import static org.constir.ir.Intrinsic.SMAX;
import static org.constir.ir.Intrinsic.SMIN;
import static org.constir.ir.Intrinsic.SSUB_SAT;
import static org.constir.ir.Intrinsic.UADD_SAT;
import static org.constir.ir.Intrinsic.UMAX;
import static org.constir.ir.Intrinsic.UMIN;
import static org.constir.ir.Intrinsic.USUB_SAT;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.constir.folding.KnownBits;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.CompareConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Nodes;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a tree of bitwise operations as a Boolean function of its inputs, and looks for a literal
 * or a part of the tree with the same function. Rows that the inputs' known bits rule out at every
 * position do not count, so this also drops masks that change nothing.
 *
 * <p>These operations pass poison on, so a part is never less defined than the whole.
 */
final class TruthTable {
  /** The columns of six inputs: a table of 64 rows fits a {@code long}. */
  private static final long[] COLUMNS = {
    0xAAAAAAAAAAAAAAAAL, 0xCCCCCCCCCCCCCCCCL, 0xF0F0F0F0F0F0F0F0L,
    0xFF00FF00FF00FF00L, 0xFFFF0000FFFF0000L, 0xFFFFFFFF00000000L
  };

  static final Set<Opcode> ON_ONE_BIT =
      Stream.<Opcode>concat(
              Stream.of(
                  ADD, SUB, MUL, UMIN, UMAX, SMIN, SMAX, UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT),
              Stream.of(IntPredicate.values()))
          .collect(Collectors.toUnmodifiableSet());

  private static final int MOST_GATES = 12;

  private final Analysis analysis;
  private final List<Constant> inputs = new ArrayList<>(COLUMNS.length + 2);
  private final List<Constant> gates = new ArrayList<>();

  private TruthTable(Analysis analysis) {
    this.analysis = analysis;
  }

  static @Nullable Constant reduce(Scope scope, ConstantExprKeyType root) {
    Constant left = root.operand(0);
    if (!isGate(root.opcode(), typeOf(left))
        || Shapes.hasUndefLane(left)
        || Shapes.hasUndefLane(root.operand(1))) {
      return null;
    }
    TruthTable table = new TruthTable(scope.analysis());
    table.addInput(root.operand(0));
    table.addInput(root.operand(1));
    // A gate's own known bits may say more than its inputs do, so each cut is tried.
    Constant result = table.equivalent(scope, root);
    while (result == null && table.openGate()) {
      result = table.equivalent(scope, root);
    }
    return result;
  }

  /** On one bit, every operation on two operands is a gate. */
  private static boolean isGate(@Nullable Opcode opcode, Type operand) {
    return opcode == AND
        || opcode == OR
        || opcode == XOR
        || (Shapes.isBoolean(operand) && opcode != null && ON_ONE_BIT.contains(opcode));
  }

  @DontInline
  private void addInput(Constant value) {
    if (!Shapes.isZero(value)
        && !Shapes.isAllOnes(value)
        && !inputs.contains(value)
        && !gates.contains(value)) {
      inputs.add(value);
    }
  }

  /** Replaces an input that is itself a gate by that gate's inputs, if there is room. */
  @DontInline
  private boolean openGate() {
    for (int i = 0; i < inputs.size() && gates.size() < MOST_GATES; i++) {
      Constant gate = inputs.get(i);
      if (inputs.size() < COLUMNS.length
          && Nodes.operandCount(gate) == 2
          && isGate(opcodeOf(gate), typeOf(gate.operand(0)))
          && !Shapes.hasUndefLane(gate.operand(0))
          && !Shapes.hasUndefLane(gate.operand(1))) {
        gates.add(inputs.remove(i));
        addInput(gate.operand(0));
        addInput(gate.operand(1));
        return true;
      }
    }
    return false;
  }

  @DontInline
  private @Nullable Constant equivalent(Scope scope, ConstantExprKeyType root) {
    long function = apply(root.opcode(), root.operand(0), root.operand(1));
    long rows = possibleRows(0, ApInt.allOnes(analysis.width(root.type())));
    if ((function & rows) == 0) {
      return scope.zero(root.type());
    } else if ((~function & rows) == 0) {
      return scope.context().allOnes(root.type());
    }
    for (int i = 0; i < inputs.size() + gates.size(); i++) {
      Constant part = i < inputs.size() ? inputs.get(i) : gates.get(i - inputs.size());
      if (((function ^ functionOf(part)) & rows) == 0) {
        return part;
      }
    }
    return null;
  }

  @DontInline
  private long functionOf(Constant node) {
    int input = inputs.indexOf(node);
    if (input >= 0) {
      return COLUMNS[input];
    }
    Opcode gate = opcodeOf(node);
    return gate != null
        ? apply(gate, node.operand(0), node.operand(1))
        : Shapes.isZero(node) ? 0 : -1;
  }

  private long apply(Opcode opcode, Constant left, Constant right) {
    long a = functionOf(left);
    long b = functionOf(right);
    if (opcode instanceof IntPredicate predicate) {
      int setVersusClear = predicate.isSigned() ? -1 : 1;
      return (predicate.holdsFor(0) ? ~(a ^ b) : 0)
          | (predicate.holdsFor(setVersusClear) ? a & ~b : 0)
          | (predicate.holdsFor(-setVersusClear) ? ~a & b : 0);
    } else if (opcode instanceof Intrinsic intrinsic) {
      return switch (intrinsic) {
        case UMIN, SMAX -> a & b;
        case USUB_SAT, SSUB_SAT -> a & ~b;
        default -> a | b;
      };
    }
    return opcode == AND || opcode == MUL ? a & b : opcode == OR ? a | b : a ^ b;
  }

  /** Returns the rows that the inputs from one on can form at some of these bit positions. */
  @DontInline
  private long possibleRows(int input, ApInt positions) {
    if (positions.isZero() || input == inputs.size()) {
      return positions.isZero() ? 0 : -1;
    }
    Constant value = inputs.get(input);
    // With no facts, a condition that could be decided would be a literal by now.
    if (positions.width() == 1
        && value instanceof CompareConstantExpr
        && analysis.knowledge().isEmpty()) {
      return possibleRows(input + 1, positions);
    }
    KnownBits bits = analysis.estimate(value).bits();
    if (bits.isUnknown()) {
      return possibleRows(input + 1, positions);
    }
    return (COLUMNS[input] & possibleRows(input + 1, positions.and(bits.zeros().not())))
        | (~COLUMNS[input] & possibleRows(input + 1, positions.and(bits.ones().not())));
  }
}
