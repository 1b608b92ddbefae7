package org.constir.folding;

import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Context;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.layout.DataLayout;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Hands each operation to its family of rules, and is the builder that those rules build with.
 *
 * <p>A rule returns its result, or null to decline. It is given the {@code Rules} one level below
 * the caller's, and the lowest level does not fold, so rules that build on each other cannot run
 * out of stack on any input.
 */
final class Rules implements ConstantBuilder {
  /** What a folder was told. */
  record Settings(
      Context context,
      DataLayout layout,
      @Nullable ModuleFacts module,
      boolean strict,
      boolean nullIsValid,
      @Nullable Explainer explainer) {
    Settings(Context context, DataLayout layout, @Nullable ModuleFacts module) {
      this(context, layout, module, false, false, null);
    }

    Settings strictly() {
      return new Settings(context, layout, module, true, nullIsValid, explainer);
    }

    Settings withValidNull(boolean valid) {
      return new Settings(context, layout, module, strict, valid, explainer);
    }

    Settings seeing(@Nullable ModuleFacts facts) {
      return new Settings(context, layout, facts, strict, nullIsValid, explainer);
    }

    Settings explainedBy(Explainer other) {
      return new Settings(context, layout, module, strict, nullIsValid, other);
    }
  }

  private static final int LEVELS = 32;

  private final Settings settings;
  private final boolean usesLayout;
  private final int level;

  // Made on first use. A race makes an equal object, whose other fields are final.
  private @Nullable Rules below;

  Rules(Settings settings) {
    this(settings, true, 0);
  }

  private Rules(Settings settings, boolean usesLayout, int level) {
    this.settings = settings;
    this.usesLayout = usesLayout;
    this.level = level;
  }

  /** Returns only the rules that LLVM applies to every constant as it makes it. */
  Rules withoutLayout() {
    return new Rules(settings, false, level);
  }

  @Override
  public Constant build(ConstantExprKeyType key) {
    Explainer explainer = settings.explainer;
    return explainer != null && level == 0
        ? explainer.operation(key, () -> foldOrIntern(key))
        : foldOrIntern(key);
  }

  private Constant foldOrIntern(ConstantExprKeyType key) {
    Constant folded = level < LEVELS ? below().fold(key) : null;
    return folded != null ? folded : context().build(FlagRules.residue(this, key));
  }

  private @Nullable Constant fold(ConstantExprKeyType key) {
    if (isStrict() && FlagRules.isBroken(this, key)) {
      return poison(key.type(), "the operands break the promise of %s", key.flags());
    }
    return switch (key.kind()) {
      case BINARY -> BinaryRules.fold(this, key);
      case FNEG -> FloatRules.negate(this, key);
      case CAST -> CastRules.fold(this, key);
      case COMPARE -> CompareRules.fold(this, key);
      case SELECT -> SelectRules.fold(this, key);
      case GET_ELEMENT_PTR -> GepRules.fold(this, key);
      case EXTRACT_ELEMENT -> VectorRules.extract(this, key.operand(0), key.operand(1));
      case INSERT_ELEMENT -> VectorRules.insert(this, key);
      case SHUFFLE_VECTOR -> VectorRules.shuffle(this, key);
      case EXTRACT_VALUE -> AggregateRules.extract(this, key.operand(0), key.indices());
      case INSERT_VALUE ->
          AggregateRules.insert(this, key.operand(0), key.operand(1), key.indices());
      default -> IntrinsicRules.fold(this, key);
    };
  }

  /** Returns the rules to work with on behalf of a step, whose own steps are not reported. */
  Rules below() {
    Rules next = below;
    if (next == null) {
      next = new Rules(settings, usesLayout, level + 1);
      below = next;
    }
    return next;
  }

  @Override
  public Context context() {
    return settings.context;
  }

  Settings settings() {
    return settings;
  }

  DataLayout layout() {
    return settings.layout;
  }

  boolean usesLayout() {
    return usesLayout;
  }

  boolean isExplained() {
    return settings.explainer != null;
  }

  boolean isStrict() {
    return settings.strict;
  }

  /** Returns a global's initializer or aliasee, if it is known and the linker cannot replace it. */
  @Nullable Constant finalDefinition(GlobalValue global) {
    return settings.module == null ? null : settings.module.finalDefinition(global);
  }

  /** Returns an alias's aliasee, if the two are certain to be one address in the program. */
  @Nullable Constant sameAddress(GlobalAlias alias) {
    return settings.module == null ? null : settings.module.sameAddress(alias);
  }

  /** Returns poison, for a reason that is formatted only if someone is listening. */
  Constant poison(Type type, String reason, Object... arguments) {
    note(reason, arguments);
    return context().poison(type);
  }

  /** Returns null, for a reason that is formatted only if someone is listening. */
  @Nullable Constant decline(String reason, Object... arguments) {
    note(reason, arguments);
    return null;
  }

  private void note(String reason, Object[] arguments) {
    if (settings.explainer != null) {
      settings.explainer.note(reason, arguments);
    }
  }
}
