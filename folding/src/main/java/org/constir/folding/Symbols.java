package org.constir.folding;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.ImmutableSet;
import com.google.common.graph.Traverser;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.BlockAddress;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAddress;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.ir.Traversal;

/** Finds the symbols that a constant mentions. */
final class Symbols {
  private Symbols() {}

  static Set<GlobalValue> globals(Constant constant) {
    ImmutableSet.Builder<GlobalValue> globals = ImmutableSet.builder();
    Traversal.forEachNode(constant, node -> node.tryAs(GlobalValue.class).ifPresent(globals::add));
    return globals.build();
  }

  /** Returns the aliases that these lead to, each after those that its aliasee mentions. */
  static List<GlobalAlias> aliasesInDefinitionOrder(Rules rules, Collection<GlobalValue> roots) {
    Traverser<GlobalValue> aliasees =
        Traverser.forGraph(
            global -> {
              Constant aliasee =
                  global instanceof GlobalAlias alias ? rules.sameAddress(alias) : null;
              return aliasee == null ? Set.of() : globals(aliasee);
            });
    return FluentIterable.from(aliasees.depthFirstPostOrder(roots))
        .filter(GlobalAlias.class)
        .toList();
  }

  static boolean needsRelocation(Constant folded) {
    return Traversal.<Boolean>of(
            (node, operands) ->
                node instanceof ConstantAddress
                    || (operands.contains(true) && !isLabelDistance(node)))
        .apply(folded);
  }

  private static boolean isLabelDistance(Constant node) {
    return node instanceof BinaryConstantExpr difference
        && difference.opcode() == BinaryOpcode.SUB
        && AddressRules.pointerUnder(difference.left()) instanceof BlockAddress a
        && AddressRules.pointerUnder(difference.right()) instanceof BlockAddress b
        && a.function() == b.function();
  }
}
