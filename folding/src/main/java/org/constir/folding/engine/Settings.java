package org.constir.folding.engine;

import java.util.List;
import java.util.function.Consumer;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.facts.Knowledge;
import org.constir.ir.Context;
import org.constir.ir.DenormalMode;
import org.constir.ir.Fact;
import org.constir.ir.FloatEnvironment;
import org.constir.number.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * What a folder was told. It never changes: each method that takes a setting gives a copy. Threads
 * reach it through a final field of {@link Rules}.
 */
public final class Settings {
  private final Context context;
  private ModuleFacts module;
  private boolean strict;
  private boolean simplifies;
  private boolean nullIsValid;
  private Knowledge knowledge = Knowledge.NONE;
  private List<Fact> factsOfFunction = List.of();
  private FloatEnvironment givenEnvironment = FloatEnvironment.DEFAULT;
  private FloatEnvironment environment = FloatEnvironment.DEFAULT;
  private OwnRules ownRules = OwnRules.NONE;
  private @Nullable Explainer explainer;
  private int level;

  public Settings(Context context, ModuleFacts module) {
    this.context = context;
    this.module = module;
  }

  private Settings changed(Consumer<Settings> change) {
    Settings copy = new Settings(context, module);
    copy.strict = strict;
    copy.simplifies = simplifies;
    copy.nullIsValid = nullIsValid;
    copy.knowledge = knowledge;
    copy.factsOfFunction = factsOfFunction;
    copy.givenEnvironment = givenEnvironment;
    copy.environment = environment;
    copy.ownRules = ownRules;
    copy.explainer = explainer;
    copy.level = level;
    change.accept(copy);
    return copy;
  }

  public Context context() {
    return context;
  }

  public ModuleFacts module() {
    return module;
  }

  public Settings seeing(ModuleFacts facts) {
    return changed(copy -> copy.module = facts);
  }

  public boolean strict() {
    return strict;
  }

  public Settings strictly() {
    return changed(copy -> copy.strict = true);
  }

  public boolean simplifies() {
    return simplifies;
  }

  public Settings simplifying() {
    return changed(copy -> copy.simplifies = true);
  }

  public boolean nullIsValid() {
    return nullIsValid;
  }

  public Settings withValidNull(boolean valid) {
    return changed(copy -> copy.nullIsValid = valid);
  }

  public FloatEnvironment environment() {
    return environment;
  }

  public Settings withEnvironment(FloatEnvironment given) {
    return changed(
        copy -> {
          copy.givenEnvironment = given;
          copy.environment = given;
        });
  }

  /** Takes each mode from a function, unless the folder was given another than the default. */
  public Settings inFunctionWith(FloatEnvironment stated) {
    FloatEnvironment given = givenEnvironment;
    FloatEnvironment denormals =
        given.withRounding(Rounding.NEAREST_EVEN).isDefault() ? stated : given;
    FloatEnvironment rounding = given.withDenormals(DenormalMode.IEEE).isDefault() ? stated : given;
    FloatEnvironment both =
        rounding.rounding().map(denormals::withRounding).orElseGet(denormals::withDynamicRounding);
    return changed(copy -> copy.environment = both.isDefault() ? FloatEnvironment.DEFAULT : both);
  }

  public OwnRules ownRules() {
    return ownRules;
  }

  public Settings withOwnRules(OwnRules all) {
    return changed(copy -> copy.ownRules = all);
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  public Settings knowing(Knowledge all) {
    return changed(copy -> copy.knowledge = all);
  }

  /** Returns the part of the knowledge that is about the placeholders of one function. */
  public List<Fact> factsOfFunction() {
    return factsOfFunction;
  }

  public Settings withFactsOfFunction(List<Fact> facts) {
    return changed(copy -> copy.factsOfFunction = facts);
  }

  public Settings withoutFacts() {
    return knowing(Knowledge.NONE).withFactsOfFunction(List.of());
  }

  public @Nullable Explainer explainer() {
    return explainer;
  }

  public Settings explainedBy(@Nullable Explainer other) {
    return changed(copy -> copy.explainer = other);
  }

  /** Returns how many rules are at work above. A folder that a rule derives keeps the count. */
  public int level() {
    return level;
  }

  Settings oneLevelDown() {
    return changed(copy -> copy.level++);
  }
}
