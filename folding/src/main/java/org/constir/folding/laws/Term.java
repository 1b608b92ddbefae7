package org.constir.folding.laws;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.Flags;
import org.constir.ir.Nodes;
import org.constir.ir.Opcode;
import org.constir.type.Type;

/** One side of an equation. {@link Terms} has the words to write one. */
sealed interface Term {
  /** Returns whether a node has this shape, with operands in the order written. */
  boolean matches(Constant node, Match match);

  /** Returns the {@linkplain Outline shapes} of the nodes that may match. */
  default long shapes() {
    return Outline.ANYTHING;
  }

  /** Returns this term with the operands of its commutative operations in every order. */
  default List<Term> orderings() {
    return List.of(this);
  }

  /** Any value, but the same one wherever it appears. */
  enum Variable implements Term {
    X,
    Y,
    Z,
    W;

    @Override
    public boolean matches(Constant node, Match match) {
      return match.bind(this, node);
    }

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  /**
   * A literal that has its meaning in every type.
   *
   * @param test recognises it, also among poison lanes
   */
  record Literal(String name, long shapes, Predicate<Constant> test, Maker maker) implements Term {
    interface Maker {
      Constant make(Scope scope, Type type);
    }

    @Override
    public boolean matches(Constant node, Match match) {
      return test.test(node);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * An operation with at least these flags.
   *
   * @param operands its first operands; any others may be anything
   */
  record Operation(Opcode opcode, Flags flags, List<Term> operands) implements Term {
    Operation with(Flags more) {
      return new Operation(opcode, flags.with(more), operands);
    }

    @Override
    public long shapes() {
      return Outline.shapes(opcode);
    }

    Outline outline() {
      Set<Outline.Trait> traits = EnumSet.noneOf(Outline.Trait.class);
      if (flags != Flags.NONE) {
        traits.add(Outline.Trait.HAS_FLAGS);
      }
      if (operands.size() > 1 && operands.get(0) instanceof Variable x && x == operands.get(1)) {
        traits.add(Outline.Trait.HAS_TWINS);
      }
      return new Outline(operands.stream().map(Term::shapes).toList(), traits);
    }

    @Override
    public boolean matches(Constant node, Match match) {
      if (!Shapes.is(node, opcode, flags)) {
        return false;
      }
      for (int i = 0; i < operands.size(); i++) {
        if (!operands.get(i).matches(Nodes.operand(node, i), match)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public List<Term> orderings() {
      Set<Term> all = new LinkedHashSet<>();
      for (List<Term> chosen : Lists.cartesianProduct(Lists.transform(operands, Term::orderings))) {
        all.add(new Operation(opcode, flags, List.copyOf(chosen)));
        if (Shapes.isCommutative(opcode) && chosen.size() > 1) {
          List<Term> swapped = new ArrayList<>(chosen);
          Collections.swap(swapped, 0, 1);
          all.add(new Operation(opcode, flags, List.copyOf(swapped)));
        }
      }
      return List.copyOf(all);
    }

    @Override
    public String toString() {
      String head =
          opcode.mnemonic().replace("llvm.", "") + (flags == Flags.NONE ? "" : " " + flags);
      return operands.stream()
          .map(Term::toString)
          .collect(Collectors.joining(", ", head + "(", ")"));
    }
  }
}
