package org.constir.folding;

import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.laws.LawBook;
import org.constir.folding.rules.RuleBook;

/** Chooses the rules that some settings call for. */
final class Books {
  private static final Rules.Book SIMPLIFYING = new LawBook(RuleBook.INSTANCE);

  private Books() {}

  static Rules open(Settings settings) {
    return new Rules(settings.simplifies() ? SIMPLIFYING : RuleBook.INSTANCE, settings);
  }
}
