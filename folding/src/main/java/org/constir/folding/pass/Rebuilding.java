package org.constir.folding.pass;

import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.typeOf;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.BlockAddress;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAddress;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantPtrAuth;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.Intrinsic;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.type.FunctionType;

/** Folds one node again, on operands that a pass has rewritten. */
final class Rebuilding {
  private Rebuilding() {}

  static Constant withOperands(Rules rules, Constant node, List<Constant> operands) {
    int same = 0;
    while (same < operands.size() && operands.get(same) == node.operand(same)) {
      same++;
    }
    if (same == operands.size()) {
      return withSameOperands(rules, node);
    } else if (node instanceof BlockAddress && !(operands.get(0) instanceof GlobalFunction)) {
      return node; // The address of a function says nothing about that of its label.
    } else if (node instanceof ConstantAddress
        && !(node instanceof ConstantPtrAuth)
        && !isFunction(operands.get(0))) {
      return operands.get(0); // A plain address has no stub and no jump table entry.
    }
    if (node instanceof IntrinsicConstantExpr call
        && call.opcode() == Intrinsic.CALL
        && !isFunction(operands.get(0))) {
      // Where a function is placed says nothing about what it computes.
      List<Constant> named = new ArrayList<>(operands);
      named.set(0, call.operand(0));
      return rules.withOperands(node, named);
    }
    return rules.withOperands(node, operands);
  }

  static Constant withSameOperands(Rules rules, Constant node) {
    return Literals.isExpression(kindOf(node)) ? rules.refold((ConstantExpr) node) : node;
  }

  /** Returns whether LLVM could hold the node, apart from its operands. */
  static boolean hasSpellingInLlvm(Constant node) {
    return !Literals.isExpression(kindOf(node)) || ((ConstantExpr) node).opcode().isLlvmConstant();
  }

  private static boolean isFunction(Constant address) {
    return address instanceof GlobalValue global
        && global.attributes().valueType() instanceof FunctionType;
  }

  /** Returns whether LLVM's folder would not look inside the node. */
  static boolean holdsMembers(Constant node) {
    return node instanceof ConstantPtrAuth
        || (typeOf(node).isAggregate() && !Literals.isExpression(kindOf(node)));
  }
}
