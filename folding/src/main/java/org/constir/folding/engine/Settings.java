package org.constir.folding.engine;

import org.constir.folding.address.ModuleFacts;
import org.constir.ir.Context;
import org.jspecify.annotations.Nullable;

/** What a folder was told. */
public record Settings(
    Context context,
    ModuleFacts module,
    boolean strict,
    boolean nullIsValid,
    @Nullable Explainer explainer) {
  public Settings(Context context, ModuleFacts module) {
    this(context, module, false, false, null);
  }

  public Settings strictly() {
    return new Settings(context, module, true, nullIsValid, explainer);
  }

  public Settings withValidNull(boolean valid) {
    return new Settings(context, module, strict, valid, explainer);
  }

  public Settings seeing(ModuleFacts facts) {
    return new Settings(context, facts, strict, nullIsValid, explainer);
  }

  public Settings explainedBy(Explainer other) {
    return new Settings(context, module, strict, nullIsValid, other);
  }
}
