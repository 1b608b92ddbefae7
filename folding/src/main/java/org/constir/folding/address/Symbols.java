package org.constir.folding.address;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.BlockAddress;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAddress;
import org.constir.ir.GlobalValue;
import org.constir.ir.Traversal;

/** Finds the symbols that a constant mentions. */
public final class Symbols {
  private Symbols() {}

  public static Set<GlobalValue> globals(Constant constant) {
    ImmutableSet.Builder<GlobalValue> globals = ImmutableSet.builder();
    Traversal.forEachNode(constant, node -> node.tryAs(GlobalValue.class).ifPresent(globals::add));
    return globals.build();
  }

  public static boolean needsRelocation(Constant folded) {
    return Traversal.<Boolean>of(
            (node, operands) ->
                node instanceof ConstantAddress
                    || (operands.contains(true) && !isLabelDistance(node)))
        .apply(folded);
  }

  private static boolean isLabelDistance(Constant node) {
    return node instanceof BinaryConstantExpr difference
        && difference.opcode() == BinaryOpcode.SUB
        && PointerCasts.pointerUnder(difference.left()) instanceof BlockAddress a
        && PointerCasts.pointerUnder(difference.right()) instanceof BlockAddress b
        && a.function() == b.function();
  }
}
