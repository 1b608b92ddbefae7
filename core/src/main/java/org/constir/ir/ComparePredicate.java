package org.constir.ir;

/** What an {@code icmp} or an {@code fcmp} asks about its operands. */
public sealed interface ComparePredicate extends Opcode permits IntPredicate, FloatPredicate {
  /** Returns the predicate that gives the same answer for the operands in the other order. */
  ComparePredicate swapped();

  /** Returns the predicate that always gives the opposite answer. */
  ComparePredicate negated();

  @Override
  default ConstantKind kind() {
    return ConstantKind.COMPARE;
  }
}
