package org.constir.folding;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.constir.folding.address.KnownBody;
import org.constir.folding.analysis.Definedness;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.memory.Loads;
import org.constir.folding.pass.FoldingPass;
import org.constir.folding.value.Literals;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Fact;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.Intrinsic;
import org.constir.ir.Traversal;

/** Folds a function of one block under its own traits and facts, taking its steps in order. */
final class Bodies {
  private static final Set<Intrinsic> AT_RUN_TIME =
      EnumSet.of(
          Intrinsic.VSCALE,
          Intrinsic.MASKED_LOAD,
          Intrinsic.LOAD_RELATIVE,
          Intrinsic.LAUNDER_INVARIANT_GROUP,
          Intrinsic.IS_CONSTANT,
          Intrinsic.EXPERIMENTAL_CONSTRAINED,
          Intrinsic.CALL);

  private Bodies() {}

  /** Returns the settings for the code of a function of the module, in place of any other's. */
  static Settings within(Settings settings, GlobalFunction function) {
    Settings inside = withTraits(settings, settings.module().traitsOf(function), false);
    return Assumptions.ofFunction(inside, settings.module().factsIn(function));
  }

  /** Returns the settings for the function whose very body this is, if the module has one. */
  static Settings withTraitsOf(Settings settings, FunctionBody body) {
    KnownBody known = settings.module().find(body);
    return known == null ? settings : withTraits(settings, known.traits(), settings.nullIsValid());
  }

  private static Settings withTraits(
      Settings settings, Set<BodyTrait> traits, boolean nullIsValid) {
    Settings inside =
        settings
            .withValidNull(nullIsValid || traits.contains(BodyTrait.NULL_POINTER_IS_VALID))
            .inFunctionWith(FloatEnvironment.of(traits));
    boolean same =
        inside.nullIsValid() == settings.nullIsValid()
            && inside.environment().equals(settings.environment());
    return same ? settings : inside;
  }

  /** Folds a body under the traits and facts of its function, if the module has one. */
  static FunctionBody reduce(Rules outside, boolean keepsMembers, FunctionBody body) {
    KnownBody known = outside.module().find(body);
    FunctionBody full = known == null ? body : known.full();
    Settings settings = withTraitsOf(outside.settings(), body);
    if (settings.simplifies()) {
      settings = known == null ? settings : Assumptions.ofFunction(settings, known.facts());
      settings = Assumptions.with(settings, factsOf(full));
    }
    Rules rules = settings == outside.settings() ? outside : Books.open(settings);
    return fold(rules, new FoldingPass(rules, keepsMembers), full);
  }

  /** Returns the body without the steps whose values are known, and with those values in place. */
  private static FunctionBody fold(Rules rules, FoldingPass pass, FunctionBody body) {
    Definedness definedness = new Definedness(rules);
    List<FunctionBody.Step> left = new ArrayList<>();
    for (FunctionBody.Step step : body.steps()) {
      FunctionBody.Step folded = step;
      Constant value;
      if (step instanceof FunctionBody.Load load) {
        Constant pointer = pass.apply(load.pointer());
        folded = new FunctionBody.Load(load.result(), pointer);
        value = Loads.load(rules, load.result().type(), pointer);
      } else if (step instanceof FunctionBody.Freeze freeze) {
        Constant operand = pass.apply(freeze.operand());
        folded = new FunctionBody.Freeze(freeze.result(), operand);
        value = definedness.freeze(operand);
      } else {
        value =
            rules.query(
                step.result()::toString,
                () -> rules.decline("its instruction is left to run time"));
      }
      if (value == null) {
        left.add(folded);
      } else {
        pass.bind(step.result(), value);
      }
    }
    return new FunctionBody(body.parameters(), left, pass.apply(body.result()));
  }

  /** Returns what a body itself says of its values: the result of a freeze is never poison. */
  private static List<Fact> factsOf(FunctionBody body) {
    return body.steps().stream()
        .filter(FunctionBody.Freeze.class::isInstance)
        .<Fact>map(freeze -> new Fact.Defined(freeze.result()))
        .toList();
  }

  static boolean dependsOnRunTime(FloatEnvironment environment, Constant value) {
    return value.hasPlaceholder()
        || (!Literals.isLeaf(value)
            && Traversal.<Boolean>of(
                    (node, operands) ->
                        operands.contains(true)
                            || (node instanceof ConstantExpr operation
                                && runsLater(environment, operation)))
                .apply(value));
  }

  private static boolean runsLater(FloatEnvironment environment, ConstantExpr operation) {
    return (operation.opcode() instanceof Intrinsic intrinsic && AT_RUN_TIME.contains(intrinsic))
        || (!environment.isDefault()
            && FloatEnvironment.affects(ConstantExprKeyType.of(operation)));
  }
}
