package org.constir.folding;

import java.util.Collection;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.analysis.Inference;
import org.constir.folding.engine.Settings;
import org.constir.folding.pass.FoldingPass;
import org.constir.ir.Constant;
import org.constir.ir.Fact;

/** Adds facts to what a folder knows. */
final class Assumptions {
  private Assumptions() {}

  /** A fact is noted of its subject as it was written, and as the simplifier will spell it. */
  static Settings with(Settings settings, Collection<? extends Fact> facts) {
    Settings known = settings.explainedBy(null);
    FoldingPass pass = new FoldingPass(Books.open(known.simplifying()), false);
    for (Fact fact : facts) {
      Constant written = fact.subject();
      settings.context().checkOwns(written);
      Constant spelled = pass.apply(written);
      Analysis analysis = new Analysis(Books.open(known));
      Inference inference = new Inference(analysis).state(fact);
      // Most facts say nothing of poison, and a simpler value may be a number in its place.
      if (spelled != written
          && (fact instanceof Fact.Holds
              || fact instanceof Fact.Defined
              || analysis.isNoMorePoisonous(written, spelled))) {
        inference.state(fact.about(spelled));
      }
      known = known.knowing(inference.knowledge());
    }
    return settings.knowing(known.knowledge());
  }
}
