package org.constir.folding;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.analysis.Inference;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.pass.FoldingPass;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Fact;

/** Adds facts to what a folder knows. */
final class Assumptions {
  /** How many nodes at the top of a subject are looked at to see whether it is simplified. */
  private static final int GLANCE = 12;

  private Assumptions() {}

  /** A user states facts one at a time, mostly of simplified values, so those take no pass. */
  static Settings with(Settings settings, Collection<? extends Fact> facts) {
    if (facts.isEmpty()) {
      return settings;
    }
    Rules simplifier = simplifier(settings);
    FoldingPass pass = new FoldingPass(simplifier, false);
    return with(
        settings,
        facts,
        subject -> looksSimplified(simplifier, subject) ? subject : pass.apply(subject));
  }

  /** Two functions may have placeholders of one name, so the facts of one displace the other's. */
  static Settings ofFunction(Settings settings, List<Fact> facts) {
    if (facts.equals(settings.factsOfFunction())) {
      return settings;
    }
    Settings outside = settings.factsOfFunction().isEmpty() ? settings : settings.withoutFacts();
    return with(outside, facts, new FoldingPass(simplifier(outside), false)::apply)
        .withFactsOfFunction(facts);
  }

  private static Rules simplifier(Settings settings) {
    return Books.open(settings.explainedBy(null).simplifying());
  }

  private static boolean looksSimplified(Rules simplifier, Constant subject) {
    Iterable<Constant> nodes = Traverser.forGraph(Constant::operands).breadthFirst(subject);
    return Iterables.all(
        Iterables.limit(nodes, GLANCE),
        node -> !(node instanceof ConstantExpr operation) || simplifier.refold(operation) == node);
  }

  /** A fact is noted of its subject as it was written, and as the simplifier will spell it. */
  private static Settings with(
      Settings settings, Collection<? extends Fact> facts, UnaryOperator<Constant> spelling) {
    Settings known = settings;
    for (Fact fact : facts) {
      Constant written = fact.subject();
      settings.context().checkOwns(written);
      Constant spelled = spelling.apply(written);
      Analysis analysis = Analysis.forQuestion(Books.open(known));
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
    return known;
  }
}
