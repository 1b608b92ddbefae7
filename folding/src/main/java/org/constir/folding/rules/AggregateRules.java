package org.constir.folding.rules;

import java.util.List;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.InsertValueConstantExpr;
import org.jspecify.annotations.Nullable;

/** {@code extractvalue} and {@code insertvalue}. */
final class AggregateRules {
  private AggregateRules() {}

  @DontInline
  static @Nullable Constant extract(Rules rules, Constant aggregate, List<Integer> path) {
    Constant value = aggregate;
    List<Integer> rest = path;
    for (int steps = 0; !rest.isEmpty(); steps++) {
      if (steps == rules.longestWalk()) {
        return rules.decline("the chain of insertions is too long");
      } else if (value instanceof InsertValueConstantExpr insert) {
        int shared = Math.min(rest.size(), insert.path().size());
        if (!rest.subList(0, shared).equals(insert.path().subList(0, shared))) {
          value = insert.aggregate();
        } else if (shared == insert.path().size()) {
          value = insert.element();
          rest = rest.subList(shared, rest.size());
        } else {
          break;
        }
      } else {
        Constant member = value.elementAt(rest.get(0)).orElse(null);
        if (member == null) {
          break;
        }
        value = member;
        rest = rest.subList(1, rest.size());
      }
    }
    if (value == aggregate) {
      return null;
    }
    return rest.isEmpty()
        ? value
        : rules.context().build(ConstantExprKeyType.extractValue(value, rest));
  }

  @DontInline
  static @Nullable Constant insert(
      Rules rules, Constant aggregate, Constant element, List<Integer> path) {
    int index = path.get(0);
    Constant old = Members.at(aggregate, index);
    Constant member =
        old == null
            ? null
            : path.size() == 1
                ? element
                : insert(rules, old, element, path.subList(1, path.size()));
    if (member == null || member == old) {
      return member == null ? null : aggregate;
    }
    return Members.fit(aggregate.type())
        ? Members.replace(aggregate, i -> i == index ? member : null)
        : rules.decline("%s has too many elements to spell out", aggregate.type());
  }
}
