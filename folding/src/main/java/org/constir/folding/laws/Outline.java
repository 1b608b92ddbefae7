package org.constir.folding.laws;

import static org.constir.ir.Nodes.kindOf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantKind;
import org.constir.ir.Opcode;

/**
 * The look of the operations that a law may apply to: enough to rule most of them out by table.
 *
 * @param operands for the first few operands, the set of shapes that each may have. A shape is a
 *     kind of node or a binary opcode, and a set of them is a mask.
 * @param needsFlags whether an operation without flags is ruled out
 * @param needsTwins whether the first two operands must be one node
 */
@SuppressWarnings("EnumOrdinal") // No shape is stored.
record Outline(List<Long> operands, boolean needsFlags, boolean needsTwins) {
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

  static final Outline ANY = new Outline(List.of(), false, false);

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

  /** Returns the outline of the operations that have one of some shapes at an index. */
  static Outline operand(int index, long shapes) {
    List<Long> operands = new ArrayList<>(Collections.nCopies(index, ANYTHING));
    operands.add(shapes);
    return new Outline(operands, false, false);
  }

  /** Returns the outlines of the operations whose few operands include one of some shapes. */
  static Outline[] anyOperand(long shapes) {
    return IntStream.range(0, OPERANDS).mapToObj(i -> operand(i, shapes)).toArray(Outline[]::new);
  }

  /** Returns the shapes that an operand may have. */
  long shapesAt(int index) {
    return index < operands.size() ? operands.get(index) : ANYTHING;
  }
}
