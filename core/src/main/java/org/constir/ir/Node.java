package org.constir.ir;

import java.util.List;
import java.util.Objects;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What every constant stores. These fields leave room for two operands in a 32-byte object.
 *
 * <p>It is public only because the compiler may infer it as the common type of two nodes.
 */
public abstract class Node {
  static final int HAS_PLACEHOLDER = 1;
  private static final int FEW = 8;

  final TypeInContext owner;
  final int hash;

  /** See {@link Head}. */
  final char head;

  /**
   * Bit 0 says whether a placeholder is at or below this node. The rest is the height above the
   * leaves, which wraps; hashes include it so that those of a long chain do not cycle.
   */
  final short summary;

  Node(TypeInContext owner, int hash, char head, int summary) {
    this.head = head;
    this.owner = owner;
    this.hash = hash;
    this.summary = (short) summary;
  }

  static Node of(Constant constant) {
    return (Node) constant;
  }

  /** Returns a new array. For a few elements, a loop is quicker than {@code toArray}. */
  static Constant[] copyOf(List<? extends Constant> constants) {
    Constant[] copy = new Constant[constants.size()];
    if (copy.length > FEW) {
      return constants.toArray(copy);
    }
    for (int i = 0; i < copy.length; i++) {
      copy[i] = constants.get(i);
    }
    return copy;
  }

  /** Returns the summary of a node with these operands. */
  static int summaryAbove(Constant... operands) {
    int highest = Short.MIN_VALUE;
    int any = 0;
    for (Constant operand : operands) {
      highest = Math.max(highest, of(operand).summary);
      any |= of(operand).summary;
    }
    return (highest + 2) | (any & HAS_PLACEHOLDER);
  }

  /** Returns whether a node with the same hash is the same constant as this one. */
  boolean isTwinOf(Node other) {
    return getClass() == other.getClass()
        && owner == other.owner
        && (!(this instanceof ConstantExpr expression)
            || ConstantExprKeyType.of(expression).matches((Constant) other));
  }

  /** Implements {@link Constant#hasPlaceholder}. */
  public boolean hasPlaceholder() {
    return (summary & HAS_PLACEHOLDER) != 0;
  }

  /** Implements {@link Constant#type}. */
  public Type type() {
    return owner.type();
  }

  /** Implements {@link Constant#kind}. */
  public ConstantKind kind() {
    return Head.kind(head);
  }

  /** Implements {@link Constant#context}. */
  public Context context() {
    return owner.context();
  }

  /** Implements {@link Constant#operands}. */
  public List<Constant> operands() {
    Constant[] operands = new Constant[operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = operand(i);
    }
    return List.of(operands);
  }

  /** Implements {@link Constant#operandCount}. */
  public int operandCount() {
    if (this instanceof NaryNode nary) {
      return nary.operands.length;
    }
    return this instanceof BinaryConstantExpr ? 2 : this instanceof CastConstantExpr ? 1 : 0;
  }

  /** Implements {@link Constant#operand}. */
  public Constant operand(int index) {
    if (this instanceof BinaryConstantExpr binary) {
      return Objects.checkIndex(index, 2) == 0 ? binary.left() : binary.right();
    } else if (this instanceof CastConstantExpr cast && index == 0) {
      return cast.source();
    } else if (this instanceof NaryNode nary) {
      return nary.operands[index];
    }
    throw new IndexOutOfBoundsException(index);
  }

  /** Returns a structural hash, which is the same in every context and every run. */
  @Override
  public final int hashCode() {
    return hash;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public String toString() {
    return ConstantPrinter.abbreviate((Constant) this);
  }
}
