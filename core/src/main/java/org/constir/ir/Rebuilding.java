package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.constir.internal.Names;
import org.constir.type.VectorType;

/** Makes a node that is not an expression again, from other operands or in another context. */
final class Rebuilding {
  private Rebuilding() {}

  static Constant withOperands(Context context, Constant node, List<? extends Constant> operands) {
    checkArgument(
        operands.size() == node.operandCount(),
        "%s cannot have %s operands",
        node,
        operands.size());
    return switch (node.kind()) {
      case ARRAY, STRUCT, VECTOR -> context.aggregate(node.type(), operands);
      case SPLAT -> context.splat((VectorType) node.type(), operands.get(0));
      case BLOCK_ADDRESS ->
          context.blockAddress(
              operands.get(0).as(GlobalFunction.class), ((BlockAddress) node).label());
      case DSO_LOCAL_EQUIVALENT ->
          context.dsoLocalEquivalent(operands.get(0).as(GlobalValue.class));
      case NO_CFI -> context.noCfi(operands.get(0).as(GlobalValue.class));
      case PTR_AUTH ->
          context.ptrAuth(
              operands.get(0),
              operands.get(1).as(ConstantInt.class),
              operands.get(2).as(ConstantInt.class),
              operands.get(3),
              operands.get(4));
      default -> node;
    };
  }

  static Traversal<Constant> copier(Context target) {
    return Traversal.of(
        (node, operands) ->
            operands.isEmpty() && !(node instanceof ConstantExpr)
                ? copyLeaf(target, node)
                : target.withOperands(node, operands));
  }

  private static Constant copyLeaf(Context target, Constant leaf) {
    if (leaf instanceof GlobalValue global) {
      return global.attributes().linkage().isLocal() || Names.isNumber(global.name())
          ? target.localNames.copy(global, name -> declareLike(target, name, global))
          : declareLike(target, global.name(), global);
    }
    return switch (leaf.kind()) {
      case INTEGER -> target.integer(((ConstantInt) leaf).value());
      case FLOAT -> target.floating(((ConstantFP) leaf).value());
      case DATA -> target.data(leaf.type(), ((ConstantData) leaf).bytes());
      case PLACEHOLDER -> target.placeholder(((Placeholder) leaf).name(), leaf.type());
      case UNDEF -> target.undef(leaf.type());
      case POISON -> target.poison(leaf.type());
      case NULL_POINTER, AGGREGATE_ZERO, TOKEN_NONE -> target.zero(leaf.type());
      default -> throw new AssertionError(leaf + " is no leaf");
    };
  }

  private static GlobalValue declareLike(Context target, String name, GlobalValue global) {
    return switch (global.kind()) {
      case VARIABLE -> target.variable(name, global.attributes());
      case FUNCTION -> target.function(name, global.attributes());
      case ALIAS -> target.alias(name, global.attributes());
      default -> target.ifunc(name, global.attributes());
    };
  }
}
