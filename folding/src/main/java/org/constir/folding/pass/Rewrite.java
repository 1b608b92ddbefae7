package org.constir.folding.pass;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.ExtractElementConstantExpr;
import org.constir.ir.ExtractValueConstantExpr;
import org.constir.ir.InsertElementConstantExpr;
import org.constir.ir.InsertValueConstantExpr;
import org.constir.ir.Traversal;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds each node of a DAG from its rebuilt operands. Insertions into a large aggregate or
 * vector go into a {@link Draft}, so a chain of them interns its end and not a copy for each step.
 */
final class Rewrite {
  /** A copy of up to this many members costs no more than a draft. */
  private static final int FEW_MEMBERS = 16;

  private final Rules rules;
  private final Traversal.Rule<Constant> rebuild;
  private final UnaryOperator<Constant> takenOut;
  private final Traversal<Constant> traversal;

  /** The nodes whose results are still drafts. In the traversal, each stands for itself. */
  private final Map<Constant, Draft> drafts = new HashMap<>();

  /**
   * Makes a rewrite from the parts of {@link Traversal#withShortcut}.
   *
   * @param takenOut what is still to be done to a member once it is extracted
   */
  Rewrite(
      Rules rules,
      Function<Constant, @Nullable Constant> shortcut,
      Traversal.Rule<Constant> rebuild,
      UnaryOperator<Constant> takenOut) {
    this.rules = rules;
    this.rebuild = rebuild;
    this.takenOut = takenOut;
    this.traversal = Traversal.withShortcut(shortcut, this::visit);
  }

  Constant apply(Constant root) {
    return finished(root, traversal.apply(root));
  }

  private Constant visit(Constant node, List<Constant> results) {
    Constant result = rebuilt(node, results);
    return node instanceof ExtractValueConstantExpr && !drafts.containsKey(node)
        ? takenOut.apply(result)
        : result;
  }

  private Constant rebuilt(Constant node, List<Constant> results) {
    List<Integer> path = pathOf(node, results);
    if (path != null && (drafts.containsKey(node.operand(0)) || isLargeInsertion(node, path))) {
      Draft whole = draft(node, results, 0);
      Draft draft = inserts(node) ? whole.with(path, draft(node, results, 1)) : whole.get(path);
      if (draft != null && !draft.hasChanges()) {
        return requireNonNull(rules.query(node::toString, draft::finish));
      } else if (draft != null) {
        drafts.put(node, draft);
        return node;
      }
    }
    if (drafts.isEmpty()) {
      return rebuild.compute(node, results);
    }
    List<Constant> operands = new ArrayList<>(results.size());
    for (Constant result : results) {
      operands.add(finished(node.operand(operands.size()), result));
    }
    return rebuild.compute(node, operands);
  }

  private Draft draft(Constant node, List<Constant> results, int operand) {
    Draft draft = drafts.get(node.operand(operand));
    return draft != null ? draft : Draft.of(results.get(operand));
  }

  private Constant finished(Constant node, Constant result) {
    Draft draft = drafts.isEmpty() ? null : drafts.get(node);
    return draft == null ? result : requireNonNull(rules.query(node::toString, draft::finish));
  }

  /** Returns where an insertion or an extraction goes, if that is known and in range. */
  private static @Nullable List<Integer> pathOf(Constant node, List<Constant> operands) {
    if (node instanceof InsertValueConstantExpr insert) {
      return insert.path();
    } else if (node instanceof ExtractValueConstantExpr extract) {
      return extract.path();
    }
    return (node instanceof InsertElementConstantExpr || node instanceof ExtractElementConstantExpr)
            && operands.get(operands.size() - 1) instanceof ConstantInt lane
            && Literals.isBelow(lane.value(), Members.count(node.operand(0).type()))
        ? List.of((int) lane.lowBits())
        : null;
  }

  static boolean inserts(Constant node) {
    return node instanceof InsertValueConstantExpr || node instanceof InsertElementConstantExpr;
  }

  private boolean isLargeInsertion(Constant node, List<Integer> path) {
    if (!inserts(node)) {
      return false;
    }
    Type type = node.type();
    for (int index : path) {
      if (Members.count(type) > FEW_MEMBERS) {
        return true;
      }
      type = type.parts().get(type instanceof StructType ? index : 0);
    }
    return drafts.containsKey(node.operand(1));
  }
}
