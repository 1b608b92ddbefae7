package org.constir.folding.pass;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.Fact;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;

/** Runs a pass over all that a module holds. */
public final class ModulePasses {
  private ModulePasses() {}

  /** Rewrites each initializer, aliasee and resolver. */
  public static IrModule definitions(IrModule module, FoldingPass pass) {
    IrModule.Builder folded = module.toBuilder();
    for (GlobalValue global : module.globals()) {
      Constant value =
          module.definition(global).map(old -> pass.definition(global, old)).orElse(null);
      if (value != null) {
        switch (global.kind()) {
          case VARIABLE -> folded.define((GlobalVariable) global, value);
          case ALIAS -> folded.define((GlobalAlias) global, value);
          default -> folded.define((GlobalIFunc) global, value);
        }
      }
    }
    return folded.build();
  }

  /**
   * Rewrites the operands of each function's body. It takes no step, so each load stays.
   *
   * @param passes makes the pass that serves all functions with a float environment
   */
  public static IrModule bodies(IrModule module, Function<FloatEnvironment, FoldingPass> passes) {
    IrModule.Builder rewritten = module.toBuilder();
    Map<FloatEnvironment, FoldingPass> made = new HashMap<>();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalFunction function && module.fullBody(function).isPresent()) {
        Set<BodyTrait> traits = module.traits(function);
        FoldingPass pass = made.computeIfAbsent(FloatEnvironment.of(traits), passes);
        rewritten
            .define(function, rewritten(module.fullBody(function).orElseThrow(), pass), traits)
            .facts(function, rewritten(module.facts(function), pass));
      }
    }
    return rewritten.build();
  }

  /** Replaces each body with one that has the same value, and some of the same steps. */
  public static IrModule reduced(IrModule module, UnaryOperator<FunctionBody> reduction) {
    IrModule.Builder reduced = module.toBuilder();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalFunction function && module.fullBody(function).isPresent()) {
        FunctionBody old = module.fullBody(function).orElseThrow();
        FunctionBody body = reduction.apply(old);
        reduced.define(function, body, module.traits(function));
        reduced.facts(function, surviving(module.facts(function), old, body));
      }
    }
    return reduced.build();
  }

  /**
   * The facts about expressions have been used, and would keep the old expressions alive. Only the
   * alignment of a load is still needed. Its pointer is never poison, so the new one equals it.
   */
  private static List<Fact> surviving(List<Fact> facts, FunctionBody old, FunctionBody body) {
    Set<Constant> placeholders = new HashSet<>(body.parameters());
    body.steps().forEach(step -> placeholders.add(step.result()));
    Map<Constant, Constant> oldPointers = pointersByResult(old);
    Map<Constant, Constant> newPointers = new HashMap<>();
    pointersByResult(body)
        .forEach((result, pointer) -> newPointers.put(oldPointers.get(result), pointer));
    Set<Fact> kept = new LinkedHashSet<>();
    for (Fact fact : facts) {
      if (placeholders.contains(fact.subject())) {
        kept.add(fact);
      } else if (fact instanceof Fact.Aligned && newPointers.containsKey(fact.subject())) {
        kept.add(fact.about(newPointers.get(fact.subject())));
      }
    }
    return List.copyOf(kept);
  }

  private static Map<Constant, Constant> pointersByResult(FunctionBody body) {
    Map<Constant, Constant> pointers = new HashMap<>();
    for (FunctionBody.Step step : body.steps()) {
      if (step instanceof FunctionBody.Load load) {
        pointers.put(load.result(), load.pointer());
      }
    }
    return pointers;
  }

  /**
   * A pass may give a value where there was poison, of which a fact said nothing. So a fact follows
   * its subject only if that is known not to be poison.
   */
  private static List<Fact> rewritten(List<Fact> facts, FoldingPass pass) {
    Set<Constant> defined =
        facts.stream()
            .filter(fact -> fact instanceof Fact.Defined || fact instanceof Fact.Holds)
            .map(Fact::subject)
            .collect(toSet());
    List<Fact> kept = new ArrayList<>();
    for (Fact fact : facts) {
      Constant subject = pass.apply(fact.subject());
      if (subject == fact.subject() || defined.contains(fact.subject())) {
        kept.add(fact.about(subject));
      }
    }
    return kept;
  }

  private static FunctionBody rewritten(FunctionBody body, FoldingPass pass) {
    List<FunctionBody.Step> steps = new ArrayList<>();
    for (FunctionBody.Step step : body.steps()) {
      if (step instanceof FunctionBody.Load load) {
        steps.add(new FunctionBody.Load(load.result(), pass.apply(load.pointer())));
      } else if (step instanceof FunctionBody.Freeze freeze) {
        steps.add(new FunctionBody.Freeze(freeze.result(), pass.apply(freeze.operand())));
      } else {
        steps.add(step);
      }
    }
    return new FunctionBody(body.parameters(), steps, pass.apply(body.result()));
  }
}
