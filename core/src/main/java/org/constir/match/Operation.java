package org.constir.match;

import java.util.List;
import java.util.function.Predicate;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.ComparePredicate;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * What a pattern asks of an expression, its operands aside.
 *
 * @param name a description
 * @param opcodes the opcodes that will do
 * @param detail a test of flags, masks and the like, for a node that has one of those opcodes
 */
record Operation(String name, List<Opcode> opcodes, Predicate<ConstantExpr> detail) {
  static Operation of(Opcode opcode) {
    return anyOf(opcode.mnemonic(), opcode);
  }

  static Operation anyOf(String name, Opcode... opcodes) {
    return new Operation(name, List.of(opcodes), node -> true);
  }

  Operation with(String suffix, Predicate<ConstantExpr> test) {
    return new Operation(name + suffix, opcodes, detail.and(test));
  }

  boolean accepts(ConstantExpr node) {
    return opcodes.contains(node.opcode()) && detail.test(node);
  }

  /** Returns whether this accepts the node when it is rewritten with two operands swapped. */
  boolean acceptsSwapped(ConstantExpr node) {
    Opcode swapped = swapped(node.opcode());
    return swapped != null && opcodes.contains(swapped) && detail.test(node);
  }

  boolean canCommute() {
    return opcodes.stream().anyMatch(opcode -> swapped(opcode) != null);
  }

  boolean canHave(Flags flags) {
    return opcodes.stream().anyMatch(opcode -> opcode.allowedFlags().contains(flags));
  }

  /** Returns the opcode that gives the same result from the first two operands swapped, if any. */
  private static @Nullable Opcode swapped(Opcode opcode) {
    if (opcode instanceof ComparePredicate predicate) {
      return predicate.swapped();
    }
    boolean commutes =
        opcode instanceof BinaryOpcode binary
            ? binary.isCommutative()
            : opcode instanceof Intrinsic intrinsic && intrinsic.isCommutative();
    return commutes ? opcode : null;
  }
}
