package org.constir.folding;

import java.util.Optional;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;

/**
 * A law of your own, for {@link Folder#withRule}.
 *
 * <p>A rule must give a value that the operation can have, and the same one whenever it is asked.
 * It is called on each thread that uses its folder.
 */
@FunctionalInterface
public interface FoldRule {
  /**
   * Returns what an operation folds to, or nothing to leave it to the other rules.
   *
   * @param folder builds the result. It folds by all the rules, this one included, one level below
   *     the caller. The last level does not fold, so rules that build on each other always end.
   * @param operation has no node yet. In a pass, its operands are already folded.
   */
  Optional<? extends Constant> apply(Folder folder, ConstantExprKeyType operation);
}
