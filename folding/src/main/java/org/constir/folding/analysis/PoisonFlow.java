package org.constir.folding.analysis;

import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;
import static org.constir.ir.OtherOpcode.EXTRACT_VALUE;
import static org.constir.ir.OtherOpcode.SELECT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.constir.folding.facts.Note;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.Nodes;
import org.constir.ir.Placeholder;
import org.constir.number.ApInt;
import org.constir.type.VectorType;

/**
 * Follows poison through operations. A value that is not poison had no poison among the operands
 * that would have passed it on; and a value is not poison if neither its operands are nor its
 * operation makes any.
 */
final class PoisonFlow {
  private static final int MOST_KNOWN = 32;

  private final Analysis analysis;
  private final List<Constant> notPoison;

  private PoisonFlow(Analysis analysis, List<Constant> notPoison) {
    this.analysis = analysis;
    this.notPoison = notPoison;
  }

  /** Reasons about the lanes in which none of some values is poison. */
  @DontInline
  static PoisonFlow given(Analysis analysis, Constant... values) {
    List<Constant> known = new ArrayList<>(Arrays.asList(values));
    for (int next = 0; next < known.size() && known.size() < MOST_KNOWN; next++) {
      ConstantExprKeyType operation = Shapes.operation(known.get(next));
      if (operation != null && Shapes.isLanewise(operation)) {
        for (Constant operand : decisiveOperands(analysis, operation)) {
          if (!known.contains(operand)) {
            known.add(operand);
          }
        }
      } else if (operation != null && isCheckedResult(operation)) {
        known.addAll(operation.operand(0).operands());
      }
    }
    return new PoisonFlow(analysis, known);
  }

  private static boolean isCheckedResult(ConstantExprKeyType operation) {
    return operation.opcode() == EXTRACT_VALUE
        && Overflow.checkedBy(opcodeOf(operation.operand(0))) != null;
  }

  /** Returns the operands of a lanewise operation that make it poison if they are. */
  private static List<Constant> decisiveOperands(Analysis analysis, ConstantExprKeyType operation) {
    if (operation.opcode() != SELECT) {
      return operation.operands();
    }
    Constant condition = operation.operand(0);
    ApInt outcome = analysis.knowledge().isEmpty() ? null : analysis.estimate(condition).value();
    return outcome == null
        ? List.of(condition)
        : List.of(condition, operation.operand(outcome.isOne() ? 1 : 2));
  }

  List<Constant> notPoison() {
    return notPoison;
  }

  /** An undef literal counts as poison here, so that no law can lean on a choice of its value. */
  @DontInline
  boolean excludesPoison(Constant value) {
    if (Shapes.hasUndefLane(value)) {
      return false;
    }
    return notPoison.contains(value)
        || Arrays.asList(analysis.knowledge().about(value)).contains(new Note.NotPoison())
        || followsFromOperands(value, PoisonFlow::excludesPoison);
  }

  boolean excludesUndefAndPoison(Constant value) {
    return analysis.knowledge().stated(value, Fact.Defined.class) != null
        || followsFromOperands(value, PoisonFlow::excludesUndefAndPoison);
  }

  private boolean followsFromOperands(Constant value, BiPredicate<PoisonFlow, Constant> excludes) {
    if (value instanceof Placeholder || value.isUndefOrPoison()) {
      return false;
    } else if (Nodes.operandCount(value) == 0 && opcodeOf(value) == null) {
      return true;
    }
    Budget budget = analysis.budget();
    return budget.enter() && budget.leave(operandsAndOperation(value, excludes));
  }

  private boolean operandsAndOperation(Constant value, BiPredicate<PoisonFlow, Constant> excludes) {
    ConstantExprKeyType operation = Shapes.operation(value);
    if (operation != null && operation.opcode() == SELECT && operation.flags() == Flags.NONE) {
      return excludes.test(this, value.operand(0))
          && armExcludes(value, true, excludes)
          && armExcludes(value, false, excludes);
    }
    boolean linesUp =
        operation != null
            && (Shapes.isLanewise(operation)
                || isCheckedResult(operation)
                || Overflow.checkedBy(operation.opcode()) != null);
    PoisonFlow flow = linesUp ? this : acrossLanes();
    for (int i = 0; i < Nodes.operandCount(value); i++) {
      if (!analysis.canAffordStep() || !excludes.test(flow, value.operand(i))) {
        return false;
      }
    }
    return operation == null || !mayCreatePoison((ConstantExpr) value);
  }

  private boolean armExcludes(
      Constant select, boolean outcome, BiPredicate<PoisonFlow, Constant> excludes) {
    return analysis.isCertain(select.operand(0), !outcome)
        || excludes.test(this, select.operand(outcome ? 1 : 2));
  }

  /** What is known of some lanes of a vector says nothing of the others. */
  private PoisonFlow acrossLanes() {
    boolean scalars = notPoison.stream().noneMatch(value -> typeOf(value) instanceof VectorType);
    return scalars ? this : new PoisonFlow(analysis.acrossLanes(), List.of());
  }

  private boolean mayCreatePoison(ConstantExpr node) {
    return Definedness.mayCreate(analysis.rules(), node) && !Promises.areKept(analysis, node);
  }
}
