package org.constir.folding.laws;

import java.util.List;
import java.util.function.Predicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * One reason why an operation is a literal or a value that exists.
 *
 * @param statement what {@code Folder.explaining} reports
 * @param opcodes the operations that it may apply to
 * @param outlines what else such an operation must look like: any one of them
 */
record Law(String statement, List<Opcode> opcodes, List<Outline> outlines, Body body) {
  /** Returns the simpler value, or null if the law does not apply. */
  interface Body {
    @Nullable Constant apply(Scope scope, ConstantExprKeyType operation);
  }

  /** A condition on the variables of an equation. */
  record Guard(String statement, Predicate<Match> test) {}

  /** Returns the law that one term is another, for any order of commutative operands. */
  static Law law(Term.Operation from, Term to, Guard... guards) {
    Equation equation = new Equation(from, to, List.of(guards));
    return new Law(equation.toString(), List.of(from.opcode()), equation.outlines(), equation);
  }

  /** Returns a law that takes more than an equation to apply. */
  static Law law(String statement, Body body, Opcode... opcodes) {
    return new Law(statement, List.of(opcodes), List.of(Outline.ANY), body);
  }

  /** Returns this law, to be tried only on operations that have one of some outlines. */
  Law onlyFor(Outline... some) {
    return new Law(statement, opcodes, List.of(some), body);
  }
}
