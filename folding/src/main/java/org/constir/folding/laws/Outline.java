package org.constir.folding.laws;

import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.typeOf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.Flags;
import org.constir.ir.Opcode;
import org.constir.type.VectorType;

/**
 * The look of the operations that a law may apply to: enough to rule most of them out by table.
 *
 * @param operands for the first few operands, the set of shapes that each may have. A shape is a
 *     kind of node or a binary opcode, and a set of them is a mask.
 * @param traits what else must be true of the operation
 */
@SuppressWarnings("EnumOrdinal") // No shape is stored.
record Outline(List<Long> operands, Set<Trait> traits) {
  /** Something that is true of some operations. A set of them is a mask. */
  enum Trait {
    HAS_FLAGS,
    /** The first two operands are one node. */
    HAS_TWINS,
    /** The first operand is an {@code i1}, or a vector of them. */
    ON_BOOLEANS,
    GIVES_VECTOR;

    static final int SETS = 1 << values().length;

    static int allOf(ConstantExprKeyType operation) {
      int count = operation.operandCount();
      return HAS_FLAGS.maskIf(operation.flags() != Flags.NONE)
          | HAS_TWINS.maskIf(count > 1 && operation.operand(0) == operation.operand(1))
          | ON_BOOLEANS.maskIf(count > 0 && Shapes.isBoolean(typeOf(operation.operand(0))))
          | GIVES_VECTOR.maskIf(operation.type() instanceof VectorType);
    }

    int maskIf(boolean holds) {
      return holds ? 1 << ordinal() : 0;
    }
  }

  private static final int KINDS = ConstantKind.values().length;

  static final int OPERANDS = 3;
  static final int SHAPES = KINDS + BinaryOpcode.values().length;

  static final long ANYTHING = -1;
  static final long UNDEF = shapes(ConstantKind.UNDEF);
  static final long POISON = shapes(ConstantKind.POISON);

  /** A number or null, or a vector that may be made of them. */
  static final long NUMBERS =
      shapes(
          ConstantKind.INTEGER,
          ConstantKind.FLOAT,
          ConstantKind.NULL_POINTER,
          ConstantKind.TOKEN_NONE,
          ConstantKind.AGGREGATE_ZERO,
          ConstantKind.DATA,
          ConstantKind.SPLAT,
          ConstantKind.VECTOR);

  static final long LITERAL = NUMBERS | UNDEF | POISON;

  /** The kinds of expression are the last, from casts on. */
  static final long OPERATION = -1L << ConstantKind.CAST.ordinal();

  static final Outline ANY = having();

  static int shapeOf(Constant node) {
    return node instanceof BinaryConstantExpr binary
        ? KINDS + binary.opcode().ordinal()
        : kindOf(node).ordinal();
  }

  static long shapes(ConstantKind... kinds) {
    return Stream.of(kinds).mapToLong(kind -> 1L << kind.ordinal()).reduce(0, (a, b) -> a | b);
  }

  static long shapes(Opcode opcode) {
    return opcode instanceof BinaryOpcode binary
        ? 1L << (KINDS + binary.ordinal())
        : shapes(opcode.kind());
  }

  static Outline having(Trait... traits) {
    return new Outline(List.of(), Set.of(traits));
  }

  /** Returns the outline of the operations that have one of some shapes at an index. */
  static Outline operand(int index, long shapes) {
    List<Long> operands = new ArrayList<>(Collections.nCopies(index, ANYTHING));
    operands.add(shapes);
    return new Outline(operands, Set.of());
  }

  /** Returns the outlines of the operations whose few operands include one of some shapes. */
  static Outline[] anyOperand(long shapes) {
    return IntStream.range(0, OPERANDS).mapToObj(i -> operand(i, shapes)).toArray(Outline[]::new);
  }

  /** Returns whether an operation may have this outline, given the mask of its traits. */
  boolean allowsTraits(int present) {
    return traits.stream().allMatch(trait -> (present & trait.maskIf(true)) != 0);
  }

  /** Returns the shapes that an operand may have. */
  long shapesAt(int index) {
    return index < operands.size() ? operands.get(index) : ANYTHING;
  }
}
