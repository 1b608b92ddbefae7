package org.constir.folding.rules;

import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.jspecify.annotations.Nullable;

/** Hands each operation to its family of rules. */
public final class RuleBook implements Rules.Book {
  private static final RuleBook INSTANCE = new RuleBook();

  private RuleBook() {}

  /** Returns the builder that folds by all the rules. */
  public static Rules open(Settings settings) {
    return new Rules(INSTANCE, settings);
  }

  @Override
  public @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    if (rules.isStrict() && FlagRules.isBroken(rules, key)) {
      return rules.poison(key.type(), "the operands break the promise of %s", key.flags());
    }
    return switch (key.kind()) {
      case BINARY -> BinaryRules.fold(rules, key);
      case FNEG -> FloatRules.negate(rules, key);
      case CAST -> CastRules.fold(rules, key);
      case COMPARE -> CompareRules.fold(rules, key);
      case SELECT -> SelectRules.fold(rules, key);
      case GET_ELEMENT_PTR -> GepRules.fold(rules, key);
      case EXTRACT_ELEMENT -> VectorRules.extract(rules, key.operand(0), key.operand(1));
      case INSERT_ELEMENT -> VectorRules.insert(rules, key);
      case SHUFFLE_VECTOR -> VectorRules.shuffle(rules, key);
      case EXTRACT_VALUE -> AggregateRules.extract(rules, key.operand(0), key.indices());
      case INSERT_VALUE ->
          AggregateRules.insert(rules, key.operand(0), key.operand(1), key.indices());
      default -> IntrinsicRules.fold(rules, key);
    };
  }
}
