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
  /** How many levels down two values may have the part that relates them. */
  private static final int DEPTH = 4;

  /** Enough for two trees of selects. Only calls and GEPs with many operands go past it. */
  private static final int MAX_VISITS = 256;

  private final Knowledge knowledge;
  private final List<Constant> parts = new ArrayList<>();
  private int visits;

  private Kinship(Knowledge knowledge) {
    this.knowledge = knowledge;
  }

  /**
   * Returns whether two values share a part nearby, other than a literal, or whether a note relates
   * a part of the first to any other value. Values too large to search are taken to be related.
   */
  static boolean exists(Knowledge knowledge, Constant first, Constant second) {
    Kinship kinship = new Kinship(knowledge);
    return kinship.collect(first, DEPTH) || kinship.meets(second, DEPTH);
  }

  /** Stops at a part that a note relates, and returns whether there was one. */
  @DontInline
  private boolean collect(Constant value, int depth) {
    if (++visits > MAX_VISITS) {
      return true;
    }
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
    boolean found = ++visits > MAX_VISITS;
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
