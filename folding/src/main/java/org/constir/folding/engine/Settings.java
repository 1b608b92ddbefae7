package org.constir.folding.engine;

import java.util.function.Consumer;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.facts.Knowledge;
import org.constir.ir.Context;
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
  private @Nullable Explainer explainer;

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
    copy.explainer = explainer;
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

  public Knowledge knowledge() {
    return knowledge;
  }

  public Settings knowing(Knowledge all) {
    return changed(copy -> copy.knowledge = all);
  }

  public @Nullable Explainer explainer() {
    return explainer;
  }

  public Settings explainedBy(@Nullable Explainer other) {
    return changed(copy -> copy.explainer = other);
  }
}
