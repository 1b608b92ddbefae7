package org.constir.folding;

import org.constir.folding.analysis.Definedness;
import org.constir.folding.engine.Rules;
import org.constir.folding.memory.Loads;
import org.constir.folding.pass.FoldingPass;
import org.constir.ir.Constant;
import org.constir.ir.FunctionBody;

/** Folds a function of one block, taking its loads and freezes in order. */
final class Bodies {
  private Bodies() {}

  /** Returns the result, in terms of the placeholders whose values are not known. */
  static Constant fold(Rules rules, FoldingPass pass, FunctionBody body) {
    Definedness definedness = new Definedness(rules);
    for (FunctionBody.Step step : body.steps()) {
      Constant value;
      if (step instanceof FunctionBody.Load load) {
        value = Loads.load(rules, load.result().type(), pass.apply(load.pointer()));
      } else if (step instanceof FunctionBody.Freeze freeze) {
        value = definedness.freeze(pass.apply(freeze.operand()));
      } else {
        value =
            rules.query(
                step.result()::toString,
                () -> rules.decline("its instruction is left to run time"));
      }
      if (value != null) {
        pass.bind(step.result(), value);
      }
    }
    return pass.apply(body.result());
  }
}
