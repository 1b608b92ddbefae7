package org.constir.ir;

import java.util.List;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** What every constant stores. These fields leave room for two operands in a 32-byte object. */
abstract class Node {
  final TypeInContext owner;
  final int hash;

  /** The height above the leaves, modulo 2^16. Hashes include it so that chains do not cycle. */
  final short depth;

  Node(TypeInContext owner, int hash, int depth) {
    this.owner = owner;
    this.hash = hash;
    this.depth = (short) depth;
  }

  static Node of(Constant constant) {
    return (Node) constant;
  }

  static int depthAbove(Constant... operands) {
    int deepest = Short.MIN_VALUE;
    for (Constant operand : operands) {
      deepest = Math.max(deepest, of(operand).depth);
    }
    return deepest + 1;
  }

  public Type type() {
    return owner.type();
  }

  public Context context() {
    return owner.context();
  }

  public List<Constant> operands() {
    Constant[] operands = new Constant[operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = operand(i);
    }
    return List.of(operands);
  }

  public int operandCount() {
    return 0;
  }

  public Constant operand(int index) {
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
