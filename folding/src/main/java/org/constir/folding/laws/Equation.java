package org.constir.folding.laws;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.ir.Nodes.typeOf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** A law that is written as two terms. The second is a literal, or a part of the first. */
final class Equation implements Law.Body {
  /**
   * One order of the operands.
   *
   * @param path the operand indices that lead to the result, unless that is a literal
   */
  private record Ordering(
      Term.Operation from, List<Integer> path, @Nullable Opcode first, @Nullable Opcode second) {
    Ordering(Term.Operation from, List<Integer> path) {
      this(from, path, opcodeAt(from, 0), opcodeAt(from, 1));
    }

    private static @Nullable Opcode opcodeAt(Term.Operation term, int index) {
      return index < term.operands().size()
              && term.operands().get(index) instanceof Term.Operation part
          ? part.opcode()
          : null;
    }

    /** Most equations fail on the opcode of an operand, which is quick to see. */
    boolean mayFit(ConstantExprKeyType operation) {
      return (first == null || Shapes.is(operation.operand(0), first))
          && (second == null || Shapes.is(operation.operand(1), second));
    }
  }

  private final Term.Operation from;
  private final Term to;
  private final List<Law.Guard> guards;
  private final Ordering[] orderings;

  Equation(Term.Operation from, Term to, List<Law.Guard> guards) {
    this.from = from;
    this.to = to;
    this.guards = guards;
    List<Term> results = to instanceof Term.Literal ? List.of() : to.orderings();
    this.orderings =
        from.orderings().stream()
            .map(term -> new Ordering((Term.Operation) term, pathTo(results, term)))
            .toArray(Ordering[]::new);
    checkArgument(results.isEmpty() || !orderings[0].path.isEmpty(), "%s makes a node", this);
  }

  Term.Operation from() {
    return from;
  }

  List<Outline> outlines() {
    return Stream.of(orderings).map(ordering -> ordering.from.outline()).distinct().toList();
  }

  private static List<Integer> pathTo(List<Term> wanted, Term whole) {
    if (whole instanceof Term.Operation operation) {
      for (int i = 0; i < operation.operands().size(); i++) {
        Term part = operation.operands().get(i);
        List<Integer> rest = wanted.contains(part) ? List.of() : pathTo(wanted, part);
        if (wanted.contains(part) || !rest.isEmpty()) {
          return ImmutableList.<Integer>builder().add(i).addAll(rest).build();
        }
      }
    }
    return List.of();
  }

  @Override
  public @Nullable Constant apply(Scope scope, ConstantExprKeyType operation) {
    if (!operation.flags().contains(from.flags())) {
      return null;
    }
    for (Ordering ordering : orderings) {
      if (ordering.mayFit(operation) && fits(ordering.from, operation, scope.match())) {
        Constant result = result(ordering, scope, operation);
        // A cast may end in another type than it began with.
        if (typeOf(result) == operation.type()) {
          return result;
        }
      }
    }
    return null;
  }

  private boolean fits(Term.Operation term, ConstantExprKeyType operation, Match match) {
    match.clear();
    for (int i = 0; i < term.operands().size(); i++) {
      if (!term.operands().get(i).matches(operation.operand(i), match)) {
        return false;
      }
    }
    for (int i = 0; i < guards.size(); i++) {
      if (!guards.get(i).test().test(match)) {
        return false;
      }
    }
    return true;
  }

  private Constant result(Ordering ordering, Scope scope, ConstantExprKeyType operation) {
    if (to instanceof Term.Literal literal) {
      return literal.maker().make(scope, operation.type());
    }
    Constant part = operation.operand(ordering.path.get(0));
    for (int i = 1; i < ordering.path.size(); i++) {
      part = part.operand(ordering.path.get(i));
    }
    return part;
  }

  @Override
  public String toString() {
    String conditions = String.join(" and ", Lists.transform(guards, Law.Guard::statement));
    return from + " is " + to + (guards.isEmpty() ? "" : " if " + conditions);
  }
}
