package org.constir.folding.pass;

import java.util.List;
import org.constir.folding.engine.Rules;
import org.constir.folding.rules.Lanes;
import org.constir.ir.Constant;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.PoisonValue;
import org.constir.ir.ShuffleVectorConstantExpr;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Folds that LLVM leaves undone although the value is certain. They would change the spelling of
 * its answers, so they apply only where a literal is needed: in binding addresses, and in images.
 */
public final class ExtraFolds {
  private ExtraFolds() {}

  /** The node is already folded. */
  public static Constant finish(Rules rules, Constant node) {
    Constant finished = null;
    if (node instanceof GetElementPtrConstantExpr gep) {
      finished = address(rules, gep);
    } else if (node instanceof ShuffleVectorConstantExpr shuffle && node.type().isScalable()) {
      finished =
          rules.context().splat((VectorType) node.type(), Lanes.at(rules, shuffle.first(), 0));
    }
    return finished != null ? finished : node;
  }

  /** A GEP of vectors is a vector of GEPs, and an undef index may be zero. */
  private static @Nullable Constant address(Rules rules, GetElementPtrConstantExpr gep) {
    if (gep.type() instanceof VectorType type) {
      return Lanes.map(
          rules, type, gep.operands(), lanes -> finish(rules, rules.withOperands(gep, lanes)));
    } else if (gep.indices().stream().anyMatch(PoisonValue.class::isInstance)) {
      return rules.context().poison(gep.type());
    }
    List<Constant> operands =
        gep.operands().stream()
            .map(o -> o.isUndefOrPoison() ? rules.context().zero(o.type()) : o)
            .toList();
    return operands.equals(gep.operands()) ? null : rules.withOperands(gep, operands);
  }
}
