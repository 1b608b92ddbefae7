package org.constir.folding.analysis;

import static org.constir.ir.Nodes.kindOf;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.facts.Knowledge;
import org.constir.folding.facts.Note;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.Nodes;

/**
 * Tells whether two values have anything to do with each other. In a real function most pairs do
 * not, and then a search for how one bears on the other can be spared.
 */
final class Kinship {
  private final Knowledge knowledge;
  private final List<Constant> parts = new ArrayList<>();

  private Kinship(Knowledge knowledge) {
    this.knowledge = knowledge;
  }

  /**
   * Returns whether two values share a part within some levels, other than a literal, or whether a
   * note relates a part of the first to any other value.
   */
  static boolean exists(Knowledge knowledge, Constant first, Constant second, int depth) {
    Kinship kinship = new Kinship(knowledge);
    return kinship.collect(first, depth) || kinship.meets(second, depth);
  }

  /** Stops at a part that a note relates, and returns whether there was one. */
  @DontInline
  private boolean collect(Constant value, int depth) {
    if (Shapes.isLiteral(value)) {
      return false;
    }
    parts.add(value);
    boolean related = false;
    for (Note note : knowledge.about(value)) {
      related |=
          note instanceof Note.FloatTest
              || (note instanceof Note.Related to && !Shapes.isLiteral(to.other()));
    }
    for (int i = operandsWithin(value, depth); i > 0 && !related; i--) {
      related = collect(Nodes.operand(value, i - 1), depth - 1);
    }
    return related;
  }

  @DontInline
  private boolean meets(Constant value, int depth) {
    boolean found = false;
    for (int i = 0; i < parts.size(); i++) {
      found |= parts.get(i) == value;
    }
    for (int i = operandsWithin(value, depth); i > 0 && !found; i--) {
      found = meets(Nodes.operand(value, i - 1), depth - 1);
    }
    return found;
  }

  /** The members of an aggregate may be too many to search. */
  private static int operandsWithin(Constant value, int depth) {
    return depth > 0 && Literals.isExpression(kindOf(value)) ? Nodes.operandCount(value) : 0;
  }
}
